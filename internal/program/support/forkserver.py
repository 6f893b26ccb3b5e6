"""Runs a Python program many times, each in a fork of this warm interpreter.

Standard input is a socket. Each message on it brings the three standard files of
one run, and its name, arguments and source, with zero bytes between them.
"""

import sys

del sys.path[0]  # until a run starts, only the library can be imported

import _signal
import _socket
import ast
import atexit
import builtins
import gc
import linecache
import os
import struct
import traceback
from types import CodeType, ModuleType

MAIN = sys.argv[1]
FOLDER = os.path.dirname(MAIN)
MAX_MESSAGE = 1 << 17
THREE_FILES = struct.Struct("3i")


def import_libraries() -> None:
    """Imports what the program would, so that no run has to."""
    own = {name.partition(".")[0] for name in os.listdir(FOLDER)}
    try:
        with open(MAIN, "rb") as source:
            for statement in ast.parse(source.read()).body:
                if isinstance(statement, ast.Import):
                    names = [alias.name for alias in statement.names]
                elif isinstance(statement, ast.ImportFrom):
                    names = [statement.module or ""]
                else:
                    continue
                for name in names:
                    if name.partition(".")[0] not in own:
                        __import__(name)
    except Exception:
        pass  # each run will meet the same error


def load(source: bytes) -> "CodeType | Exception":
    """Compiles a source, and lets tracebacks quote it in place of the file."""
    lines = source.decode(errors="replace").splitlines(True)
    linecache.cache[MAIN] = (len(source), None, lines, MAIN)
    try:
        return compile(source, MAIN, "exec", dont_inherit=True)
    except Exception as error:
        return error


def run(code: "CodeType | Exception") -> None:
    """Runs the program as the interpreter would, and never returns."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=MAIN, __builtins__=builtins)
    status = 0
    try:
        if isinstance(code, Exception):
            raise code
        exec(code, vars(main))
    except SystemExit as stop:
        if isinstance(stop.code, int):
            status = stop.code & 255
        elif stop.code is not None:
            status = 1
            print(stop.code, file=sys.stderr)
    except BaseException as error:
        status = 1
        traceback.print_exception(type(error), error, error.__traceback__.tb_next)
    if sys.implementation.name != "cpython":
        sys.exit(status)  # only its own exit flushes the files that the program opened

    # CPython's own exit would take most of the time, in freeing every module.
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    vars(main).clear()
    gc.collect()
    flush()
    os._exit(status)


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass  # the program has closed or replaced it


def serve() -> None:
    control = _socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # The old one knows that it reads a socket, in which nobody can seek.
    sys.stdin = sys.__stdin__ = open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False)
    import_libraries()
    flush()
    sys.path.insert(0, FOLDER)
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection in a child would copy every page
    _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGCHLD])  # each would stop us for the tracer
    control.send(b"ready")

    loaded = code = None
    while True:
        message, rights, _, _ = control.recvmsg(MAX_MESSAGE, _socket.CMSG_SPACE(THREE_FILES.size))
        if not rights:
            return
        files = THREE_FILES.unpack(rights[0][2])
        *arguments, source = message.split(b"\0")
        if source != loaded:
            loaded, code = source, load(source)
        child = os.fork()
        for number, file in enumerate(files):
            if child == 0:
                os.dup2(file, number)
            os.close(file)
        if child == 0:
            control.close()
            _signal.pthread_sigmask(_signal.SIG_UNBLOCK, [_signal.SIGCHLD])
            sys.argv = [MAIN, *map(os.fsdecode, arguments[1:])]
            run(code)
        os.waitpid(child, 0)


SERVER = sys.modules["__main__"]  # keeps these globals alive once a program takes that name
serve()
