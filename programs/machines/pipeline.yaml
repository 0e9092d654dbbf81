# The default: an in-order pipeline with flexible chaining, where everything overlaps that can.
format: 1
