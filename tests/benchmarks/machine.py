"""What the operating system says of a process, and of the machine."""

import os
import platform
import re
import resource
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

OPEN_FILES = 16_384


def cpu_seconds(pid):
    """User and system time of a process and all its descendants, living or dead."""
    root, total = psutil.Process(pid), 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def resident_kb(pid):
    return psutil.Process(pid).memory_info().rss / 1000


def raise_open_file_limit():
    """The servers inherit it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def hardware():
    model = platform.processor() or platform.machine()
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            model = named[1]
    folder = Path(tempfile.gettempdir()).resolve()
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    disk = max(mounts, key=lambda mount: len(mount.mountpoint)).fstype if mounts else "an unknown file system"
    if disk == "tmpfs":
        disk += ", where a commit costs nothing: point TMPDIR at a disk"
    return (
        f"{model}, {os.cpu_count()} cores shared with the load generator, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, data on {disk}"
    )


def busy_cores():
    """How many cores other programs are using just now."""
    return psutil.cpu_percent(0.5) / 100 * os.cpu_count()


def peak_resident_mb(pid):
    """On Linux only."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 10**6
