"""Pictures and ready-made PDFs: checking them, and making their public copies."""
