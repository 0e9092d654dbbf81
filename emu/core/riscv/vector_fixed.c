// Fixed-point arithmetic: the exact result, rounded as vxrm says, and then saturated.
#include "emu/core/riscv/vector.h"

enum { NEAREST_UP, NEAREST_EVEN, DOWN, TO_ODD };

static RvWide shift_rounding(const RvElement *e, RvWide value, unsigned shift) {
    if (!shift)
        return value;
    RvWide kept = value >> shift;
    uint64_t lost = (uint64_t)value & mask_first(shift);
    uint64_t half = 1ULL << (shift - 1);
    switch (e->own->vxrm) {
    case NEAREST_UP: return kept + (lost >= half);
    case NEAREST_EVEN: return kept + (lost > half || (lost == half && kept & 1));
    case TO_ODD: return kept | (lost != 0);
    default: return kept;
    }
}

static RvWide saturate(const RvElement *e, RvWide value, RvWide least, RvWide most) {
    if (value >= least && value <= most)
        return value;
    e->own->vxsat = true;
    return value < least ? least : most;
}

static RvWide as_unsigned(const RvElement *e, RvWide value) {
    return saturate(e, value, 0, mask_first(e->d_bits));
}

static RvWide as_signed(const RvElement *e, RvWide value) {
    RvWide most = mask_first(e->d_bits - 1);
    return saturate(e, value, -most - 1, most);
}

#define A ((RvWide)e->a)
#define B ((RvWide)e->b)
#define SIGNED_A ((RvWide)riscv_signed(e->a, e->a_bits))
#define SIGNED_B ((RvWide)riscv_signed(e->b, e->b_bits))
#define SHIFT ((unsigned)e->b & (e->a_bits - 1))

// clang-format off
RV_EACH(vsaddu,  as_unsigned(e, A + B))
RV_EACH(vsadd,   as_signed(e, SIGNED_A + SIGNED_B))
RV_EACH(vssubu,  as_unsigned(e, A - B))
RV_EACH(vssub,   as_signed(e, SIGNED_A - SIGNED_B))
RV_EACH(vaaddu,  shift_rounding(e, A + B, 1))
RV_EACH(vaadd,   shift_rounding(e, SIGNED_A + SIGNED_B, 1))
RV_EACH(vasubu,  shift_rounding(e, A - B, 1))
RV_EACH(vasub,   shift_rounding(e, SIGNED_A - SIGNED_B, 1))
RV_EACH(vsmul,   as_signed(e, shift_rounding(e, SIGNED_A * SIGNED_B, e->d_bits - 1)))
RV_EACH(vssrl,   shift_rounding(e, A, SHIFT))
RV_EACH(vssra,   shift_rounding(e, SIGNED_A, SHIFT))
RV_EACH(vnclipu, as_unsigned(e, shift_rounding(e, A, SHIFT)))
RV_EACH(vnclip,  as_signed(e, shift_rounding(e, SIGNED_A, SHIFT)))
// clang-format on
