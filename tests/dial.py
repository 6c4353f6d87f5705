"""A real server whose clock a test can set back."""

import signal
import sys

_PROGRAM = """
import signal, sys, time, time_machine
from basra_site.cli import main
if __name__ == "__main__":
    wall = time_machine.travel(time.time()).start()
    signal.signal(signal.SIGUSR1, lambda *_: wall.shift(-3600))
    sys.argv[1:] = ["serve", "--port", "0"]
    main()
"""


def start_with_a_dial(server):
    return server.launch(sys.executable, "-c", _PROGRAM).wait()


def set_back_an_hour(*servers):
    for server in servers:
        server.process.send_signal(signal.SIGUSR1)
