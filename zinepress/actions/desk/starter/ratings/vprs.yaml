# The file's name is the list's name.
system: vprs  # or colonia, calhamer, sum-of-squares, jdpr
title: Variant Player Rating System
# boards: [{name: Top, size: 10}]  # by default the six boards of the Top Fifty
# games: {variants: [gh09], gunboat: false}  # by default every finished game
