"""The desk as a whole: setting it up, its history and its housekeeping."""
