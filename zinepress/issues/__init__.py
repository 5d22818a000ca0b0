"""What an issue is made of: its sections, the edition that they give, and its theme."""
