// Integer arithmetic on whole registers. Nothing traps: the manual gives every division a result.
#pragma once

#include "isa/element.h"

__extension__ typedef __int128 RvWide;
__extension__ typedef unsigned __int128 RvUnsignedWide;

// The upper half of a register that holds a float.
#define NAN_BOX 0xffffffff00000000U

#define OPERATION(name, result)                                                                    \
    ALWAYS_INLINE uint64_t rv_##name(uint64_t a, uint64_t b) {                                     \
        (void)b;                                                                                   \
        return (uint64_t)(result);                                                                 \
    }
// clang-format off
OPERATION(add,       a + b)
OPERATION(sub,       a - b)
OPERATION(slt,       (int64_t)a < (int64_t)b)
OPERATION(sltu,      a < b)
OPERATION(sge,       (int64_t)a >= (int64_t)b)
OPERATION(sgeu,      a >= b)
OPERATION(seq,       a == b)
OPERATION(sne,       a != b)
OPERATION(xor,       a ^ b)
OPERATION(or,        a | b)
OPERATION(and,       a & b)
OPERATION(sll,       a << (b & 63))
OPERATION(srl,       a >> (b & 63))
OPERATION(sra,       (int64_t)a >> (b & 63))
OPERATION(addw,      widen32(a + b))
OPERATION(subw,      widen32(a - b))
OPERATION(sllw,      widen32(a << (b & 31)))
OPERATION(srlw,      widen32((uint32_t)a >> (b & 31)))
OPERATION(sraw,      (int64_t)widen32(a) >> (b & 31))
OPERATION(mul,       a * b)
OPERATION(mulw,      widen32(a * b))
OPERATION(mulh,      (RvWide)(int64_t)a * (int64_t)b >> 64)
OPERATION(mulhsu,    (RvWide)(int64_t)a * (RvWide)b >> 64)
OPERATION(mulhu,     (RvUnsignedWide)a * b >> 64)
OPERATION(div,       !b ? UINT64_MAX : b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b))
OPERATION(divu,      b ? a / b : UINT64_MAX)
OPERATION(rem,       !b ? a : b == UINT64_MAX ? 0 : (uint64_t)((int64_t)a % (int64_t)b))
OPERATION(remu,      b ? a % b : a)
OPERATION(divw,      widen32(rv_div(widen32(a), widen32(b))))
OPERATION(divuw,     widen32(rv_divu((uint32_t)a, (uint32_t)b)))
OPERATION(remw,      widen32(rv_rem(widen32(a), widen32(b))))
OPERATION(remuw,     widen32(rv_remu((uint32_t)a, (uint32_t)b)))
OPERATION(min,       rv_slt(a, b) ? a : b)
OPERATION(max,       rv_slt(a, b) ? b : a)
OPERATION(minu,      a < b ? a : b)
OPERATION(maxu,      a < b ? b : a)
OPERATION(unchanged, a)
OPERATION(signed8,   (int8_t)a)
OPERATION(signed16,  (int16_t)a)
OPERATION(signed32,  widen32(a))
OPERATION(boxed,     a | NAN_BOX)
// clang-format on
#undef OPERATION
