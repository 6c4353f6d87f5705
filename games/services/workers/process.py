"""What a worker process does first. It imports no Django, so a worker starts quickly and stays small."""

import multiprocessing
import os
import signal
import threading


def prepare() -> None:
    # Ctrl-C reaches the whole process group; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Tables between people come first.
        os.nice(15)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
