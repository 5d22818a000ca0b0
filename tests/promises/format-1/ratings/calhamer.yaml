system: calhamer
games: {gunboat: false}
