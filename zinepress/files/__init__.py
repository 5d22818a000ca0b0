"""Bytes to values and back: YAML, shapes, sheets, prose, pictures and fonts."""
