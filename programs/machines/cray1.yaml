# The Cray-1 as Chinese architecture courses teach it, which is simpler than the hardware.
format: 1
clock_mhz: 80
latency: {load: 6, store: 6, add: 6, mul: 7, div: 14, recip: 14, shift: 4, logic: 2, compare: 2}
transfer: 2
writeback: 0
chaining: slot
issue_cycles: 0
unit_held_until: done
register_conflicts: true
scalar_cost: folded
