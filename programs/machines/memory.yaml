# A memory-to-memory machine as Chinese courses describe it: vectors of any length stream through
# one multifunction pipeline, which must drain before it switches between add and multiply.
format: 1
chaining: none
units.arith: 1
switch_time: 4
