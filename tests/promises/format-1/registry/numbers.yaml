issued_before: {1989: A}
reserved: [{from: 1989HA, to: 1989HZ, note: lent}]
