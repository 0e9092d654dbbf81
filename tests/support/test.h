// Check tests that register themselves. Each file is a suite.
#pragma once

#include <check.h>

void register_test(const char *file, const TTest *test, int rounds);

// The body runs `rounds` times, with the round's number in `_i`: a table's row, or a seed.
#define TEST_EACH(name, rounds)                                                                    \
    static void name##_body(int _i);                                                               \
    __attribute__((constructor)) static void name##_register(void) {                               \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                        \
        register_test(__FILE__, &test, (int)(rounds));                                             \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) int _i)

#define TEST(name) TEST_EACH(name, 1)
