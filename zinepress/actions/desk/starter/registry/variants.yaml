# The catalogue, by designator. A variant is played on the regular board (seven powers,
# 34 centres, from 1901) unless it lists its own powers, or says `powers: any`.
cb47: {name: Landbridge I-A, powers: any}
cn05:
  name: Cline-9
  powers: [Austria, Barbary States, England, France, Germany, Italy, Persia, Russia, Turkey]
gh09:
  name: Colonia VI
  powers: [Austria, China, England, France, Netherlands, Ottoman, Portugal, Russia, Spain]
  other_names: {Netherlands: Holland, Ottoman: Turkey}
  centres: 135
  first_year: 1751
gp05:
  name: Youngstown XII
  powers: [Austria, China, England, France, Germany, India, Italy, Japan, Russia, Transvaal,
           Turkey, USA]
rb32: {name: Gunboat, gunboat: true}
rb62: {name: Get Them Dots Now}
rd10: {name: Stab}
rd22: {name: Fog of War}
rx02: {name: Intimate Dip, players: 2}
ts19:
  name: Downfall VII
  powers: [Dwarves, Elves, Gandalf, Gondor, Mordor, Rohan, Saruman, Umbar]
