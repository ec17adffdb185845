"""Learning algorithms, one a file, each batched over training sets."""
