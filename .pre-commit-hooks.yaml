- id: cache-lint
  name: cache-lint
  description: Checks the changed Java files. Its first run builds the pinned version, with JDK 17 and Maven.
  language: script
  entry: bin/cache-lint check --
  types: [java]
  # One run reads the whole project once.
  require_serial: true

- id: cache-lint-installed
  name: cache-lint
  description: Checks the changed Java files with the cache-lint that is on the PATH.
  language: system
  entry: cache-lint check --
  types: [java]
  require_serial: true
