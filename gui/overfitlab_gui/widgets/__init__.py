"""The controls that the window is made of."""
