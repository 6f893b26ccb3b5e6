version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    # Use cases open the file and hand it on. Only the store runs a query on it.
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^sqlite\.(All|One|Get|Column|BufferOf|Tx|Querier|DB\.(Each|Get|Write|Snapshot))$
          msg: all SQL is under store
    # Imports run one way: cmd → web → the use cases in internal → store, and web →
    # templates → the store's records. Solvers know nothing of any of them.
    depguard:
      rules:
        solvers:
          files: ["**/solvers/**", "!$test"]
          deny:
            - pkg: net/http
            - pkg: database/sql
            - pkg: github.com/contestarchive/contest-archive/internal
            - pkg: github.com/contestarchive/contest-archive/store
            - pkg: github.com/contestarchive/contest-archive/templates
            - pkg: github.com/contestarchive/contest-archive/web
        sql:
          files: ["$all", "!**/store/**", "!**/searchtest/**", "!$test"]
          deny:
            - pkg: database/sql
            - pkg: modernc.org/sqlite
        markup:
          files: ["$all", "!**/templates/**", "!$test"]
          deny:
            - pkg: github.com/a-h/templ
            - pkg: html/template
        no-use-cases:
          files: ["**/store/**", "**/migrations/**", "**/templates/**", "!$test"]
          deny:
            - pkg: github.com/contestarchive/contest-archive/internal/account
            - pkg: github.com/contestarchive/contest-archive/internal/api
            - pkg: github.com/contestarchive/contest-archive/internal/archive
            - pkg: github.com/contestarchive/contest-archive/internal/assignment$
            - pkg: github.com/contestarchive/contest-archive/internal/assignment/contest
            - pkg: github.com/contestarchive/contest-archive/internal/attempt
            - pkg: github.com/contestarchive/contest-archive/internal/board
            - pkg: github.com/contestarchive/contest-archive/internal/problem/catalog
            - pkg: github.com/contestarchive/contest-archive/internal/score
            - pkg: github.com/contestarchive/contest-archive/internal/search
            - pkg: github.com/contestarchive/contest-archive/internal/submission
            - pkg: github.com/contestarchive/contest-archive/internal/transfer
            - pkg: github.com/contestarchive/contest-archive/web
        store:
          files: ["**/store/**", "**/migrations/**", "!$test"]
          deny:
            - pkg: net/http
            - pkg: github.com/contestarchive/contest-archive/templates
        features:
          files: ["**/internal/**", "!**/web/**", "!**/internal/api/client/**", "!**/internal/testing/load/**", "!$test"]
          deny:
            - pkg: net/http
            - pkg: github.com/contestarchive/contest-archive/templates
            - pkg: github.com/contestarchive/contest-archive/web
        # These know nothing of the archive or of the built-in problems.
        standalone:
          files: ["**/internal/{problem/icpc,program,queue,tester/shrink,tester/compare}/**", "!$test"]
          deny:
            - pkg: github.com/contestarchive/contest-archive/internal/archive
            - pkg: github.com/contestarchive/contest-archive/solvers
            - pkg: github.com/contestarchive/contest-archive/store
        web:
          files: ["**/web/**", "**/templates/**", "!$test"]
          deny:
            - pkg: github.com/contestarchive/contest-archive/store/sqlite
            - pkg: github.com/contestarchive/contest-archive/solvers/floodit
            - pkg: github.com/contestarchive/contest-archive/solvers/slitherlink
  exclusions:
    generated: disable
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path: ^store/|_test\.go$
      # A template's imports are in the code that is generated from it, so only they are checked there.
      - path: _templ\.go$
        linters: [errcheck, gocritic, gofmt, goimports, govet, ineffassign, intrange, misspell, modernize, nilerr, revive, staticcheck, unconvert, unparam, unused, usestdlibvars]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/contestarchive/contest-archive]
