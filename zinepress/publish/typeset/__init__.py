"""An edition to PDF, HTML and plain text, with the built-in themes and fonts."""
