// The same loop as daxpy.s, for the host. Usage: daxpy_native ROUNDS
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 4096 };

static alignas(64) double xs[N];
static alignas(64) double ys[N];

__attribute__((noinline)) static void daxpy(double a, const double *restrict x,
                                            double *restrict y) {
    for (int i = 0; i < N; i++)
        y[i] = a * x[i] + y[i];
}

int main(int count, char **arguments) {
    // Read at run time, so that the compiler cannot fold it into the loop.
    volatile double a = 0.5;
    for (int i = 0; i < N; i++)
        xs[i] = 2;
    for (long rounds = count > 1 ? strtol(arguments[1], NULL, 10) : 1; rounds > 0; rounds--)
        daxpy(a, xs, ys);
    printf("%.0f\n", ys[N - 1]);
    return 0;
}
