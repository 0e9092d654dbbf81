format: 1
name: collective
reference: solution.s
starter: starter.s
handout: handout.md
file: collective.s
seed: 5
define: {N: 32}
data:
  X: {type: double, length: N, random: [-100, 100]}  # each node gets its own values
  Y: {type: double, length: N}
outputs: [Y]
forbid: [ALLREDUCEV, REDUCEV, ALLGATHERV]
tests:
  - {name: four nodes, set: {net.topology: "hypercube:2"}, points: 3}
  - {name: eight nodes, set: {net.topology: "hypercube:3"}, define: {N: 5}, points: 3, hidden: true}
  - {name: fast, set: {net.topology: "hypercube:4"}, points: 4, max_cycle_ratio: 1.2}
