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
    return unit == UNIT_MEM ? "mem" : unit == UNIT_ARITH ? "arith" : class_name(unit);
}
