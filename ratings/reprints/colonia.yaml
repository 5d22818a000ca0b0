# Five games stand behind these tables and this desk holds one, so the points are reprinted.
# Each average: is as the source printed it; zinepress works out its own and notes any slip.
source: Fred Hyatt's rankings, in Alpha & Omega 19
players:
  - {name: Randy Grigsby, games: 1, points: 4.78, average: 4.780}
  - {name: Fred Hyatt, games: 2, points: 8.10, average: 4.050}
  - {name: Jim Martin, games: 2, points: 7.18, average: 3.590}
  - {name: Mike Gonsalves, games: 1, points: 3.26, average: 3.260}
  - {name: Karl Schuetz, games: 3, points: 7.31, average: 2.655}
  - {name: Gene Prosnitz, games: 4, points: 9.14, average: 2.285}
  - {name: Lee Kendter Jr., games: 2, points: 3.45, average: 1.725}
  - {name: David Lang, games: 2, points: 3.41, average: 1.705}
  - {name: Phil Cooper, games: 2, points: 2.64, average: 1.320}
  - {name: Geoffrey Richard, games: 1, points: 0.19, average: 0.190}
  - {name: David Rice, games: 1, points: 0.17, average: 0.170}
  - {name: Eric Schuetz, games: 1, points: 0.17, average: 0.170}
  - {name: Steve Wilcox, games: 1, points: 0.15, average: 0.150}
  - {name: Pierre Touchette, games: 1, points: 0.14, average: 0.140}
  - {name: Ken Gestiehr, games: 1, points: 0.12, average: 0.120}
  - {name: Elmer Hinton, games: 1, points: 0.12, average: 0.120}
  - {name: Doug Acheson, games: 1, points: 0.11, average: 0.110}
  - {name: Stan Johnson, games: 2, points: 0.21, average: 0.105}
  - {name: Robert Acheson, games: 1, points: 0.03, average: 0.030}
  - {name: John Bauland, games: 1, points: 0.03, average: 0.030}
  - {name: Bernie Oaklyn, games: 1, points: 0.02, average: 0.020}
positions:
  - {name: Ottoman, games: 5, points: 10.84, average: 2.168}
  - {name: Netherlands, games: 5, points: 8.34, average: 1.688}
  - {name: France, games: 5, points: 8.22, average: 1.644}
  - {name: Russia, games: 5, points: 6.04, average: 1.208}
  - {name: China, games: 5, points: 6.00, average: 1.200}
  - {name: Portugal, games: 5, points: 5.21, average: 1.042}
  - {name: Spain, games: 5, points: 3.62, average: 0.724}
  - {name: England, games: 5, points: 2.92, average: 0.584}
  - {name: Austria, games: 5, points: 0.60, average: 0.120}
