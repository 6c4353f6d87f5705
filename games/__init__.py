import basra_site  # noqa: F401 (it keeps old import paths working)
