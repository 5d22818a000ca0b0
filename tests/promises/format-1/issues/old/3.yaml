date: August 1989
enclose: [old/2]
sections:
  - finishes:
      - number: 89B
        waive: [positions]
        result: {concession: Aus}
        vote: 2 yes
        positions:
          Austria: {players: Player B (dropped S1901); Player D, centers: 5 9}
          Turkey: {players: Player C, centres: 4 4}
  - corrections:
      - {game: old/2/2, number: 1985A, note: Found.}
  - changes:
      - {number: 1989C, gm: Host Two, standbys: {Eng: Player Hidden}, season: F02}
  - ratings: vprs
    movement: true
  - {overdue: 0}
  - {statistics: [year]}
  - {registry: wanted}
  - {terms: true}
  - starts:
      - number: 1989Duu01
