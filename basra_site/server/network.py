"""The addresses at which others on the network can reach this machine."""

import ifaddr


def own_addresses() -> list[str]:
    found = (str(address.ip) for adapter in ifaddr.get_adapters() for address in adapter.ips if address.is_IPv4)
    return [address for address in found if not address.startswith("127.")]
