'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');
const { findJava } = require('./java');

// bin/cache-lint gives the reasons for these.
const JVM_FLAGS = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-XX:-DontCompileHugeMethods',
  '-XX:+ExitOnOutOfMemoryError',
  '-Xlog:disable',
];

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const java = await findJava([vscode.workspace.getConfiguration('cacheLint').get('javaHome'), process.env.JAVA_HOME]);
  if (!java) {
    vscode.window.showErrorMessage('cache-lint needs Java 17 or later. Set cacheLint.javaHome, and reload the window.');
    return;
  }
  client = new LanguageClient(
    'cacheLint',
    'cache-lint',
    { command: java, args: [...JVM_FLAGS, '-jar', context.asAbsolutePath('server/cache-lint.jar'), 'lsp'] },
    {
      documentSelector: [
        { scheme: 'file', language: 'java' },
        { scheme: 'file', pattern: '**/{application,bootstrap}*.{yml,yaml,properties}' },
      ],
    },
  );
  await client.start();
}

function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
