"""A GM's typed report. A value is definite only if its layout is recognised as a whole.

    reader      shares out a letter's lines among its games, once `layouts` has found the figures
    finishes    reads one game's `rosters`, `titles`, `outcomes` and `statements`
    positions   joins figures to players, and leaves a gap for what is in doubt
    starts      reads a list of new games

`wording` tells a name from a sentence. The other files read one kind of value each.
"""
