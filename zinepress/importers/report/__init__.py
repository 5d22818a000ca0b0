"""A GM's typed report, in whatever layout he likes."""
