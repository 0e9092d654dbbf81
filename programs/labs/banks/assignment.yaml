format: 1
name: banks
reference: solution.s
starter: starter.s
handout: handout.md
file: banks.s
seed: 4
set: {banks: 16, bank_busy: 8}
data:
  A: {type: double, length: N * N, random: [-100, 100]}
  B: {type: double, length: N * N}
outputs: [B]
tests:
  - {name: values, define: {N: 7}, points: 3}
  - {name: fast, define: {N: 64}, points: 4, max_cycle_ratio: 1.1, zero_cycle_ratio: 1.8}
  - {name: fast and smaller, define: {N: 32}, points: 3, max_cycle_ratio: 1.1, hidden: true}
