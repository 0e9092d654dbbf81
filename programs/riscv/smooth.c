// smooth.s is this file after
//   clang-19 --target=riscv64-linux-gnu -march=rv64gcv -O2 -fno-addrsig -fno-ident -S smooth.c
void smooth(long n, const float *restrict x, float *restrict y);

void smooth(long n, const float *restrict x, float *restrict y) {
    for (long i = 0; i < n; i++)
        y[i] = (x[i] + x[i + 1] + x[i + 2]) * 0.25F;
}
