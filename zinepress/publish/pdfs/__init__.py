"""An issue's PDFs, fitted to their pages and true to the price that they print."""
