"""Frozen records and value types. Nothing here reads a file or imports another stage."""
