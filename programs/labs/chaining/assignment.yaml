format: 1
name: chaining
reference: solution.s
starter: starter.s
handout: handout.md
file: chaining.s
seed: 2
data:
  X: {type: double, length: N, random: [-10, 10]}
  Y: {type: double, length: N, random: [-10, 10]}
  Z: {type: double, length: N}
outputs: [Z]
tests:
  - {name: values, define: {N: 64}, points: 2}
  - {name: short, define: {N: 23}, points: 1, hidden: true}
  - {name: fast, define: {N: 64}, points: 4, max_cycle_ratio: 1.02, zero_cycle_ratio: 1.3}
questions:
  - name: cycles
    listing: listing.s
    machine: textbook
    vary: {n: 65..400, latency.mul: [5, 6, 7]}
  - name: convoys
    listing: listing.s
    ask: convoys
    machine: textbook
    vary: {chaining: [none, flexible], units.mem: [1, 2]}
  - name: start-up
    listing: listing.s
    ask: t_start
    machine: textbook
    vary: {latency.load: 8..16, latency.add: 4..8}
