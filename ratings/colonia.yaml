system: colonia
title: Colonia VI
games: {variants: [gh09], gunboat: false}
