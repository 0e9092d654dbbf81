# long clip(long n, const float *x, float *y, float limit)
#                a0              a1        a2       fa0
        .globl  clip
clip:
        # Your code goes here.
        ret
