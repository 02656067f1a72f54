version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - gosec
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocritic:
      disabled-checks: [appendAssign]
    gosec:
      # Reading the file that the user names is what the tools are for.
      excludes: [G304, G703]
    misspell:
      ignore-rules: [cancelled]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: redefines-builtin-id
          disabled: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gosec]
      # An example reads best with log.Fatal, and tests misspell keys on purpose.
      - path: _test\.go
        text: exitAfterDefer|is a misspelling
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/gcpspec/gcpspec]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
