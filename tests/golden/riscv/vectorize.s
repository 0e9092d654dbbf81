; $ echo 'float x[100], y[100]; int k[100]; for (i = 0; i < 100; i++) if (x[i] > 2) y[k[i]] = a0 - x[i];' | sed 's/float /float a0, /' > l.c; chime vectorize l.c --notation rvv -o l.s > /dev/null; cat l.s
; $ chime run l.s --dump y:8 | tail -n 3
