"""Contributions as they arrive, turned into our own prose."""
