'use strict';

const path = require('node:path');
const execFile = require('node:util').promisify(require('node:child_process').execFile);

/**
 * The first Java 17 or later in these homes, or else on the PATH. JAVA_HOME often holds a project's older JDK.
 *
 * @param {(string | undefined)[]} homes
 * @returns {Promise<string | undefined>}
 */
async function findJava(homes) {
  for (const java of [...homes.filter(Boolean).map((home) => path.join(home, 'bin', 'java')), 'java']) {
    const { stderr } = await execFile(java, ['-version']).catch(() => ({ stderr: '' }));
    if (Number(/version "(\d+)/.exec(stderr)?.[1]) >= 17) {
      return java;
    }
  }
  return undefined;
}

module.exports = { findJava };
