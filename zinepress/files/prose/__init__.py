"""Markdown for a typist who does not know Markdown: a sign that is not plainly markup prints."""
