#include "emu/timing/schedule.h"

static const struct {
    const char *key, *phrase;
} waits[] = {
#define X(name, key, phrase) {key, phrase},
    WAIT_REASONS(X)
#undef X
};

const char *wait_key(Wait wait) {
    return waits[wait].key;
}

const char *wait_phrase(Wait wait) {
    return waits[wait].phrase;
}

const char *convoy_break_key(ConvoyBreak reason) {
    static const char *const keys[] = {"none",       "strip",           "no_overlap",     "unit",
                                       "dependence", "source_register", "result_register"};
    return keys[reason];
}

const char *unit_name(unsigned unit) {
    return unit == UNIT_MEM ? "mem" : class_name(unit);
}
