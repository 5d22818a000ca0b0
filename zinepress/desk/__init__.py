"""Files to records, with file and line, and safe edits of the editor's files."""
