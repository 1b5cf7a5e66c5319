'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');
const { findJava } = require('./java');

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const java = await findJava([vscode.workspace.getConfiguration('cacheLint').get('javaHome'), process.env.JAVA_HOME]);
  if (!java) {
    vscode.window.showErrorMessage('cache-lint needs Java 17 or later. Set cacheLint.javaHome, and reload the window.');
    return;
  }
  // An editor restarts a server that has ended, but not one that limps on.
  const options = [`@${context.asAbsolutePath('server/jvm.options')}`, '-XX:+ExitOnOutOfMemoryError', '-XX:C1MaxInlineSize=35'];
  client = new LanguageClient(
    'cacheLint',
    'cache-lint',
    { command: java, args: [...options, '-jar', context.asAbsolutePath('server/cache-lint.jar'), 'lsp'] },
    {
      documentSelector: [
        { scheme: 'file', language: 'java' },
        { scheme: 'file', pattern: '**/{application,bootstrap}*.{yml,yaml,properties}' },
        // A quick fix may edit one, so the server must know its unsaved text.
        { scheme: 'file', pattern: '**/{pom.xml,build.gradle,build.gradle.kts}' },
      ],
    },
  );
  await client.start();
}

function deactivate() {
  return client?.stop();
}

module.exports = { activate, deactivate };
