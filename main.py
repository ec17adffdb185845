"""Starts Overfit Lab."""

import sys

from overfitlab_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
