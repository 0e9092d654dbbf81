format: 1
name: masks
reference: solution.s
starter: starter.s
handout: handout.md
file: masks.s
seed: 3
define: {M: 50}
data:
  X: {type: double, length: N, random: [-10, 10]}
  K: {type: int64, length: N, random: [0, M - 1]}
  TABLE: {type: double, length: M, random: [1, 5]}
  Y: {type: double, length: N}
outputs: [Y]
require: [LVI]
tests:
  - {name: one strip, define: {N: 64}, points: 3}
  - {name: several strips, define: {N: 150}, points: 3}
  - {name: large table, define: {N: 333, M: 1000}, points: 2, hidden: true}
  - {name: fast, define: {N: 512}, points: 2, max_cycle_ratio: 1.25}
