// The seven one-dimensional systolic designs, simulated register by register.
#pragma once

#include <stddef.h>
#include <stdint.h>

// w_j * x_(i+j-1), added towards y_i. Everything counts from 1.
typedef struct {
    uint32_t beat, cell, y, w, x;
} Product;

// Hears each product, by beat and then by cell.
typedef void (*ProductObserver)(void *context, const Product *product);

// Computes y[0] to y[inputs - weights] on `design` (conv_settings.h), adding in the array's own
// order, and returns the beats that it took. 1 <= weights <= inputs, `y` overlaps neither source,
// and `observer` may be NULL.
uint32_t line_convolve(int design, const double *x, uint32_t inputs, const double *w,
                       uint32_t weights, double *y, ProductObserver observer, void *context);
