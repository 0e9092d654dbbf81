# The chime approximation: each convoy takes n cycles, and nothing else takes any.
format: 1
base: textbook
latency: {load: 0, store: 0, add: 0, mul: 0, div: 0, recip: 0, shift: 0, logic: 0, compare: 0}
tloop: 0
