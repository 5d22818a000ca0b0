"""Outside formats, one to a file, read into the entries of a manifest."""
