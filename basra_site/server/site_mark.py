import hashlib


def site_mark(secret_key: str, database_name: str) -> str:
    """The same for all the processes of one site, and for no other site that shares its Redis."""
    return hashlib.sha256(f"{secret_key}|{database_name}".encode()).hexdigest()[:12]
