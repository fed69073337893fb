"""Ends a helper with code 70 on an uncaught exception, where Python gives 1."""
import os
import sys


def crash(kind: type, error: BaseException, trace: object) -> None:
    sys.__excepthook__(kind, error, trace)
    sys.stderr.flush()
    os._exit(70)


sys.excepthook = crash
