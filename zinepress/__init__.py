"""The desk of a postal Diplomacy zine editor.

The commands are the interface. A Python program runs them with `main`, and reads their JSON.
"""

from zinepress.cli import main

__version__ = "1.0.0"
__all__ = ["__version__", "main"]
