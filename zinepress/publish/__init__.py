"""Editions to finished files: PDFs, text and the web archive."""
