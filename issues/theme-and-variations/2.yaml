date: September 1989
title: A demonstration
notice: >
  A demonstration, not a re-setting: no such issue was published. It rates only the seven finishes
  of Alpha & Omega #19, so it says nothing of how these players really stood.
sections:
  - text: |
      Nobody typed a figure in this issue. The boards, the census and the list of games all come
      from the finishes in Alpha & Omega #19, by the rules in our first issue. With one or two
      results apiece, everyone is well short of the rating that a full career would bring.
  - ratings: vprs
  - title: The register in figures
    statistics: [year, variant]
