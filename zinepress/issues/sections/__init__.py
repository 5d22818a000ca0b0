"""The sections of a manifest: how each kind is read and checked, and what it prints."""
