"""The archive's web host: where it is, the ways to reach it, and bringing it up to date."""
