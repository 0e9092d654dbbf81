// The built-in library, against glibc.
#include <complex.h>
#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(value) printf(" %.13g", (double)(value))

// Volatile, so that the compiler leaves the calls in.
static volatile double reals[] = {0,   -0.0, 1,    -1,     0.5,    2,        -3,        10,
                                  0.3, -7.7, 1e-5, 1e-310, 709.25, INFINITY, -INFINITY, NAN};
static const char *volatile text = " -12 apples, 3 pears";
static jmp_buf start;

static void show_reals(void) {
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++) {
        double x = reals[i];
        SHOW(exp(x)), SHOW(exp2(x)), SHOW(log(x)), SHOW(log2(x)), SHOW(log10(x)), SHOW(tanh(x));
        SHOW(sin(x)), SHOW(cos(x)), SHOW(tan(x)), SHOW(ldexp(x, 1000 - 300 * (int)i));
        printf(" %.5g %.5g %.5g\n", expf((float)x), logf((float)x), cosf((float)x));
        for (size_t j = 0; j < sizeof reals / sizeof *reals; j++)
            printf(" %.11g", fabs(pow(x, reals[j])) * (pow(x, reals[j]) < 0 ? -1 : 1));
    }
}

static void show_products(void) {
    static const int chosen[] = {0, 6, 13, 15};
    for (int i = 0; i < 256; i++) {
        double complex a = __builtin_complex(+reals[chosen[i & 3]], +reals[chosen[i >> 2 & 3]]);
        double complex b = __builtin_complex(+reals[chosen[i >> 4 & 3]], +reals[chosen[i >> 6]]);
        SHOW(creal(a * b)), SHOW(cimagf((float complex)a * (float complex)b));
    }
    SHOW(lround(reals[4])), SHOW(lrintf((float)reals[4]));
}

static int by_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

static void show_sorted(void) {
    int items[37];
    for (int i = 0; i < 37; i++)
        items[i] = i * 53 % 97;
    qsort(items, 37, sizeof *items, by_tens);
    for (int i = 0; i < 37; i++)
        SHOW(items[i]);
    SHOW((int *)bsearch(&items[30], items, 37, sizeof *items, by_tens) - items);
}

static void show_text(void) {
    char copy[32];
    strncpy(copy, text, sizeof copy);
    printf("%s|%s|%s|%d|%zu\n", copy, strstr(text, "pe"), strrchr(text, 'p'), copy[31],
           strnlen(text, 5));
    const char *numbers[] = {text, "0x1Fg", "+017", "-", "0xz", "-99999999999999999999", "9z"};
    for (int i = 0; i < 21; i++) {
        char *end = NULL;
        long number = strtol(numbers[i / 3], &end, (int[]){0, 10, 16}[i % 3]);
        printf("%ld %s\n", number, strdup(end));
    }
    for (int c = -1; c < 256; c++)
        printf("%d%d%d%d%d%d%d%d %d %d,", !isalpha(c), !isalnum(c), !isspace(c), !ispunct(c),
               !isupper(c), !isxdigit(c), !isprint(c), !iscntrl(c), toupper(c), tolower(c));
}

int main(void) {
    if (setjmp(start))
        return 3;
    show_reals();
    show_products();
    show_sorted();
    show_text();
    __int128 wide = (__int128)(long)(reals[9] * 1e17) * 1234567890123;
    long divisor = (long)(reals[7] * 1e14) + 7;
    printf("%ld %ld\n", (long)(wide / divisor), (long)(wide % (divisor + 2)));
    printf("%lu\n", (unsigned long)((unsigned __int128)wide / (unsigned long)divisor));
    longjmp(start, 1);
}
