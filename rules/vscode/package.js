'use strict';

// Packages the command line's jar, as last built, into cache-lint.vsix. The extension takes that jar's version.

const { cpSync, readFileSync } = require('node:fs');
const { createVSIX } = require('@vscode/vsce');

cpSync('../cli/target/cache-lint.jar', 'server/cache-lint.jar');
cpSync('../cli/src/dist/lib/jvm.options', 'server/jvm.options');
cpSync('../../LICENSE', 'LICENSE');

createVSIX({
  version: /^version=(.*)/m.exec(readFileSync('../cli/target/maven-archiver/pom.properties', 'utf8'))[1],
  updatePackageJson: false,
  allowMissingRepository: true,
  packagePath: 'cache-lint.vsix',
}).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
