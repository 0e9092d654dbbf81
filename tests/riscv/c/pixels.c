// Narrow integers: segments of three, widening, saturation and a sum of differences.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { PIXELS = 1001 };

static uint8_t colour[3 * PIXELS], grey[PIXELS];
static int16_t sharp[PIXELS];

int main(void) {
    srand(7);
    for (int i = 0; i < 3 * PIXELS; i++)
        colour[i] = (uint8_t)rand();
    for (size_t i = 0; i < PIXELS; i++)
        grey[i] =
            (uint8_t)((77 * colour[3 * i] + 150 * colour[3 * i + 1] + 29 * colour[3 * i + 2]) >> 8);
    for (int i = 1; i < PIXELS - 1; i++) {
        int value = 3 * grey[i] - grey[i - 1] - grey[i + 1];
        sharp[i] = (int16_t)(value < 0 ? 0 : value > 255 ? 255 : value);
    }
    int difference = 0;
    int brightest = 0;
    for (int i = 0; i < PIXELS; i++) {
        difference += abs(sharp[i] - grey[i]);
        brightest = grey[i] > brightest ? grey[i] : brightest;
    }
    printf("%d %d\n", difference, brightest);
    exit(difference);
}
