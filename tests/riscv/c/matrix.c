// Doubles on the heap: unit and long strides, an ordered sum and square roots.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 23 };

__attribute__((noinline)) static void multiply(int n, const double *a, const double *b,
                                               double *restrict c) {
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[j * n + k];
}

int main(int argc, char **argv) {
    int n = SIDE + argc;
    size_t count = (size_t)n * (size_t)n;
    double *a = malloc(count * sizeof *a);
    double *b = aligned_alloc(64, count * sizeof *b);
    double *c = calloc(count, sizeof *c);
    for (size_t i = 0; i < count; i++) {
        a[i] = (double)(i % 17) / 7 - 1;
        b[i] = 1 / (double)(i + 3);
    }
    multiply(n, a, b, c);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += c[i] * c[i];
    printf("%.17g %a %12.4e %d\n", sqrt(squares), c[5], c[count - 1], !argv[argc]);
    printf("%g %g %g %g %f\n", floor(c[0] * 99), ceil(c[1] * 99), round(c[2] * 99), trunc(-c[3]),
           sqrt(-squares));
    free(a);
    free(b);
    free(c);
    return n;
}
