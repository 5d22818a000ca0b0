"""The subscriber list: readers and their addresses."""
