// axpy.s is this file after
//   clang-19 --target=riscv64-linux-gnu -march=rv64gcv -O2 -fno-addrsig -fno-ident -S axpy.c
void axpy(long n, double a, const double *restrict x, double *restrict y);

void axpy(long n, double a, const double *restrict x, double *restrict y) {
    for (long i = 0; i < n; i++)
        y[i] = a * x[i] + y[i];
}
