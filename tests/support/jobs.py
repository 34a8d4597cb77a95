"""Jobs that tests give to a worker."""

import sys
import threading


def loaded(*names):
    return [name for name in names if name in sys.modules]


def never_ends(*_):
    threading.Event().wait()
