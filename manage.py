#!/usr/bin/env python
from basra_site.cli import main

if __name__ == "__main__":
    main()
