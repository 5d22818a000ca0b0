date: August 1989
notice: A re-setting. The facts are those of the issue of 1989, with its misprints mended; the prose is new.
enclose: [theme-and-variations/1]
sections:
  - text: |
      With this issue comes Theme and Variations #1, in which Glenn Overby rates everyone who has
      finished a variant game in these pages, from issue #1 to issue #18, and names the fifty best
      who are still playing. Fred Hyatt's Colonia rankings are at the back.

      A rating is only as good as the results behind it. If you ran a variant game to its end, or
      played in one, and have not seen it here, **please send in the chart.**

  - title: "Miller numbers issued since #18"
    starts:
      - number: 1989Frd10
        gm: Simon Billenness
        zine: Excitement City Unltd.
        players: {Aus: Jake Walters, Eng: Marc Hanna, Fra: Tom Nash, Ger: Brad Wilson,
                  Ita: Derwood Bowen, Rus: Glenn Petroski, Tur: Jason Bergmann}
      - number: 1989Grb32
        gm: Vince Lutterbie
        zine: Down At The Mouth
      - number: 1989Hrd22
        gm: Phil Reynolds
        zine: Dipadeedoodah!
        players: {Aus: George Mann, Eng: David Munzenmaier, Fra: William Phillips,
                  Ger: Matthew Grasse, Ita: Bob Sweeney, Rus: Richard Weiss, Tur: Dave Wilson}
      - number: 1989Irb32-Orb32
        gm: Lee Kendter Jr.
        zine: Get Them Dots Now!
        nicknames: ["GTDN #7", "GTDN #8", "GTDN #9", "GTDN #10", "GTDN #11", "GTDN #12", "GTDN #13"]
      - number: 1989Prx02
        gm: Cal White
        zine: Tyromania
        players: {Aus: Francois Cuerrier, Eng: Doug Acheson}
      - number: 1989Qgh09
        gunboat: true
        gm: Derek Levison
        zine: The Home Office
        nickname: "THO #28 Minnesota"
      - number: 1989Rrb32
        gm: Phil Reynolds
        zine: Dipadeedoodah!
      - number: 1989Srb32
        gm: George Mann
        zine: Son Of Flip
        nickname: Mann Overboard
      - number: 1989Tcn05
        gm: Bob Acheson
        zine: The Canadian Diplomat
        players: {Aus: Brad Wilson, Barbary States: John Crosby, Eng: Jack McHugh,
                  Fra: Doug Acheson, Ger: Brian Wilson, Ita: Barry Hickey, Persia: Dave Anderson,
                  Rus: Graham Wilson, Tur: Arthur Thomas}
      - number: 1989Urb32
        gm: Doug Acheson
        zine: Clandestine Activities
        nickname: Iribelle
      - number: 1989Vgp05
        gm: Lee Kendter Jr.
        zine: Get Them Dots Now!
        players: {Aus: Paul Kelly, Chi: Phil Geusz, Eng: Derek Levison, Fra: Gene Prosnitz,
                  Ger: Michael Gonsalves, India: David Anderson, Ita: Fred Hyatt,
                  Japan: Jack McHugh, Rus: Robert Cheek, Transvaal: Scott Beckett,
                  Tur: Vince Springer, USA: Karl Schuetz}
      - number: 1989Wrb62
        gm: Lee Kendter Jr.
        zine: Get Them Dots Now!
        players: {Aus: Alex Sheldon, Eng: Karl Schuetz, Fra: Dave Anderson, Ger: Scott Beckett,
                  Ita: Ken Gestiehr, Rus: Art Shulman, Tur: Marc Peters}
      - number: 1989Xcb47
        gunboat: true
        gm: Lee Kendter Jr.
        zine: Get Them Dots Now!
        nickname: "GTDN #15"
      - number: 1989Yrb32
        gm: Douglas Kent
        zine: Maniac's Paradise
        nickname: In Control
      - number: 1989Zrx02
        gm: Glenn Overby
        zine: Mondoj
        players: {Ita: Marion Bates, Tur: Jim Bragg}
      - number: 1989AArb32-AGrb32
        gm: Melinda Holley
        zine: Starwood
      - number: 1989AHrb32
        gm: Raymond Seltzer
        zine: Protocol
      - number: 1989AIrb32
        gm: Melinda Holley
        zine: Rebel
        nickname: Shadow
      - number: 1989AJrb32
        gm: Douglas Kent
        zine: Maniac's Paradise
      - number: 1989AKrb32
        gm: Douglas Kent
        zine: Maniac's Paradise
      - number: 1989ALrx02
        gm: Doug Acheson
        zine: Clandestine Activities
        players: {Eng: Cal White, Ita: Randolph Smyth}
      - number: 1989AMrx02
        gm: Doug Acheson
        zine: Clandestine Activities
        players: {Fra: Mark Hunt, Tur: Chris Geggus}
      - number: 1989ANrx02
        gm: Doug Acheson
        zine: Clandestine Activities
        players: {Ger: Mark Nelson, Tur: Dave Anderson}
      - number: 1989AOrx02
        gm: Doug Acheson
        zine: Clandestine Activities
        players: {Ger: Randy Grigsby, Ita: Bruce McIntyre}
      - number: 1989APrb32-AVrb32
        gm: Melinda Holley
        zine: Starwood
      - number: 1989AWrb32
        gm: Jason Bergmann
        zine: Entropy
        nickname: Phenylalanine
      - number: 1989AXrb32
        gm: Lewis Carter
        zine: Electronic Protocol
      - number: 1989AYts19
        gm: Jason Bergmann
        zine: Down At The Mouth
        players: {Dwarves: Tom Nash, Elves: Brian Hogan, Gandalf: Dave Anderson,
                  Gondor: Tim Stark, Mordor: Dwayne Douglas, Rohan: Cathy Ozog,
                  Saruman: Craig Mills, Umbar: Tim Moore}

  - title: Final stats
    finishes:
      - result: {draw: [France, Germany]}
        waive: [rated-in-part]  # The report does not say why three players left.
        positions:
          Austria: {players: Brad Wilson, centres: 4 3 3 4 4 1 0 0}
          England: {players: Pierre Touchette (left F1903); Dave Rice, centres: 4 3 2 1 1 1 0 0}
          France: {players: Paul Watson, centres: 6 6 6 8 8 10 10 10}
          Germany: {players: Gordon Clarry (left W1906); Dave Anderson, centres: 5 6 6 7 7 7 10 11}
          Italy: {players: James Kramer (left S1901); Doug Acheson, centres: 3 5 5 2 2 1 0 0}
          Russia: {players: Cathy Ozog, centres: 5 5 5 5 5 4 4 3}
          Turkey: {players: Melinda Holley, centres: 4 6 7 7 7 10 10 10}

      - number: 1986Pgh
        variant: Colonia VI
        gunboat: true
        nickname: "THO #6 Klinger"
        gm: Fred Hyatt
        result: {concession: Ottoman}
        vote: 103 yes, 32 no
        positions:
          Austria:
            players: Lee Kendter Sr.
            centres: 8 12 13 14 13 11 12 11 10 11 13 12 11 7
          China:
            players: David Rice (dropped F1757); Gene Prosnitz (dropped F1759)
            centres: 7 10 11 11 12 12 7 7 3 1 1 1 0 0
          England:
            players: Karl Schuetz
            centres: 10 15 19 20 19 22 26 25 26 24 18 18 19 16
          France:
            players: Doug Acheson
            centres: 8 12 16 12 13 14 15 18 21 21 21 17 13 13
          Netherlands:
            players: Ted Reiner (dropped F1754); Geoffrey Richard
            centres: 10 10 12 13 15 13 13 14 12 12 11 13 15 16
          Ottoman:
            players: Lee Kendter Jr.
            centres: 9 10 12 14 15 19 20 21 22 25 29 33 36 43
          Portugal:
            players: Phil Cooper (resigned S1752); John Crosby (dropped F1756); Stan Johnson
            centres: 9 15 16 18 15 12 11 11 12 12 13 14 15 16
          Russia:
            players: David McCrumb
            centres: 12 15 13 14 15 17 17 17 20 22 22 23 24 24
          Spain:
            players: Robert Stimmel
            centres: 9 13 15 14 15 14 14 11 9 7 7 4 2 0

      - result: {draw: [England, Turkey]}
        ended: S1907
        vote: 3 yes, 2 NVR
        positions:
          Austria: {players: Hugh Polley, centres: 4 4 2 0}
          England: {players: Dave Anderson, centres: 4 6 7 8 11 10}
          France: {players: Fred Davis, centres: 5 6 6 6 6 7}
          Germany: {players: Rob Lowes, centres: 4 1 0}
          Italy: {players: Melinda Holley, centres: 4 4 5 6 5 2}
          Russia: {players: Doug Acheson, centres: 7 7 6 5 2 1}
          Turkey: {players: David Rice, centres: 5 6 8 9 10 14}

      - result: {win: Matzuva}
        # The report gives surnames alone, and no reasons for leaving. We do not guess at either.
        waive: [near-name, rated-in-part]
        positions:
          Filmeria: {players: Stewart, centres: 2 0}
          Lon 7: {players: Clarry (left F1904); Hickey, centres: 4 4 4 2 1}
          Brown Anarchists: {players: Brown, centres: 3 5 6 8 9}
          Aiken Drum: {players: Kralt (left W1902); Rice (left F1903); Stark, centres: 6 8 7 5 2}
          Matzuva: {players: Grigsby, centres: 6 9 13 16 19}
          Alpha Complex: {players: Palter (left W1902); Gautron, centres: 5 4 4 3 3}
          House of Habsburg: {players: B. Wilson, centres: 4 3 0}

      - number: 1988Wgh
        variant: Colonia VI
        nickname: "THO #22 Oregon"
        gm: Fred Hyatt
        result: {draw: [Netherlands, Ottoman, Russia]}
        vote: 120 yes, 15 no
        positions:
          Austria: {players: Doug Acheson, centres: 10 12 12 12 11}
          China: {players: Robert Acheson, centres: 7 8 7 5 3}
          England: {players: Eric Schuetz, centres: 10 15 21 23 17}
          France: {players: Bernie Oaklyn (resigned W1752); John Bauland, centres: 8 9 8 6 3}
          Netherlands: {players: Gene Prosnitz, centres: 10 13 21 21 27}
          Ottoman: {players: Lee Kendter Jr., centres: 10 13 16 21 27}
          Portugal: {players: Stan Johnson, centres: 8 13 15 14 15}
          Russia: {players: David Lang, centres: 12 15 20 23 27}
          Spain: {players: Rory Noble (dropped W1753); Jack McHugh, centres: 7 10 9 8 5}

      - variant: SkinnyDip
        waive: [variant-unknown]  # Its designator is not on record.
        gm: David Hood
        zine: Carolina Command & Commentary
        ended: S1904
        result: {draw: [Italy, Russia]}
        positions:
          Austria: {players: Adam Meldrom, centres: 3 2 1}
          England: {players: John Crosby, centres: 3 3 4}
          France: {players: Brad Wilson, centres: 3 1 0}
          Germany: {players: Bill Hunter, centres: 3 1 1}
          Italy: {players: Marc Peters, centres: 4 7 9}
          Russia: {players: Tom Johnston, centres: 4 6 7}
          Turkey: {players: Dave McCrumb, centres: 3 4 2}

      - number: 1988HKrb32
        nickname: PAC-MAN
        gm: Andy Lischett
        zine: Cheesecake and Strawberries
        ended: S1910
        result: {draw: [England, France, Germany]}
        waive: [rated-in-part]
        positions:
          Austria: {players: Tom Swider (dropped F1905), centres: 4 5 6 6 3 2 0}
          England: {players: Al Tomaszewski, centres: 4 4 4 5 5 5 5 7 6}
          France: {players: Spike van Robart (left F1901); Ray Scott, centres: 6 6 7 5 4 4 4 4 5}
          Germany: {players: Bob Gossage, centres: 5 6 5 6 6 6 5 7 10}
          Italy: {players: Dan Huffman (dropped S1908), centres: 4 4 4 4 6 6 6 3 2}
          Russia: {players: John Hoffmann (dropped F1908), centres: 5 5 4 5 5 6 8 7 5}
          Turkey: {players: Eric Walton (dropped F1908), centres: 5 4 4 3 5 5 6 6 6}

  - title: Colonia VI rankings
    reprint: colonia

  - title: Gunboat Colonia VI rankings
    ratings: gunboat-colonia
    show: [players, positions]
  - text: Gunboat games are ranked apart from regular ones. So far there is one, 1986Pgh.
