"""Files that ship with Overfit Lab: data sets, lessons, the font and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent
