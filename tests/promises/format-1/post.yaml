form: booklet
labels: L7160
nudge: {right: 1 mm, down: 0}
country: USA
envelope: {size: c5, weight: 8 g, cost: 0.05}
postage:
  home: {1 oz: 0.25, 2 oz: 0.45}
