# The file's name is the issue's number. Sections print in the order written.
date: THIS MONTH
sections:
  - title: From the editor
    text: |
      This is **Markdown**. Change it, run `zinepress build`, and look in out/print.
      The two games below are examples: take them out before you give your first number.

  - starts:
      # Leave the number out, and `zinepress assign` fills in the next one.
      - number: 1989Brb32
        gm: Example GM
        zine: Example Zine
        nickname: "Game #1"  # a # needs quotes

  - finishes:
      - number: 1989Ard10
        gm: Example GM
        result: {draw: [England, France]}  # or {win: X}, {concession: X}, abandoned
        positions:
          Austria: {players: Player 1, centres: 4 3 0}
          England: {players: Player 2, centres: 5 7 9 12}
          France: {players: Player 3, centres: 5 7 10 13}
          Germany: {players: Player 4 (dropped F1902); Player 8, centres: 5 4 2 0}
          Italy: {players: Player 5, centres: 4 4 4 2}
          Russia: {players: Player 6, centres: 6 5 4 3}
          Turkey: {players: Player 7, centres: 4 4 5 4}

  - ratings: vprs  # the list in ratings/vprs.yaml
