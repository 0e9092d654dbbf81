format: 1
name: strip-mining
reference: solution.s
starter: starter.s
handout: handout.md
file: strip-mining.s
seed: 1
data:
  A: {type: double, random: [1, 4], length: 1}
  X: {type: double, length: N, random: [-100, 100]}
  Y: {type: double, length: N, random: [-100, 100]}
outputs: [Y]
tests:
  - {name: one strip, define: {N: 64}, points: 2}
  - {name: remainder, define: {N: 200}, points: 2}
  - {name: other MVL, define: {N: 75}, set: {mvl: 16}, points: 2, hidden: true}
  - {name: fast, define: {N: 1000}, points: 4, max_cycle_ratio: 1.1, zero_cycle_ratio: 2}
