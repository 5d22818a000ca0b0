"""Building and releasing an issue, and getting it out on paper, by e-mail and on the web."""
