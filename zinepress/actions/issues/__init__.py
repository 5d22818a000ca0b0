"""Drafting, checking and proofing an issue."""
