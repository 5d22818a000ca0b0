"""The readers and their money."""
