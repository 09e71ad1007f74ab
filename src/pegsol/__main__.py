"""`python -m pegsol`."""

import sys

from pegsol.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
