"""What to remake, and the output folder."""
