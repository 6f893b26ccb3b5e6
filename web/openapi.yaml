openapi: 3.0.3
info:
  title: Contest Archive
  version: "1"
  description: |
    Upload inputs for contest puzzles, and read their verdicts, games, faults and
    searches. Routes and fields are only ever added to, so ignore those that you
    do not know. Times are RFC 3339 in UTC, with three decimals.
  license: {name: MIT}
servers:
  - url: /api/v1
security:
  - {}
  - token: []

paths:
  /submissions:
    post:
      operationId: upload
      summary: Judge an input, and keep it
      description: |
        A malformed input is kept too, with that verdict. Several files, a .zip or a
        .tar.gz are a batch, in which each file's problem is detected. A form may
        give any of the query's parameters as a field.
      parameters:
        - {name: problem, in: query, description: Detected if absent., schema: {type: string, example: floodit}}
        - {name: name, in: query, schema: {type: string}}
        - {name: submitter, in: query, description: Ignored for someone with an account., schema: {type: string, maxLength: 64}}
        - {name: tag, in: query, description: 'Up to ten, of 32 characters each.', schema: {type: array, items: {type: string}}}
        - {name: note, in: query, schema: {type: string, maxLength: 1000}}
        - {name: strict, in: query, description: Apply the contest's exact format and limits., schema: {type: boolean}}
        - {name: submitter_from_folder, in: query, description: 'In a batch, take each submitter from their folder. With an account it is for admins, and makes `submitter` count.', schema: {type: boolean}}
        - {name: submitter_level, in: query, description: 'The level of the submitters'' folders, from 1 for the top. If it is absent and cannot be worked out, a 400 lists the levels.', schema: {type: integer}}
        - {name: publish_package, in: query, description: 'Store the tests of a problem package, which everyone can then read. Without it, a package gives 409.', schema: {type: boolean}}
        - {name: check_pasted_output, in: query, description: 'Check the output that follows the input, as in a statement, unless an answer is given.', schema: {type: boolean}}
        - {name: from, in: query, description: The input's format. Detected if absent., schema: {type: string}}
        - name: Idempotency-Key
          in: header
          description: The same key stores an upload once, and gives the same reply. With another upload it gives 409.
          schema: {type: string}
      requestBody:
        description: Up to 64 MiB.
        content:
          "*/*":
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              properties:
                input: {type: array, items: {type: string, format: binary}}
                answer: {type: string, format: binary, description: A program's output for a single input.}
      responses:
        "201":
          description: The submission; of a batch, the first, with `submissions` and `skipped`.
          content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listSubmissions
      summary: List submissions, newest first
      parameters:
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/problem"}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/answer"}
        - {$ref: "#/components/parameters/submitter"}
        - {$ref: "#/components/parameters/tag"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/tz"}
        - {$ref: "#/components/parameters/hidden"}
        - {$ref: "#/components/parameters/blank"}
        - {$ref: "#/components/parameters/account_id"}
        - {$ref: "#/components/parameters/ids"}
        - {$ref: "#/components/parameters/cursor"}
        - {name: limit, in: query, description: More than 500 means 500., schema: {type: integer, minimum: 1, default: 30}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [submissions, next]
                properties:
                  submissions: {type: array, items: {$ref: "#/components/schemas/Submission"}}
                  next: {type: string, description: The cursor of the next page; empty on the last.}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/judgement"}]
    get:
      operationId: getSubmission
      summary: A submission, with its judgements
      responses:
        "200":
          description: The submission.
          content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/input:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getInput
      summary: The input, exactly as it was uploaded
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/output:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/judgement"}]
    get:
      operationId: getOutput
      summary: The contest's expected output
      responses:
        "200":
          description: The output. A malformed submission has none, and gives 404.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/answer:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getAnswer
      summary: The program's output, exactly as it was uploaded
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/report:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/judgement"}]
    get:
      operationId: getReport
      summary: Why the program's output is right or wrong
      responses:
        "200":
          description: The report.
          content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/cases/{n}:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {name: n, in: path, required: true, schema: {type: integer, minimum: 1}}
      - {$ref: "#/components/parameters/judgement"}
    get:
      operationId: getCase
      summary: One case, with its moves or its faults
      responses:
        "200":
          description: The case.
          content: {application/json: {schema: {$ref: "#/components/schemas/Case"}}}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/analyses:
    parameters:
      - {$ref: "#/components/parameters/id"}
      - {$ref: "#/components/parameters/judgement"}
      - {$ref: "#/components/parameters/cursor"}
      - {name: limit, in: query, description: More than 1000 means 1000., schema: {type: integer, minimum: 1, default: 1000}}
    get:
      operationId: listAnalyses
      summary: The search of each case
      responses:
        "200": {$ref: "#/components/responses/Analyses"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: startAnalyses
      summary: Start the search of each case that has had none
      responses:
        "202": {$ref: "#/components/responses/Analyses"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: cancelAnalyses
      summary: Cancel the searches that have not ended
      responses:
        "200": {$ref: "#/components/responses/Analyses"}
        default: {$ref: "#/components/responses/Problem"}

  /submissions/{id}/runs:
    parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/cursor"}]
    get:
      operationId: listRuns
      summary: The solvers' runs on a submission's boards, by unfinished games and then by moves
      responses:
        "200":
          description: One page of the runs.
          content:
            application/json:
              schema:
                type: object
                required: [runs, next]
                properties:
                  runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
                  next: {type: string, description: The cursor of the next page; empty on the last.}
        default: {$ref: "#/components/responses/Problem"}

  /runs:
    post:
      operationId: keepRun
      summary: Keep a solver's games on a file of boards
      description: |
        The run joins the first submission that has the same input, or else a new one.
        Every game is replayed. The same request again returns the same run.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, problem, input, boards]
              properties:
                name: {type: string}
                submitter: {type: string, description: Ignored with a token.}
                start: {$ref: "#/components/schemas/Start"}
                cpu_ms: {type: integer}
                problem: {type: string}
                input: {type: string, format: byte, description: 'The file of boards, in base64.'}
                input_name: {type: string}
                from: {type: string, description: The file's format; detected if absent.}
                boards:
                  type: array
                  description: One for each board, as `archive score --json` prints them. A game has a character a move.
                  items:
                    type: object
                    required: [game, best_game, lower_bound]
                    properties:
                      game: {type: string}
                      best_game: {type: string, description: The shortest finished game that is known.}
                      lower_bound: {type: integer, description: No game on the board is shorter.}
      responses:
        "201":
          description: The run.
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        default: {$ref: "#/components/responses/Problem"}

  /boards/{id}/analysis:
    parameters:
      - {name: id, in: path, required: true, description: A case's `board_id`., schema: {type: integer}}
      - {name: game, in: query, description: A saved game to review in place of the contest's., schema: {type: integer}}
    get:
      operationId: getAnalysis
      summary: The search of one board
      responses:
        "200": {$ref: "#/components/responses/Analysis"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: startAnalysis
      summary: Start it, ahead of whole submissions
      parameters:
        - {name: again, in: query, description: Also run it if it ended without a proof., schema: {type: boolean}}
      responses:
        "202": {$ref: "#/components/responses/Analysis"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: cancelAnalysis
      summary: Cancel it
      responses:
        "200": {$ref: "#/components/responses/Analysis"}
        default: {$ref: "#/components/responses/Problem"}

  /searches:
    get:
      operationId: getSearches
      summary: The queue of searches, and its workers
      responses:
        "200":
          description: How they stand.
          content:
            application/json:
              schema:
                type: object
                required: [waiting, running, finished, finished_last_minute, workers]
                properties:
                  waiting: {type: integer}
                  running: {type: integer}
                  finished: {type: integer, description: Since the server started.}
                  finished_last_minute: {type: integer}
                  trouble: {type: string, description: 'Why searches are held up, if they are.'}
                  workers:
                    type: array
                    items:
                      type: object
                      properties:
                        name: {type: string}
                        jobs: {type: integer, description: How many it runs at once.}
                        running: {type: integer}
        default: {$ref: "#/components/responses/Problem"}

  /export:
    get:
      operationId: export
      summary: Download what the list's filters pick
      description: An export that fails midway breaks the connection. With a bundle, the header Archive-Leaves-Out names what it lacks. docs/exports.md has the columns.
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, jsonl, xlsx, testdata, bundle], default: csv}}
        - {$ref: "#/components/parameters/q"}
        - {$ref: "#/components/parameters/problem"}
        - {$ref: "#/components/parameters/verdict"}
        - {$ref: "#/components/parameters/answer"}
        - {$ref: "#/components/parameters/submitter"}
        - {$ref: "#/components/parameters/tag"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/tz"}
        - {$ref: "#/components/parameters/hidden"}
        - {$ref: "#/components/parameters/blank"}
        - {$ref: "#/components/parameters/account_id"}
        - {$ref: "#/components/parameters/ids"}
      responses:
        "200":
          description: The file.
          content:
            text/csv: {}
            application/x-ndjson: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/zip: {}
            application/gzip: {}
        default: {$ref: "#/components/responses/Problem"}

  /openapi.yaml:
    get:
      operationId: getOpenAPI
      summary: This document
      responses:
        "200":
          description: The document.
          content: {application/yaml: {}}

  /attempts:
    post:
      operationId: sendAttempt
      summary: Send a program's source, to be judged
      description: |
        It is stored before the reply. A server without --run-programs gives 403, and
        past the limit on attempts it gives 429 with Retry-After. A form may give any
        of the query's parameters as a field.
      parameters:
        - {name: problem, in: query, required: true, schema: {type: string, example: floodit}}
        - {name: name, in: query, description: 'The file''s name. Without a known extension, the language is told from the source.', schema: {type: string, example: main.cpp}}
        - {name: language, in: query, description: 'A language''s id or name, which overrules the name.', schema: {type: string, example: cpp}}
        - name: Idempotency-Key
          in: header
          description: The same key stores an attempt once. With another program or problem it gives 409.
          schema: {type: string}
      requestBody:
        description: Up to 256 KiB, unless the problem allows less.
        content:
          "*/*":
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              properties:
                source: {type: string, format: binary}
      responses:
        "202": {$ref: "#/components/responses/Attempt"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      operationId: listAttempts
      summary: List your attempts, or as an admin everyone's, newest first
      parameters:
        - {$ref: "#/components/parameters/problem"}
        - {name: person, in: query, description: An account's name., schema: {type: string}}
        - {name: verdict, in: query, description: judge-error also picks those whose rejudge failed., schema: {$ref: "#/components/schemas/ProgramVerdict"}}
        - {name: identical, in: query, description: 'For admins: only those with `identical_to`.', schema: {type: boolean}}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/tz"}
        - {$ref: "#/components/parameters/cursor"}
        - {name: limit, in: query, description: More than 500 means 500., schema: {type: integer, minimum: 1, default: 30}}
      responses:
        "200":
          description: One page. Its attempts lack their reports.
          content:
            application/json:
              schema:
                type: object
                required: [attempts, next]
                properties:
                  attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
                  next: {type: string, description: The cursor of the next page; empty on the last.}
        default: {$ref: "#/components/responses/Problem"}

  /attempts/export:
    get:
      operationId: exportAttempts
      summary: All that the list would give, as a table or as sources
      description: A zip has each person's best attempt at each problem, as PERSON/PROBLEM/FILE.
      parameters:
        - {name: format, in: query, schema: {type: string, enum: [csv, xlsx, jsonl, zip], default: csv}}
        - {$ref: "#/components/parameters/problem"}
        - {name: person, in: query, description: An account's name., schema: {type: string}}
        - {name: verdict, in: query, description: judge-error also picks those whose rejudge failed., schema: {$ref: "#/components/schemas/ProgramVerdict"}}
        - {name: identical, in: query, description: 'For admins: only those with `identical_to`.', schema: {type: boolean}}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/tz"}
      responses:
        "200":
          description: A row for each attempt, or the zip.
          content:
            application/zip: {}
            text/csv: {}
            application/x-ndjson: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: "#/components/responses/Problem"}

  /attempts/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getAttempt
      summary: An attempt, with its report
      description: Ask again until its state is done. For anyone but its author or an admin it gives 404.
      responses:
        "200": {$ref: "#/components/responses/Attempt"}
        default: {$ref: "#/components/responses/Problem"}

  /attempts/{id}/suggestion:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: suggestEdit
      summary: Look for a small edit that mends a failed attempt
      description: >-
        The attempt is running again until the search ends, and then has edits and edit_search. Asking again changes nothing.
        It gives 403 while an open assignment forbids it, and 409 if the attempt has no failing input that you can see, or is in another language than Python, Java, C or C++.
      responses:
        "202": {$ref: "#/components/responses/Attempt"}
        default: {$ref: "#/components/responses/Problem"}

  /attempts/{id}/source:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getAttemptSource
      summary: The source, exactly as it came
      responses:
        "200": {$ref: "#/components/responses/Bytes"}
        default: {$ref: "#/components/responses/Problem"}

  /hunts:
    post:
      operationId: sendHunt
      summary: Look for an input on which a program and a reference differ
      description: |
        It is stored before the reply, and counts against the limit on attempts. A server without
        --run-programs gives 403, and with three hunts of yours pending it gives 429.
      requestBody:
        description: Up to 512 KiB in all. Each field may be a file or a text.
        content:
          multipart/form-data:
            schema:
              type: object
              required: [program, reference]
              properties:
                program: {type: string, format: binary}
                reference: {type: string, format: binary, description: A program that is taken to be right.}
                input: {type: array, maxItems: 10, items: {type: string, format: binary}, description: The samples' inputs.}
                output: {type: array, maxItems: 10, items: {type: string, format: binary}, description: 'Their answers, in the same order.'}
                rules: {type: string, format: binary, description: In place of those that are learnt from the samples.}
                tolerance: {type: number, example: 1e-6}
                checker: {type: string, format: binary, description: 'It is given the files of the input, the output and the answer, and exits with 0 to accept.'}
                program_language: {type: string, example: cpp, description: 'For a source whose file name does not tell. Likewise reference_language and checker_language.'}
      responses:
        "202": {$ref: "#/components/responses/Hunt"}
        default: {$ref: "#/components/responses/Problem"}

  /hunts/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: getHunt
      summary: One of your hunts, with its result once it is done
      responses:
        "200": {$ref: "#/components/responses/Hunt"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: eraseHunt
      summary: Stop it, and erase it for good
      responses:
        "200":
          description: It is gone.
          content: {application/json: {schema: {type: object, properties: {erased: {type: boolean}}}}}
        default: {$ref: "#/components/responses/Problem"}

  /assignments:
    get:
      operationId: listAssignments
      summary: List your assignments, or all of them for an admin, newest first
      parameters:
        - {$ref: "#/components/parameters/cursor"}
        - {name: limit, in: query, description: More than 500 means 500., schema: {type: integer, minimum: 1, default: 30}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [assignments, next]
                properties:
                  next: {type: string, description: The cursor of the next page; empty on the last.}
                  assignments:
                    type: array
                    items:
                      type: object
                      required: [id, title, phase, opens_at, due_at, hold_explanations, allow_suggestions, share_standings, zone, hide_problems, late_penalty, points, problems]
                      properties:
                        id: {type: integer}
                        title: {type: string}
                        phase: {type: string, enum: [upcoming, open, past]}
                        opens_at: {type: string, format: date-time}
                        due_at: {type: string, format: date-time, description: "With your extension, if you have one."}
                        hold_explanations: {type: boolean}
                        allow_suggestions: {type: boolean}
                        share_standings: {type: boolean}
                        zone: {type: string, description: The time zone that it was set in; empty if that is not known.}
                        hide_problems: {type: boolean}
                        late_penalty: {type: integer, description: The percentage that late work loses for each day begun.}
                        points: {type: array, items: {type: integer}, description: "What each problem is worth, in the order of `problems`."}
                        problems: {type: array, items: {type: string}, description: Slugs. A student is given none until it opens.}
        default: {$ref: "#/components/responses/Problem"}

  /assignments/{id}/grades:
    get:
      operationId: exportGrades
      summary: Export an assignment's grades, a row a person (admins only)
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}}
        - {name: format, in: query, schema: {type: string, enum: [csv, jsonl, xlsx], default: csv}}
      responses:
        "200":
          description: The table.
          headers:
            Grades-Incomplete: {description: Present while an attempt that could change a grade has no verdict., schema: {type: boolean}}
          content:
            text/csv: {}
            application/x-ndjson: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: "#/components/responses/Problem"}

  /contests:
    get:
      operationId: listContests
      summary: List the public contests and your own, or all of them for an admin, the last added first
      parameters:
        - {$ref: "#/components/parameters/cursor"}
        - {name: limit, in: query, description: More than 500 means 500., schema: {type: integer, minimum: 1, default: 30}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [contests, next]
                properties:
                  next: {type: string, description: The cursor of the next page; empty on the last.}
                  contests:
                    type: array
                    items:
                      type: object
                      required: [id, title, rules, phase, starts_at, ends_at, frozen, imported]
                      properties:
                        id: {type: integer, description: A contest that is held here is also the assignment with this id.}
                        title: {type: string}
                        rules: {type: string, enum: [icpc, ioi]}
                        phase: {type: string, enum: [upcoming, open, past]}
                        starts_at: {type: string, format: date-time}
                        ends_at: {type: string, format: date-time}
                        frozen: {type: boolean, description: Whether a freeze hides verdicts now.}
                        imported: {type: boolean}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: importContest
      summary: Import a contest from a CLICS event feed or contest package (admins only)
      description: |
        Damaged files store nothing. Sending the contest again changes nothing, a fuller copy
        replaces its results, and a lesser one gives 409.
      parameters:
        - {name: name, in: query, description: "The file's name, if it is the whole body.", schema: {type: string, example: event-feed.ndjson}}
        - {name: prefix, in: query, description: Put before each problem's slug., schema: {type: string}}
        - {name: hidden, in: query, description: Hide the problems that are new., schema: {type: boolean}}
      requestBody:
        description: A feed, a package's own files, and zips of a package or of problems, up to 2 GiB in all.
        content:
          "*/*":
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              properties:
                package: {type: array, items: {type: string, format: binary}}
      responses:
        "200":
          description: The contest, and what became of its problems' packages.
          content:
            application/json:
              schema:
                type: object
                required: [id, title, status, team_count, problem_count, attempt_count, notes, packages]
                properties:
                  id: {type: integer}
                  title: {type: string}
                  status: {type: string, enum: [added, updated, unchanged]}
                  team_count: {type: integer}
                  problem_count: {type: integer}
                  attempt_count: {type: integer}
                  notes: {$ref: "#/components/schemas/Texts"}
                  packages: {$ref: "#/components/schemas/Addition"}
        default: {$ref: "#/components/responses/Problem"}

  /contests/{id}/standings:
    get:
      operationId: exportStandings
      summary: Export a contest's standings, a row a team
      description: While you sit the contest, they go no further than your clock, but for the view `jury`.
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}}
        - {name: format, in: query, description: "`json` is a CLICS scoreboard object.", schema: {type: string, enum: [csv, xlsx, jsonl, json], default: csv}}
        - {name: minute, in: query, description: The standings when the clock showed this minute. The default is the latest., schema: {type: integer, minimum: 0}}
        - name: view
          in: query
          description: "`official` is the default, and `sittings` adds the sittings that you may see. `jury` has the verdicts that a freeze hides: it is for admins, and is their default."
          schema: {type: string, enum: [official, sittings, jury]}
      responses:
        "200":
          description: The standings.
          headers:
            Standings-Final: {description: "Whether they are of the whole contest, with no attempt pending.", schema: {type: boolean}}
          content:
            text/csv: {}
            application/json:
              schema:
                type: object
                description: A scoreboard as the 2026-01 version of icpc/ccs-specs defines it.
                required: [time, contest_time, state, rows]
                properties:
                  time: {type: string, format: date-time}
                  contest_time: {type: string, example: "4:00:00.000"}
                  state: {type: object, additionalProperties: true}
                  rows: {type: array, items: {type: object, additionalProperties: true}}
            application/x-ndjson: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: "#/components/responses/Problem"}

  /grades:
    get:
      operationId: exportGradebook
      summary: Export the gradebook, a row a person and a column an assignment (admins only)
      parameters:
        - {name: group, in: query, description: Only the people of the group with this id., schema: {type: integer}}
        - {name: format, in: query, description: "`canvas` and `moodle` are CSV as those import it.", schema: {type: string, enum: [csv, jsonl, xlsx, canvas, moodle], default: csv}}
      responses:
        "200":
          description: The table.
          headers:
            Grades-Incomplete: {description: Present while an attempt that could change a grade has no verdict., schema: {type: boolean}}
          content:
            text/csv: {}
            application/x-ndjson: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: {$ref: "#/components/responses/Problem"}

  /problems:
    get:
      operationId: listProblems
      summary: List the built-in problems, then the packaged ones by contest and title
      description: A hidden one is shown to admins, and to the people of its assignments once those open.
      parameters:
        - {name: q, in: query, description: 'Words that must each be part of the slug, a title, the contest, a keyword or an author.', schema: {type: string}}
        - {name: contest, in: query, description: A contest's exact name., schema: {type: string}}
        - {$ref: "#/components/parameters/cursor"}
        - {name: limit, in: query, description: More than 500 means 500., schema: {type: integer, minimum: 1, default: 100}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [problems, next]
                properties:
                  problems: {type: array, items: {$ref: "#/components/schemas/ListedProblem"}}
                  next: {type: string, description: The cursor of the next page; empty on the last.}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: addProblems
      summary: Add ICPC problem packages (admins only)
      description: |
        None of their code is run. The usable packages are added together or not at
        all, and sending one again changes nothing. A form may give any of the query's
        parameters as a field.
      parameters:
        - {name: name, in: query, description: 'The zip''s name, if it is the whole body. A package at its top takes its slug from it.', schema: {type: string, example: hello.zip}}
        - {name: time_limit, in: query, description: 'Seconds, for a package that states none.', schema: {type: string, example: "2.5"}}
        - {name: prefix, in: query, description: Put before each slug., schema: {type: string}}
        - {name: hidden, in: query, description: Hide the problems that are new., schema: {type: boolean}}
      requestBody:
        description: Zips of one package or of a whole contest, up to 2 GiB in all.
        content:
          "*/*":
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              properties:
                package: {type: array, items: {type: string, format: binary}}
      responses:
        "200":
          description: What became of each package, even if all were refused.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Addition"}
        default: {$ref: "#/components/responses/Problem"}

  /problems/{slug}:
    parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: removeProblem
      summary: Remove a packaged problem for good (admins only)
      parameters:
        - {name: confirm, in: query, description: 'Without it, a problem with attempts, an editorial or an assignment gives 409, which says what would go.', schema: {type: boolean}}
      responses:
        "200":
          description: What went with it.
          content:
            application/json:
              schema:
                type: object
                properties:
                  slug: {type: string}
                  version_count: {type: integer}
                  attempt_count: {type: integer}
                  person_count: {type: integer, description: Who sent those attempts.}
                  comment_count: {type: integer}
                  assignments: {$ref: "#/components/schemas/Texts"}
                  editorial: {type: boolean}
        default: {$ref: "#/components/responses/Problem"}

  /problems/{slug}/open-tests:
    parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
    post:
      operationId: openTests
      summary: Open a problem's secret tests to everyone, for practice (admins only)
      responses:
        "200": {$ref: "#/components/responses/OpenTests"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: closeTests
      summary: Make them secret again (admins only)
      responses:
        "200": {$ref: "#/components/responses/OpenTests"}
        default: {$ref: "#/components/responses/Problem"}

  /problems/{slug}/hidden:
    parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
    post:
      operationId: hideProblem
      summary: Hide a packaged problem from all but admins (admins only)
      responses:
        "200":
          description: The problem.
          content: {application/json: {schema: {$ref: "#/components/schemas/ListedProblem"}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: unhideProblem
      summary: Show it again (admins only)
      responses:
        "200":
          description: The problem.
          content: {application/json: {schema: {$ref: "#/components/schemas/ListedProblem"}}}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed to write once the archive has an account, and to read a private one.

  parameters:
    id: {name: id, in: path, required: true, schema: {type: integer}}
    judgement: {name: judgement, in: query, description: An earlier judgement's number., schema: {type: integer, minimum: 1}}
    cursor: {name: cursor, in: query, description: The last page's `next`., schema: {type: string}}
    q: {name: q, in: query, description: 'Words that must each be part of the name, note, submitter or a tag; or #ID.', schema: {type: string}}
    problem: {name: problem, in: query, schema: {type: string}}
    verdict: {name: verdict, in: query, schema: {$ref: "#/components/schemas/Verdict"}}
    answer: {name: answer, in: query, schema: {$ref: "#/components/schemas/Answer"}}
    submitter: {name: submitter, in: query, schema: {type: string}}
    tag: {name: tag, in: query, schema: {type: string}}
    since: {name: since, in: query, description: 'The first date, or RFC 3339 time.', schema: {type: string, example: "2026-03-31"}}
    until: {name: until, in: query, description: 'The last date, or RFC 3339 time.', schema: {type: string}}
    tz: {name: tz, in: query, description: 'The zone of those dates: a name or an offset.', schema: {type: string, default: UTC}}
    hidden: {name: hidden, in: query, description: Hidden ones are left out if absent., schema: {type: string, enum: [include, only]}}
    blank: {name: blank, in: query, description: 'Submissions whose cases are all blank puzzles. Their verdict is invalid, and they are included if this is absent.', schema: {type: string, enum: [only, exclude]}}
    account_id: {name: account_id, in: query, description: 'Only what the account with this id uploaded, whoever else has used its name.', schema: {type: integer, minimum: 1}}
    ids: {name: id, in: query, explode: false, description: 'Only these, hidden or not.', schema: {type: array, maxItems: 1000, items: {type: integer}}}

  responses:
    Problem:
      description: |
        An error, as RFC 9457 has it: 400 a bad request, 401 no valid token, 403 not
        allowed, 404 not there, 409 a key used before, 413 too large, 429 too often
        and 503 busy (see Retry-After), 507 the disk is full.
      content:
        application/problem+json:
          schema:
            type: object
            required: [type, title, status, detail]
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
    OpenTests:
      description: Whether the problem's tests are now open.
      content: {application/json: {schema: {type: object, properties: {slug: {type: string}, tests_open: {type: boolean}}}}}
    Attempt:
      description: The attempt as it is now.
      content: {application/json: {schema: {$ref: "#/components/schemas/Attempt"}}}
    Hunt:
      description: The hunt as it is now.
      content:
        application/json:
          schema:
            type: object
            description: Once it is done, it also has the fields of `archive stress --json`, with `tests` empty.
            required: [id, state, name, created_at]
            additionalProperties: true
            properties:
              id: {type: integer}
              state: {type: string, enum: [pending, running, done]}
              name: {type: string}
              created_at: {$ref: "#/components/schemas/Time"}
              input_count: {type: integer, description: 'The inputs tried so far, while it runs.'}
              waiting_reason: {type: string}
              rules: {type: string, description: 'Those in use, in the form that the field `rules` takes.'}
              verdict:
                description: With not-run, `message` says what must be changed.
                anyOf: [{$ref: "#/components/schemas/ProgramVerdict"}, {type: string, enum: [no-failure-found, not-run]}]
    Bytes:
      description: The file.
      content: {application/octet-stream: {schema: {type: string, format: binary}}}
    Analysis:
      description: The search.
      content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
    Analyses:
      description: One page of the searches, in the order of the cases.
      content:
        application/json:
          schema:
            type: object
            required: [analyses, counts, next]
            properties:
              analyses: {type: array, items: {$ref: "#/components/schemas/Analysis"}}
              next: {type: string, description: The cursor of the next page; empty on the last.}
              counts:
                type: object
                properties:
                  cases: {type: integer}
                  pending: {type: integer}
                  done: {type: integer}
                  proved: {type: integer}
                  cancelled: {type: integer}
                  failed: {type: integer}

  schemas:
    Addition:
      type: object
      required: [problems, refused, summary, warnings]
      properties:
        problems: {type: array, items: {$ref: "#/components/schemas/ListedProblem"}}
        refused:
          type: array
          items: {type: object, required: [slug, reason], properties: {slug: {type: string}, reason: {type: string}}}
        summary: {type: string, description: 'Such as "9 added, 1 refused; 2 need attention".'}
        warnings:
          type: array
          description: The notes that need attention, each once, with the problems that have it.
          items: {type: object, required: [text, slugs], properties: {text: {type: string}, slugs: {$ref: "#/components/schemas/Texts"}}}

    Time: {type: string, format: date-time, pattern: '\.\d{3}Z$'}
    Verdict: {type: string, enum: [solved, valid, invalid, malformed]}
    Answer: {type: string, enum: [accepted, wrong-answer], description: Only with a program's output.}
    Texts: {type: array, items: {type: string}}
    Numbers: {type: array, items: {type: integer}}

    ProgramVerdict:
      type: string
      description: A judge-error is the server's failure or the package's, and never counts against a person.
      enum: [accepted, wrong-answer, time-limit, memory-limit, output-limit, run-time-error, compile-error, judge-error]
    Attempt:
      type: object
      description: From `message` on, the fields are those of `archive test --json`, and come with the verdict.
      required: [id, state, problem, name, language, person, created_at, cpu_ms, memory_kb, comment_count]
      properties:
        id: {type: integer}
        state: {type: string, enum: [pending, running, done], description: 'A failure has its verdict while it is still running, to be explained. During a rejudge the old verdict stands.'}
        problem: {type: string}
        name: {type: string}
        language: {type: string, example: C++}
        person: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
        verdict: {$ref: "#/components/schemas/ProgramVerdict"}
        cpu_ms: {type: integer, description: The most that a test took.}
        memory_kb: {type: integer}
        failed_test: {type: string, description: The first.}
        comment_count: {type: integer}
        withheld: {type: boolean, description: 'It failed after it read a secret test, so `cpu_ms` and `memory_kb` are kept from you, and are 0.'}
        outdated: {type: boolean, description: The problem has a newer version than the one that gave the verdict.}
        rejudge_failed: {type: boolean, description: 'Its last judgement was a judge error, and the verdict before that stands.'}
        unread: {type: boolean, description: It has a comment that you have not seen on its page.}
        identical_to: {type: integer, description: 'For admins: another person''s attempt with the same source, but for spacing and comments.'}
        progress:
          type: object
          properties: {timing: {type: boolean, description: The time limit is being derived.}, tested: {type: integer}, test_count: {type: integer}, shrink_runs: {type: integer}}
        waiting_reason: {type: string, description: Why it cannot be judged just now.}
        held_until: {type: string, format: date-time, description: Until then nothing drawn from a secret test is shown to you.}
        points: {type: number, description: Only on a problem with points.}
        max_points: {type: number, description: Absent if the points have no known bound.}
        message: {type: string, description: The compiler's words.}
        judge_message: {type: string, description: Why the points could not be worked out. For admins.}
        interpreter: {type: string, description: 'The one that counted, such as PyPy or CPython.'}
        time_limit_ms: {type: integer}
        time_limit_origin: {type: string, description: 'Where the limit came from, if the problem states none.'}
        memory_limit_kb: {type: integer}
        tests:
          type: array
          items:
            type: object
            required: [name, verdict, cpu_ms, memory_kb]
            properties:
              name: {type: string}
              groups: {$ref: "#/components/schemas/Texts"}
              secret: {type: boolean}
              verdict: {$ref: "#/components/schemas/ProgramVerdict"}
              cpu_ms: {type: integer}
              memory_kb: {type: integer}
              input_bytes: {type: integer}
              message: {type: string}
              number: {type: integer, description: 'Its place among the problem''s tests, from 1.'}
              withheld: {type: boolean, description: 'A secret test as a student sees it: its name and groups are numbers, and its sizes are 0.'}
              note: {type: string}
              judge_message: {type: string, description: The validator's message for admins.}
              score: {type: number, description: The points that the validator gave.}
              score_multiplier: {type: number, description: The share of the test's points that the validator gave.}
        skipped_count: {type: integer, description: 'Tests that were not run, because of an earlier failure.'}
        groups:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              verdict: {type: string, anyOf: [{$ref: "#/components/schemas/ProgramVerdict"}, {enum: [not-run]}]}
              points: {type: number}
              max_points: {type: number}
        easiest_failing_group: {type: string, description: 'On a problem with points, the group that the verdict and its explanation come from.'}
        notes: {$ref: "#/components/schemas/Texts"}
        smallest:
          type: object
          description: The smallest failing input. A long text is cut, and ends in a line that says so.
          required: [input, expected, given]
          properties:
            test: {type: string}
            secret: {type: boolean}
            origin: {type: string, enum: [sample, generated, redrawn, secret], description: 'Where the input came from. Redrawn has the size of a small part of a secret test, and new values.'}
            stretches:
              type: array
              description: The guessed rules that the input breaks.
              items: {type: object, additionalProperties: true}
            unchecked: {type: boolean, description: It may break the problem's rules.}
            verdict: {$ref: "#/components/schemas/ProgramVerdict"}
            message: {type: string}
            input: {type: string}
            expected: {type: string}
            given: {type: string}
            stderr: {type: string}
            passing:
              type: object
              description: A nearly identical input that passes.
              properties: {input: {type: string}, output: {type: string}}
            shape: {type: object, additionalProperties: true, description: 'The input as vertices and edges, rows of a grid, or points.'}
            summary: {type: string, description: A large input in a few words.}
            least_size: {type: string, description: A sentence on the size at which a large input starts to fail.}
            judge_message: {type: string, description: The validator's message for admins.}
            exchange:
              type: object
              description: What the program and the validator said, on an interactive or multi-pass problem.
              required: [lines]
              properties:
                cut: {type: boolean, description: It went on after the last of the lines.}
                interactive: {type: boolean, description: Absent on a multi-pass problem that is not interactive.}
                lines:
                  type: array
                  items:
                    type: object
                    required: [number, speaker, text]
                    properties:
                      number: {type: integer, description: It jumps where lines are left out.}
                      speaker: {type: string, enum: [program, validator]}
                      text: {type: string}
                      pass: {type: integer}
                      bad: {type: boolean, description: The first line after which the validator rejects the program.}
            input_bytes: {type: integer}
            shrunk_from_bytes: {type: integer}
            notes: {$ref: "#/components/schemas/Texts"}
            comparison: {$ref: "#/components/schemas/Report"}
        mistakes:
          type: array
          items:
            type: object
            properties: {name: {type: string}, habit: {type: string}, advice: {type: string}, evidence: {type: string}, prints: {type: string}}
        edits:
          type: array
          description: The lines of a suggested edit, to be changed together. It is empty if the search found none.
          items: {type: object, required: [line, before, after], properties: {line: {type: integer}, before: {type: string}, after: {type: string}}}
        edit_search:
          type: object
          required: [tried_count, candidate_count]
          properties:
            tried_count: {type: integer}
            candidate_count: {type: integer}
            obstacle: {type: string, description: Why the search could not start or go on.}
            test_count: {type: integer, description: 'The tests that the edited program passed, which is all of them.'}
            input_count: {type: integer, description: The new inputs that it passed.}
        causes:
          type: array
          description: What experiments showed, the surest first.
          items:
            type: object
            properties:
              kind: {type: string, description: 'Such as exception, overflow, modulus, prompt, growth, endless-loop or line.'}
              message: {type: string}
              detail: {type: string, description: The line of the source.}
              evidence: {type: string}
              line: {type: integer}
              exponent: {type: number, description: 'For growth, the power of the input''s size.'}
              habit: {type: string, description: 'Completes "a program that …".'}

    Start: {type: string, default: corner, description: 'The tile that the flood starts from: corner, centre, or ROW,COL counted from 1.'}
    Run:
      type: object
      required: [id, submission_id, created_at, name, submitter, start, board_count, moves, best_moves, unfinished, gap, optimal, unproved, gaps]
      properties:
        id: {type: integer}
        submission_id: {type: integer}
        created_at: {$ref: "#/components/schemas/Time"}
        name: {type: string}
        submitter: {type: string}
        start: {$ref: "#/components/schemas/Start"}
        board_count: {type: integer}
        moves: {type: integer, description: 'Of every game, finished or not.'}
        best_moves: {type: integer, description: 'The lower bounds of every board, as the sender gave them.'}
        unfinished: {type: integer}
        gap: {type: integer, description: The moves of the finished games beyond their lower bounds.}
        optimal: {type: integer}
        unproved: {type: integer, description: The boards whose best game is not proved.}
        gaps: {type: array, items: {type: integer}, description: 'How many finished games have each gap, from 0.'}
        cpu_ms: {type: integer, description: Absent if the solver was not timed.}

    ListedProblem:
      type: object
      required: [slug, title, contest, built_in, version, hidden, test_count, time_limit_ms, memory_limit_kb]
      properties:
        slug: {type: string}
        title: {type: string}
        contest: {type: string}
        built_in: {type: boolean}
        version: {type: integer, description: 'The package''s, from 1, or the built-in solver''s.'}
        hidden: {type: boolean}
        test_count: {type: integer, description: 'The different tests, with the samples; 0 for a built-in problem.'}
        time_limit_ms: {type: integer}
        memory_limit_kb: {type: integer}
        status:
          type: string
          enum: [added, updated, converted, unchanged]
          description: Only after adding. Updated is a new version; converted is the same version with a better statement.
        notes: {type: array, items: {type: string}, description: Only after adding. What was left out or assumed.}

    Submission:
      type: object
      required: [id, problem, name, verdict, created_at, summary, case_count, notes, submitter, tags, note, hidden]
      properties:
        id: {type: integer}
        problem: {type: string}
        name: {type: string}
        verdict: {$ref: "#/components/schemas/Verdict"}
        created_at: {$ref: "#/components/schemas/Time"}
        answer: {$ref: "#/components/schemas/Answer"}
        summary: {type: string}
        case_count: {type: integer}
        notes: {type: array, items: {type: string}, description: 'What was tidied, and what the contest would not allow.'}
        submitter: {type: string}
        tags: {$ref: "#/components/schemas/Texts"}
        note: {type: string, description: The submitter's own.}
        hidden: {type: boolean}
        error:
          type: object
          description: Why it is malformed. Places count from 1, and are 0 where they do not apply.
          required: [line, column, case, expected, message]
          properties:
            line: {type: integer}
            column: {type: integer}
            case: {type: integer}
            expected: {type: string}
            message: {type: string}
        judgements:
          type: array
          description: Only when one submission is asked for. Oldest first.
          items:
            type: object
            required: [number, created_at, solver_version, verdict, current]
            properties:
              number: {type: integer}
              created_at: {$ref: "#/components/schemas/Time"}
              solver_version: {type: integer}
              verdict: {$ref: "#/components/schemas/Verdict"}
              answer: {$ref: "#/components/schemas/Answer"}
              current: {type: boolean}
        submissions:
          type: array
          description: Only in the reply to a batch. All that it stored.
          items: {$ref: "#/components/schemas/Submission"}
        warnings:
          type: array
          description: Only in the reply to a batch that looks like a problem package, whose tests are now public.
          items: {type: string}
        skipped:
          type: array
          description: Only in the reply to a batch.
          items:
            type: object
            required: [name, reason]
            properties:
              name: {type: string}
              reason: {type: string}

    Case:
      type: object
      required: [case, board_id, verdict, summary, width, height, input, output]
      properties:
        case: {type: integer}
        board_id: {type: integer, description: The same for the same board in any submission.}
        verdict: {$ref: "#/components/schemas/Verdict"}
        summary: {type: string}
        width: {type: integer}
        height: {type: integer}
        input: {type: string, description: 'The case alone, as an input.'}
        output: {type: string}
        moves: {type: array, items: {type: integer}, description: 'Of a game: the colours that greedy plays.'}
        steps:
          type: array
          items:
            type: object
            required: [colour, gained, flooded, gains]
            properties:
              colour: {type: integer}
              gained: {type: integer}
              flooded: {type: integer}
              gains: {type: array, items: {type: integer}, description: 'What each colour, from 1, would have gained.'}
        faults:
          type: array
          description: Of a drawing.
          items:
            type: object
            required: [kind, message, places]
            properties:
              kind: {type: string, example: dead-end}
              message: {type: string}
              places: {$ref: "#/components/schemas/Places"}

    Places:
      type: array
      description: Rows and columns count from 1. A segment has those of the dot at its left or top.
      items:
        type: object
        required: [part, row, column]
        properties:
          part: {type: string, enum: [cell, dot, horizontal, vertical]}
          row: {type: integer}
          column: {type: integer}

    Analysis:
      type: object
      description: Once done, it has a game's fields (moves to review) or a puzzle's (solutions to conflict).
      required: [board_id, state]
      properties:
        case: {type: integer}
        board_id: {type: integer}
        state: {type: string, enum: [none, pending, running, done, cancelled, failed]}
        error: {type: string, description: Why it failed.}
        progress: {type: object, additionalProperties: true, description: 'The best so far, with the fields of a finished search.'}
        moves: {$ref: "#/components/schemas/Numbers"}
        lower_bound: {type: integer, description: No game is shorter.}
        optimal: {type: boolean, description: True only when proved.}
        review:
          type: object
          properties:
            slips: {type: array, items: {type: integer}, description: 'The moves, from 1, that are proved to lose ground.'}
            complete: {type: boolean, description: Every other move is proved to lose none.}
        solutions: {type: string, enum: [none, one, several, unknown]}
        boards: {type: array, items: {$ref: "#/components/schemas/Texts"}, description: 'Up to two solutions, as rows in the contest''s format.'}
        closest: {type: boolean, description: No solution is closer to the drawing than the first.}
        conflict: {$ref: "#/components/schemas/Places"}

    Report:
      type: object
      required: [accepted, summary, total, wrong, first_wrong, cases, troubles, notes]
      properties:
        accepted: {type: boolean}
        summary: {type: string}
        total: {type: integer}
        wrong: {type: integer}
        first_wrong: {type: integer, description: 0 when accepted.}
        notes: {type: array, items: {type: string}, description: Where a stricter judge would object.}
        troubles:
          type: array
          items:
            type: object
            properties:
              kind: {type: string}
              message: {type: string}
        cases:
          type: array
          description: 'Every case; of more than 200, the first 200 that are wrong.'
          items:
            type: object
            required: [case, right, expected, given]
            properties:
              case: {type: integer}
              right: {type: boolean}
              expected: {$ref: "#/components/schemas/Excerpt"}
              given: {$ref: "#/components/schemas/Excerpt"}
              difference: {type: string}
              line: {type: integer}
        isolated:
          type: object
          description: 'The first wrong case as an input, after the earlier ones that its mistake needs.'
          properties:
            first: {type: integer}
            last: {type: integer}
            input: {type: string}
        diagnosis:
          type: object
          description: The known mistakes that would print exactly this output.
          properties:
            caveat: {type: string, description: Why the suspects are not certain.}
            tell_apart: {type: string, description: An input that they answer differently.}
            suspects:
              type: array
              items:
                type: object
                properties:
                  name: {type: string}
                  habit: {type: string}
                  advice: {type: string}
                  evidence: {type: string}
                  prints: {type: string, description: Its output for `tell_apart`.}

    Excerpt:
      type: object
      description: An answer, cut at its first difference.
      properties:
        before: {type: string}
        marked: {type: string}
        after: {type: string}
