'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { chromium } = require('playwright-core');

const SERVER = path.join(__dirname, 'node_modules/code-server/lib/vscode/out/server-main.js');
const PATIENCE = 120_000;

const SOURCE = `package shop;

import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;

class Products {
    private StringRedisTemplate redis;
    private Database database;

    String find(long id) {
        String product = redis.opsForValue().get("product:" + id);
        if (product == null) {
            product = database.findById(id);
            redis.opsForValue().set("product:" + id, product, Duration.ofHours(1));
        }
        return product;
    }
}
`;

const SETTINGS = {
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'workbench.startupEditor': 'none',
};

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

async function until(what, isDone) {
  for (const end = Date.now() + PATIENCE; !(await isDone()); await sleep(200)) {
    assert.ok(Date.now() < end, `timed out waiting for ${what}`);
  }
}

/** Starts VS Code with the extension installed, and gives its address. */
async function startEditor(t, folder) {
  const own = ['--server-data-dir', `${folder}/server`, '--extensions-dir', `${folder}/extensions`];
  write(`${folder}/server/data/Machine/settings.json`, JSON.stringify(SETTINGS));
  const install = ['--install-extension', path.resolve(process.env.VSIX)];
  execFileSync(process.execPath, [SERVER, ...own, ...install], { stdio: 'pipe' });
  const flags = ['--without-connection-token', '--disable-workspace-trust', '--telemetry-level', 'off'];
  // In a process group of its own, so that the extension host and the language server end with it.
  const server = spawn(process.execPath, [SERVER, ...own, ...flags, '--host', '127.0.0.1', '--port', '0'], {
    detached: true,
  });
  t.after(() => process.kill(-server.pid, 'SIGKILL'));
  let log = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (text) => (log += text));
  }
  const address = () => /bound to (127\.0\.0\.1:\d+)/.exec(log)?.[1];
  await until('the server', address);
  return address();
}

async function openPage(t, address) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ baseURL: `http://${address}`, viewport: { width: 1240, height: 560 } });
  page.setDefaultTimeout(PATIENCE);
  return page;
}

test('a finding is shown, and its quick fix is applied and saved', async (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cache-lint-vscode-'));
  const project = `${folder}/shop`;
  write(`${project}/cache-lint.properties`, 'dependencies = runtime\n');
  const file = write(`${project}/src/main/java/shop/Products.java`, SOURCE);
  const address = await startEditor(t, folder);
  const page = await openPage(t, address);
  t.after(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

  const payload = JSON.stringify([['openFile', `vscode-remote://${address}${file}`]]);
  await page.goto(`/?${new URLSearchParams({ folder: project, payload })}`);
  await page.locator('.squiggly-error').waitFor();
  await page.locator('.view-line').first().click();
  await page.keyboard.press('Control+B');
  await page.keyboard.press('F8');
  assert.match(await page.locator('.marker-widget').innerText(), /FixedTtl/);
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT });
  }

  await page.keyboard.press('Control+.');
  await page.locator('.action-widget .monaco-list-row.focused').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });
  assert.equal(fs.readFileSync(file, 'utf8'), SOURCE);

  await page.keyboard.press('Control+S');
  await until('the saved fix', () => /Ttl\.atMost\(Duration\.ofHours\(1\)\)/.test(fs.readFileSync(file, 'utf8')));
  assert.match(fs.readFileSync(file, 'utf8'), /import dev\.cachelint\.runtime\.Ttl;/);
});
