"""Controls, marks and gestures that several labs have in common."""
