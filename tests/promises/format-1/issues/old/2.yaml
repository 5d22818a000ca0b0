date: 1 May 1989
title: The second
notice: Frozen.
last_line: It costs {price}.
sections:
  - title: Rules
    file: rules.md
    numbering: roman
  - starts:
      - number: 1989Brb32-Crb32
        gm: Host One
        nicknames: ["RR #1", "RR #2"]
  - finishes:
      - number: 1980Aje
        result: {win: North}
        positions:
          North: {players: Player Ay, centres: 5 18}
          South: {players: Player B, centres: [3, 0]}
      - variant: Pairs
        ended: F'02
        result: {draw: [East, West]}
        positions:
          East: {players: Player A, final: 4}
          West: {players: Player C, final: survived}
    plot: true
  - ratings: vprs
  - reprint: older
  - columns: {Nor: North, Sou: South}
  - table: [[A cell]]
  - room: 10
