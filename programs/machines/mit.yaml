# Problem sets in the style of MIT 6.823: eight lanes, a queue for each unit, no chaining.
format: 1
mvl: 32
lanes: 8
latency: {load: 4, store: 4, add: 1, mul: 2, div: 8, recip: 8, shift: 1, logic: 1, compare: 1}
transfer: 1
chaining: none
order: per-unit
