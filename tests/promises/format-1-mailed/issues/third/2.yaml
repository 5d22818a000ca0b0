# yaml-language-server: $schema=../../.schemas/issue.json
date: May 1988
imported: true
sections:
  - finishes:
      - number: 1987Auu01
        result: {draw: [North, South]}
        positions:
          North:
            players: Player A
            final: 4
          South:
            players: Player B
            final: 3
          East:
            players: Player C
            final: 0
