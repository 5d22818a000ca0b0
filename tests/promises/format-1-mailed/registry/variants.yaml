uu01:
  name: Trio
  powers: [North, South, East]
