; D = A * (B + C) on the Cray-1, with B and C already in V0 and V1. Run it with `-m cray1`.
; The load and the add run side by side and have equal latencies, so the multiply can chain from
; both: (1+6+1) + (1+7+1) + N - 1 = 80 cycles at N = 64, against 143 without chaining.
V3 ← A
V2 ← V0 + V1
V4 ← V2 × V3
