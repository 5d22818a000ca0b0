date: July 1989
sections:
  - title: Prices
    text: The post is cheap.
