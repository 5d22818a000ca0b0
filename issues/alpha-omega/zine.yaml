title: Alpha & Omega
style: alpha-omega
editor: Randy Grigsby
masthead: >
  Alpha & Omega is where the Miller Number Custodian, Randy Grigsby, keeps the hobby's record of
  variant Diplomacy games: each one's start, and each one's finish. A number costs nothing.
