"""Runs a Python program, and writes how often each of its lines ran. See coverage.go."""

import atexit
import os
import signal
import sys
import threading
from time import process_time
from types import FrameType, ModuleType

SOURCE = os.path.join(os.path.dirname(__file__), os.environ["ARCHIVE_SOURCE"])
REPORT = os.path.abspath("archive-coverage.txt")
STOPPED = 124

with open(SOURCE, "rb") as file:
    text = file.read()
counts = [0] * (len(text.splitlines()) + 2)
seconds = [0.0] * len(counts)
last, since = 0, process_time()


def on_call(frame: FrameType, event: str, argument: object) -> object:
    return on_line if frame.f_code.co_filename == SOURCE else None


def on_line(frame: FrameType, event: str, argument: object) -> object:
    global last, since
    seconds[last] += process_time() - since
    if event == "line":
        last = frame.f_lineno or 0
        counts[last] += 1
    elif event == "return" and frame.f_back and frame.f_back.f_code.co_filename == SOURCE:
        last = frame.f_back.f_lineno or 0
    since = process_time()
    return on_line


def report() -> None:
    sys.settrace(None)
    seconds[last] += process_time() - since
    with open(REPORT, "w") as out:
        for line, count in enumerate(counts):
            if line and count:
                out.write(f"{line} {count} {int(seconds[line] * 1e9)}\n")


def stop(number: int, frame: object) -> None:
    report()
    os._exit(STOPPED)


code = compile(text, SOURCE, "exec", dont_inherit=True)
OURS = sys.modules["__main__"]  # keeps these globals alive once the program takes that name
main = sys.modules["__main__"] = ModuleType("__main__")
main.__file__ = sys.argv[0] = SOURCE
atexit.register(report)
if hasattr(signal, "SIGPROF"):
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, int(os.environ["ARCHIVE_STOP_MS"]) / 1000)
threading.settrace(on_call)
sys.settrace(on_call)
exec(code, vars(main))
