"""Files that ship with Overfit Lab: data sets, lessons, the font and the icon."""
