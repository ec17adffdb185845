"""Shows a figure: one view for each panel, painted from its marks."""
