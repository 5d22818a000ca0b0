system: colonia
title: Gunboat Colonia VI
games: {variants: [gh09], gunboat: true}
