"""`python -m torpedo_edu` is the `torpedo-edu` command."""

import sys

from torpedo_edu.cli import main

if __name__ == "__main__":
    sys.exit(main())
