"""Where the points come from: targets, sampling, shapes, data sets and edits."""
