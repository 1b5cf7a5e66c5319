'use strict';

const { cpSync } = require('node:fs');

cpSync('../cli/target/cache-lint.jar', 'server/cache-lint.jar');
cpSync('../../LICENSE', 'LICENSE');
