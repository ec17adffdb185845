"""`python -m overfitlab_gui` is the `overfitlab` command."""

import sys

from overfitlab_gui.cli import main

sys.exit(main())
