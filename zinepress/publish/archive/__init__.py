"""The web archive: plain files with relative links."""
