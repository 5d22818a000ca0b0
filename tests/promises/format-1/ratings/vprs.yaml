system: vprs
boards: [{name: Top, size: 2}]
active_years: 5
