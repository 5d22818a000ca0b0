# The last letters of each year that were given before this desk began:
# issued_before: {1989: E}
# Blocks that somebody else gives numbers from:
# reserved: [{from: 1989HA, to: 1989HZ, note: lent to another custodian}]
