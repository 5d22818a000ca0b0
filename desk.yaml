format: 1
paper: letter
site:
  title: Variant Register
  url: https://example.org/
  description: Miller numbers, finished games and ratings of the postal Diplomacy variant hobby.
