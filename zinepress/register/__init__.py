"""Replaying the issues into games, people and variants, with the checks across issues."""
