"""Taking in reports, histories and printed lists."""
