"""Runs deploy/install for real, in fresh systems under systemd: `make hosting-trial`, or with ARGS="sqlite".

It needs root, debootstrap and systemd-nspawn, and this machine's ports 80, 443, 5432, 6379 and from 8001.
"""

import argparse
import os
import shutil
import signal
import sys
import traceback
from pathlib import Path

from tests.hosting.container import Container
from tests.hosting.pebble import pebble
from tests.hosting.scenarios import SCENARIOS
from tests.hosting.site import Site, name_leads_here

parser = argparse.ArgumentParser(prog="python -m tests.hosting", description=__doc__)
parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)}; by default all")
parser.add_argument("--folder", type=Path, default="/var/tmp/basra-hosting", help="for systems, downloads and logs")
parser.add_argument("--ubuntu-mirror", default="", help="an https address, if this machine lacks Ubuntu's keyring")
parser.add_argument("--hold", action="store_true", help="after a failure, keep the container running until Ctrl-C")
options = parser.parse_args()
if unknown := set(options.scenarios) - set(SCENARIOS):
    parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
if os.geteuid() or not all(map(shutil.which, ("debootstrap", "systemd-nspawn"))):
    sys.exit("error: this needs root, and the packages debootstrap and systemd-container")
signal.signal(signal.SIGTERM, signal.default_int_handler)

failed = False
for name in options.scenarios or SCENARIOS:
    scenario = SCENARIOS[name]
    mirror = options.ubuntu_mirror if scenario.system == "ubuntu" else ""
    print(scenario.title, flush=True)
    with (
        name_leads_here(),
        Container(options.folder.resolve(), name, scenario.system, mirror) as container,
        pebble(container, scenario.certificate_seconds) as (directory, authority),
    ):
        try:
            scenario.run(Site(container, directory, authority))
        except Exception:
            failed = True
            traceback.print_exc()
            print(f"  FAILED; see {container.log}", flush=True)
            if options.hold:
                print(f"  Enter it with: nsenter --target={container.pid} --all", flush=True)
                signal.pause()
sys.exit(failed)
