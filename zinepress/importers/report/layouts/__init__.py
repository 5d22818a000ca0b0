"""The layouts in which a report gives its figures. `finding` tries each at every line.

tables      final counts under heads, or under powers that run across the top
finals      a line for each power, with its final count
across      a chart with a row for each power
upright     a chart with a row for each year
"""
