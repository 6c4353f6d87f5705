from django.core.exceptions import ImproperlyConfigured


def read_ports(text: str) -> list[int]:
    items = text.replace(",", " ").split()
    if not all(item.isdecimal() and len(item) <= 5 and 1 <= int(item) <= 65535 for item in items):
        raise ImproperlyConfigured(f"BASRA_METRICS_PORTS is {text!r}; list a port for each process, like 9101,9102.")
    return [int(item) for item in items]
