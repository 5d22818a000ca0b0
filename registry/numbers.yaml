issued_before: {1989: E}
reserved:
  - {from: 1988HA, to: 1988HZ, note: "the H series, which runs apart from the year's other numbers"}
