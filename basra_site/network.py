"""The addresses at which others on the network can reach this machine."""

import socket
import struct
import sys
from contextlib import suppress

_SIOCGIFADDR = 0x8915


def own_addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        # The host's name usually resolves to loopback here, so ask each interface.
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return [address for address in found if not address.startswith("127.")]
