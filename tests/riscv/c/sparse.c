// Floats through indices: a gather, a scatter, a reversal and a choice.
#include <stdio.h>

enum { COUNT = 500 };

static float values[COUNT], gathered[COUNT], scattered[COUNT];
static int places[COUNT];

__attribute__((noinline)) static void shuffle(int n, float scale) {
    for (int i = 0; i < n; i++)
        gathered[i] = scale * values[places[i]] + values[n - 1 - i];
    for (int i = 0; i < n; i++)
        scattered[places[i]] = gathered[i] > 20 ? gathered[i] / 3 : -gathered[i];
}

int main(int argc, char **argv) {
    (void)argv;
    for (int i = 0; i < COUNT; i++) {
        values[i] = (float)(i % 41) * 0.37F;
        places[i] = i * 173 % COUNT;
    }
    shuffle(COUNT - argc, 1.5F);
    for (int i = 0; i < COUNT; i += 71)
        printf("%.9g\n", (double)scattered[i]);
    return 0;
}
