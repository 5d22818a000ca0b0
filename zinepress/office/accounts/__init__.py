"""The accounts file, balances and charges."""
