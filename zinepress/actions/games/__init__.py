"""Numbers, news of games, people and ratings."""
