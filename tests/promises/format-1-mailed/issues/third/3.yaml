date: June 1989
covering_note: The post was late.
sections:
  - starts:
      - number: 1988Auu01
        nickname: Alder
        gm: First GM
        players: {North: Player D, South: Player E, East: Player F}
  - finishes:
      - number: 1988Auu01
        nickname: Birch
        gm: Second GM
        same_game: true
        result: {draw: [North, South, East]}
        positions:
          North: {players: Player A, centres: 2 1}
          South: {players: Player B, centres: 2 2}
          East: {players: Player C, centres: 1 5}
  - ratings: squares
  - title: On Stalemates
    by: Writer One
    text: |
      Lines *seldom* hold.[^1]

      [^1]: Unless someone blinks.
  - title: subzine
    pages: subzine.pdf
