source: Older Zine 9
players: [{name: Player Z, points: 3.00, games: 2, average: 1.50}]
