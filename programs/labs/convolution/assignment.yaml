format: 1
name: convolution
reference: solution.s
starter: starter.s
handout: handout.md
file: convolution.s
seed: 6
data:
  IMAGE: {type: double, length: C * H * W, random: [0, 1]}
  WEIGHTS: {type: double, length: K * C * 9, random: [-1, 1]}
  BIAS: {type: double, length: K, random: [-1, 1]}
  OUT: {type: double, length: K * H * W}
outputs: [OUT]
require: [CONV2D]
tests:
  - {name: one filter, define: {C: 1, H: 4, W: 4, K: 1}, points: 3}
  - {name: not square, define: {C: 2, H: 5, W: 9, K: 3}, points: 3, hidden: true}
  - {name: fast, define: {C: 3, H: 12, W: 12, K: 8}, points: 4, max_cycle_ratio: 1.1}
