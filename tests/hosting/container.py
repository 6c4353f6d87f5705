"""A fresh system booted under its own systemd. It shares this machine's network, so only one runs at a time."""

import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import psutil

from tests.server import is_listening, wait_until

HOST = "basra.test"
# If Caddy ever turned to a public authority, the request would stay on this machine.
PUBLIC_AUTHORITIES = (
    "acme-v02.api.letsencrypt.org acme-staging-v02.api.letsencrypt.org acme.zerossl.com api.zerossl.com"
)
RESOLVER = "127.0.53.1"
PORTS = (80, 443, 2019, 5432, 6379, 8001, 8002)
# The suite, its components, and debootstrap's script, of which all Ubuntus share one.
SYSTEMS = {"debian": ("bookworm", "main", "bookworm"), "ubuntu": ("noble", "main,universe", "gutsy")}
ENVIRONMENT = {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "PIP_CERT": "/etc/ssl/certs/ca-certificates.crt",
    "PIP_CACHE_DIR": "/var/cache/pip",
}
LOCAL_CERTIFICATES = Path("usr/local/share/ca-certificates")


def base_root(cache, system, mirror=""):
    """Made once, and then only copied."""
    root = cache / system
    if not root.exists():
        partial = cache / f"{system}.partial"
        shutil.rmtree(partial, ignore_errors=True)
        packages = "--include=systemd,systemd-sysv,dbus,ca-certificates,pebble,dnsmasq-base"
        suite, components, script = SYSTEMS[system]
        command = [
            "debootstrap",
            "--variant=minbase",
            f"--components={components}",
            packages,
            suite,
            partial,
            mirror,
            script,
        ]
        done = subprocess.run(command, capture_output=True, text=True)
        assert not done.returncode, done.stdout[-1000:] + done.stderr
        # A new server's lists of packages are missing or old.
        shutil.rmtree(partial / "var/lib/apt/lists")
        partial.rename(root)
    return root


class Container:
    """Its root, and `log` with every command and what it printed, stay until the next run of the same name."""

    def __init__(self, cache, name, system="debian", mirror=""):
        self.cache, self.system, self.mirror = cache, system, mirror
        self.root = cache / "runs" / name
        self.log = cache / "runs" / f"{name}.log"
        self.process = None

    def __enter__(self):
        taken = [port for port in PORTS if is_listening(port)]
        assert not taken, f"the trial needs these ports of this machine: {taken}"
        self.root.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(self.root, ignore_errors=True)
        self.log.write_text("")
        subprocess.run(["cp", "-aH", base_root(self.cache, self.system, self.mirror), self.root], check=True)
        self.write("/etc/hosts", f"127.0.0.1 localhost {PUBLIC_AUTHORITIES}\n127.0.1.1 server\n")
        self._add_resolver()
        self.write("/etc/apt/apt.conf.d/keep-downloads", 'Binary::apt::APT::Keep-Downloaded-Packages "true";\n')
        # A network that inspects HTTPS has an authority of its own.
        shutil.copytree("/" / LOCAL_CERTIFICATES, self.root / LOCAL_CERTIFICATES, dirs_exist_ok=True)
        try:
            self.boot()
            self.run("update-ca-certificates")
        except BaseException:
            self.halt()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.run("journalctl --no-pager", check=False)
        finally:
            self.halt()

    def _add_resolver(self):
        """It answers for names under .test itself, and passes the others to this machine's."""
        self.write("/etc/resolv.machine", Path("/etc/resolv.conf").read_text())
        self.path("/etc/resolv.conf").unlink()
        self.write("/etc/resolv.conf", f"nameserver {RESOLVER}\n")
        start = (
            f"/usr/sbin/dnsmasq --keep-in-foreground --bind-interfaces --listen-address={RESOLVER} --no-hosts"
            f" --resolv-file=/etc/resolv.machine --local=/test/ --host-record={HOST},127.0.0.1"
        )
        self.write("/etc/systemd/system/resolver.service", f"[Service]\nExecStart={start}\n")
        self.write("/etc/systemd/system/multi-user.target.d/resolver.conf", "[Unit]\nWants=resolver.service\n")

    def boot(self):
        command = ["systemd-nspawn", "--boot", "--directory", self.root, "--machine=server", "--register=no"]
        command += ["--keep-unit", "--console=passive", "--resolv-conf=off", "--link-journal=no"]
        for name, inside in (("apt", "/var/cache/apt/archives"), ("pip", ENVIRONMENT["PIP_CACHE_DIR"])):
            (downloads := self.cache / "downloads" / self.system / name).mkdir(parents=True, exist_ok=True)
            command.append(f"--bind={downloads}:{inside}")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

        def init():
            assert self.process.poll() is None, f"the container did not boot; see {self.log}"
            return [child for child in psutil.Process(self.process.pid).children() if child.name() == "systemd"]

        self.pid = wait_until(init, 60, "systemd")[0].pid
        state = "systemctl is-system-running --wait"
        wait_until(lambda: self.run(state, check=False).stdout.strip() in ("running", "degraded"), 180, "the boot")

    def halt(self):
        if self.process and self.process.poll() is None:
            # systemd-nspawn passes this on as an orderly shutdown.
            self.process.send_signal(signal.SIGTERM)
            self.process.wait(180)

    def reboot(self):
        self.halt()
        self.boot()

    def command(self, script):
        return ["nsenter", f"--target={self.pid}", "--all", "/bin/bash", "-ec", script]

    def run(self, script, check=True):
        """As root. The result's `stdout` holds standard error too."""
        lines = []
        with (
            self.log.open("a", buffering=1) as log,
            subprocess.Popen(
                self.command(script),
                env=ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            ) as process,
        ):
            log.write(f"\n# {script}\n")
            for line in process.stdout:
                log.write(line)
                lines.append(line)
        assert not (check and process.returncode), f"{script}\n{''.join(lines[-40:])}"
        return subprocess.CompletedProcess(script, process.returncode, "".join(lines))

    def converse(self, script, dialogue):
        """Runs it on a terminal, and types each answer once its cue has been printed."""
        on_terminal = f"script --quiet --return --command {shlex.quote(script)} /dev/null"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        printed, dialogue = b"", list(dialogue)
        with (
            self.log.open("ab", buffering=0) as log,
            subprocess.Popen(self.command(on_terminal), env=ENVIRONMENT, bufsize=0, **pipes) as process,
        ):
            while chunk := process.stdout.read(4096):
                log.write(chunk)
                printed += chunk
                if dialogue and dialogue[0][0].encode() in printed:
                    process.stdin.write(f"{dialogue.pop(0)[1]}\n".encode())
        assert not (process.returncode or dialogue), printed.decode()
        return printed.decode()

    def output(self, script):
        return self.run(script).stdout.strip()

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def write(self, inside, text):
        self.path(inside).parent.mkdir(parents=True, exist_ok=True)
        self.path(inside).write_text(text)
