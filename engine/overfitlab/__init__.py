"""The engine of Overfit Lab."""
