# Berkeley's Saturn vector unit at VLEN 256 and DLEN 128. The depths are those of its manual, with
# floating point's for adds and multiplies, and the queues those of its reference configuration.
# The manual gives no time for memory or division, so these keep the default.
format: 1
vlen: 256
dlen: 128
latency: {add: 4, mul: 4, shift: 2, logic: 1, compare: 1}
units: {load: 1, store: 1}
order: per-unit
queue_depth: 3
