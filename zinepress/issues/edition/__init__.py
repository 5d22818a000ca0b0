"""What an issue prints, with every name and figure settled."""
