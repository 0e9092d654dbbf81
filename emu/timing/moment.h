// A cycle and the reason for waiting until it, in one number.
//
// The reason sits in the low bits, so the plain maximum of several moments is the latest of them
// together with its reason. On a tie the reason listed first in WAIT_REASONS wins.
#pragma once

#include "emu/timing/schedule.h"

typedef int64_t Moment;

enum { REASON_BITS = 5, ONE_CYCLE = 1 << REASON_BITS, REASON_MASK = ONE_CYCLE - 1 };
_Static_assert(WAIT_ISSUE == 0 && (int)WAIT_COUNT <= ONE_CYCLE, "the reasons must fit their bits");

ALWAYS_INLINE Moment moment(int64_t cycle, Wait wait) {
    return cycle * ONE_CYCLE + (REASON_MASK - (int)wait);
}

ALWAYS_INLINE int64_t cycle_of(Moment time) {
    return time >> REASON_BITS;
}

ALWAYS_INLINE Wait reason_of(Moment time) {
    return (Wait)(~time & REASON_MASK);
}

// The same cycle with the reason WAIT_ISSUE, to which a delay can be added.
ALWAYS_INLINE Moment plain(Moment time) {
    return time | REASON_MASK;
}

// Added to a plain moment, this moves it on by `cycles` and gives it the reason.
ALWAYS_INLINE int64_t delay(int64_t cycles, Wait wait) {
    return cycles * ONE_CYCLE - (int)wait;
}

ALWAYS_INLINE int64_t later(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// `later`, for a time that is seldom the later one. The empty statement keeps this a branch, which
// costs less than a conditional move when it is predicted.
ALWAYS_INLINE Moment seldom_later(Moment start, Moment time) {
    if (UNLIKELY(time > start)) {
        __asm__ volatile("");
        return time;
    }
    return start;
}
