title: Theme and Variations
style: mondoj  # templates/mondoj, which extends the built-in theme-and-variations
editor: Glenn Overby
masthead: >
  Theme and Variations carries **Mondoj VPRS**, the ratings for postal games of variant
  **Diplomacy**. Glenn Overby brings it out when there is something to report. It costs 50¢ an
  issue, postpaid, and takes no subscriptions.
terms: {price: 0.50}
