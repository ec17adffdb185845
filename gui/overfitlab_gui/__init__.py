"""The window and the command line of Overfit Lab."""
