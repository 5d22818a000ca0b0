"""Rating as a fold over the issues, which gives each result with its reason."""
