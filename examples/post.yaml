# An example only: these rates are made up. Copy this file beside desk.yaml, put in your own
# post office's rates, and take out the next line.
example: true

form: booklet  # or self-mailer, or flat
labels: 5160  # or L7160
envelope: {size: 6x9, weight: 8 g, cost: 0.05}

country: USA
postage:  # the whole postage, up to each weight
  home: {1 oz: 0.25, 2 oz: 0.45, 3 oz: 0.65, 4 oz: 0.85}
  Canada, Mexico: {1 oz: 0.30, 2 oz: 0.55, 3 oz: 0.80, 4 oz: 1.05}
  elsewhere: {1/2 oz: 0.45, 1 oz: 0.90, 2 oz: 1.70, 4 oz: 3.30}
