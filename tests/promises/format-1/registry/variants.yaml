rb32: {name: Gunboat, gunboat: true}
uu01: {name: Pairs, powers: [East, West], centres: 9, first_year: 1901, subgames: {a: Short}, copy: held}
