# NYU's ECE-GY 9413: its own dialect, on four lanes with a queue for each unit and no chaining.
format: 1
asm.dialect: nyu
lanes: 4
latency: {load: 11, store: 11, add: 2, mul: 12, div: 8, shift: 5, logic: 1, compare: 2}
scalar: {load: 1, store: 1}
chaining: none
order: per-unit
queue_depth: 4
banks: 16
bank_busy: 2
