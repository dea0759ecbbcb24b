#!/usr/bin/env python
from yatzy_site.cli import main

if __name__ == "__main__":
    main()
