from django.contrib.auth.hashers import Argon2PasswordHasher


class LeanArgon2Hasher(Argon2PasswordHasher):
    """Uses 19 MiB for each hash. At Django's 100 MiB, a club signing in together would exhaust a small server."""

    memory_cost = 19 * 1024
    parallelism = 1
