"""The editor's folder: the definitions of its files, safe edits of them, and their history."""
