# The built-in table of languages. A person's own file has the same form, and
# changes these entries field by field. See docs/programs.md.
#
#   name, extensions  what people see, and the files that the language takes
#   build             optional; runs in a folder with a copy of the sources, which is kept
#   run               starts the program
#   sanitize          optional; a build with the address and undefined-behaviour sanitizers
#   env               NAME=value settings for the build and the run
#   out_of_memory     a regular expression for what the runtime prints when it is refused memory
#   prefer            entries whose build and run are tried first, where they are installed;
#                     none, if you give the language a command of your own
#   runtime           what a report calls an entry's runtime, where there are several
#
# A command is one line, split at spaces, or a list of words. No shell reads it.
# Put quotes round one that starts with a brace. These are filled in:
#
#   {sources}              every source file, in build and sanitize
#   {main}, {class}        the source to start; Java's main class
#   {program}, {dir}       the executable to make and run; the build's folder
#   {memory_mb}            the memory limit
#   {heap_mb}, {stack_kb}  a heap and a stack that fit in that limit
#   {cpp_standard}         gnu++23 if the compiler has it, or else gnu++20
#
# A top-level list, toolchains, names more folders for the sandbox to show. A
# command is looked for first in the bin of each.
languages:
  c:
    name: C
    extensions: [.c]
    build: gcc -O2 -std=gnu17 -DONLINE_JUDGE -pipe -I. -o {program} {sources} -lm
    sanitize: gcc -O0 -g -std=gnu17 -DONLINE_JUDGE -fsanitize=address,undefined -fno-sanitize-recover=all -I. -o {program} {sources} -lm
    run: "{program}"
  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++, .C]
    build: g++ -O2 -std={cpp_standard} -DONLINE_JUDGE -pipe -pthread -I. -o {program} {sources}
    sanitize: g++ -O0 -g -std={cpp_standard} -DONLINE_JUDGE -pthread -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -I. -o {program} {sources}
    run: "{program}"
    out_of_memory: (instance of|exception of type) '?std::bad_alloc
  go:
    name: Go
    extensions: [.go]
    build: go build -p=2 -buildvcs=false -o {program} {sources}
    run: "{program}"
    env: ["GOMEMLIMIT={heap_mb}MiB", GOMAXPROCS=2, GOTOOLCHAIN=local, GO111MODULE=off, GOFLAGS=, GOOS=, GOARCH=]
    out_of_memory: "fatal error: (runtime: )?out of memory"
  java:
    name: Java
    extensions: [.java]
    build: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -proc:none -cp . -d . {sources}
    run: java -XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=7 -Xms{heap_mb}m -Xmx{heap_mb}m -Xss64m -XX:StackReservedPages=0 -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -cp {dir} {class}
    out_of_memory: java\.lang\.OutOfMemoryError
  javascript:
    name: JavaScript
    extensions: [.js, .mjs, .cjs]
    build: node --check {main}
    run: node --max-old-space-size={heap_mb} --stack-size={stack_kb} -r {dir}/archive-blocking.cjs {main}
    out_of_memory: JavaScript heap out of memory|Array buffer allocation failed
  kotlin:
    name: Kotlin
    extensions: [.kt]
    build: kotlinc -J-Xmx1g -nowarn {sources} -include-runtime -d program.jar
    run: java -XX:+UseSerialGC -XX:-UsePerfData -XX:NewRatio=7 -Xms{heap_mb}m -Xmx{heap_mb}m -Xss64m -XX:StackReservedPages=0 -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -jar {dir}/program.jar
  pypy:
    runtime: PyPy
    build: pypy3 -I -m py_compile {sources}
    run: pypy3 -B {main}
  python:
    name: Python 3
    extensions: [.py, .py3]
    runtime: CPython
    prefer: [pypy]
    build: python3 -I -m py_compile {sources}
    run: python3 -B {main}
    env: [PYTHONUTF8=1, PYTHONUNBUFFERED=]
    out_of_memory: (?m)^MemoryError\b
  python2:
    name: Python 2
    extensions: [.py2]
    build: python2 -m py_compile {sources}
    run: python2 -B {main}
  rust:
    name: Rust
    extensions: [.rs]
    build: rustc -O --cfg ONLINE_JUDGE --edition=2021 --crate-name=program -C strip=debuginfo -o {program} {main}
    run: "{program}"
    out_of_memory: memory allocation of \d+ bytes failed
