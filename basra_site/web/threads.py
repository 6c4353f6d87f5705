"""Tells the threads of live play from those of pages."""

import threading


class LiveThread(threading.Thread):
    """Runs the database jobs of sockets and clocks."""


def is_live_thread() -> bool:
    return isinstance(threading.current_thread(), LiveThread)
