"""The variant bank's catalogue and orders."""
