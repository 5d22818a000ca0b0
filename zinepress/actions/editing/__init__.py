"""Any of the desk's files as a form or as text. The other groups build on it."""
