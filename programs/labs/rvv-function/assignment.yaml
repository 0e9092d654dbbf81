format: 2
name: rvv-function
reference: solution.s
starter: starter.s
handout: handout.md
file: clip.s
seed: 7
set: {asm.dialect: riscv}
call: clip
arguments: {a0: N, a1: X, a2: Y, fa0: "LIMIT[0]"}
returns: {a0: CLIPPED}
data:
  LIMIT: {type: float, length: 1, random: [10, 40]}
  X: {type: float, length: N, random: [-100, 100]}
  Y: {type: float, length: N}
  CLIPPED: {type: int64, length: 1}
outputs: [Y, CLIPPED]
tests:
  - {name: whole strips, define: {N: 128}, set: {vlen: 256}, points: 2}
  - {name: remainder, define: {N: 103}, set: {vlen: 128}, points: 2}
  - {name: long registers, define: {N: 301}, set: {vlen: 1024}, points: 2, hidden: true}
  - {name: fast, define: {N: 2005}, set: {vlen: 256, dlen: 128}, points: 4, max_cycle_ratio: 1.15, zero_cycle_ratio: 3}
