name: cache-lint
description: Finds the Java code that makes cache keys expire together. Needs Java 17 or later.
inputs:
  repository:
    description: >-
      The address of a Maven repository that holds this release. With none, the action builds the tool with Maven.
    default: ''
  credentials:
    description: USER:PASSWORD for that repository.
    default: ''
  paths:
    description: Files and folders to check, one on each line.
    default: .
  format:
    description: github, sarif, html, json or text.
    default: github
  output:
    description: A file for the report. With none, it goes to the log.
    default: ''
  fail-on:
    description: error, warning or never. The default is that of the settings.
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/bin/action"
      env:
        INPUT_REPOSITORY: ${{ inputs.repository }}
        INPUT_CREDENTIALS: ${{ inputs.credentials }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
