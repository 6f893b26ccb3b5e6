version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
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
    # Imports run one way: cmd → web → the features in internal → store →
    # store/sqlite, and web → templates. Solvers know nothing of any of them.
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
        store:
          files: ["**/store/**", "**/migrations/**", "!$test"]
          deny:
            - pkg: net/http
            - pkg: github.com/contestarchive/contest-archive/internal/archive
            - pkg: github.com/contestarchive/contest-archive/templates
            - pkg: github.com/contestarchive/contest-archive/web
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
            - pkg: database/sql
            - pkg: github.com/contestarchive/contest-archive/store
            - pkg: github.com/contestarchive/contest-archive/solvers/floodit
            - pkg: github.com/contestarchive/contest-archive/solvers/slitherlink
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/contestarchive/contest-archive]
