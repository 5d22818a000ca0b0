"""The workbench's screens: each file parses its forms, calls actions, and renders templates."""

from importlib import import_module
from pkgutil import walk_packages

_FILES = (found for found in walk_packages(__path__, f"{__name__}.") if not found.ispkg)
SCREENS = tuple(import_module(found.name).routes for found in _FILES)
