date: 1988-12
scan: 1.pdf
