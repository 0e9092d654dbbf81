#include "emu/timing/schedule.h"

const char *wait_key(Wait wait) {
    static const char *const keys[] = {
#define X(name, key) key,
        WAIT_REASONS(X)
#undef X
    };
    return keys[wait];
}

const char *convoy_break_key(ConvoyBreak reason) {
    static const char *const keys[] = {"none",       "strip",           "no_overlap",     "unit",
                                       "dependence", "source_register", "result_register"};
    return keys[reason];
}

const char *unit_name(unsigned unit) {
    static const char *const shared[] = {"mem", "arith", "net", "conv", "conv2d"};
    return unit < UNIT_MEM ? class_name(unit) : shared[unit - UNIT_MEM];
}
