# The matrix unit of Google's first TPU (Jouppi et al., ISCA 2017), as the coprocessor.
format: 1
clock_mhz: 700
conv:
  rows: 256
  cols: 256
  word_bits: 8
  bandwidth: 49 # 34 GB/s is 48.6 bytes a cycle
  pixel_buffer: 25165824 # the unified buffer's 24 MiB
  weight_buffer: 262144 # a FIFO of four tiles
  folds: overlapped
  fetch: tile
  maps: buffer # only weights come from its DRAM
