"""The desk of a postal Diplomacy zine editor."""

__version__ = "1.0.0"
