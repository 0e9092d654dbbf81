// Integer arithmetic, compares and reductions.
#include "emu/core/riscv/vector_blocks.h"

// A block has a fixed size and overlaps nothing, so that it compiles to SIMD code.
ALWAYS_INLINE void blocks_of_width(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step,
                                   size_t size, unsigned bits, RvElementRule *rule) {
    size_t count = VECTOR_BLOCK_BYTES * 8 / bits;
    for (size_t at = 0; at < size; at += VECTOR_BLOCK_BYTES, b += b_step) {
        INDEPENDENT for (size_t i = 0; i < count; i++) {
            RvElement element = {.a = riscv_get(a + at, bits, i),
                                 .b = riscv_get(b, bits, i),
                                 .d = riscv_get(d + at, bits, i),
                                 .a_bits = bits,
                                 .b_bits = bits,
                                 .d_bits = bits};
            riscv_put(d + at, bits, i, rule(&element));
        }
    }
}

ALWAYS_INLINE void blocks(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step,
                          size_t size, unsigned sew, RvElementRule *rule) {
    switch (sew) {
    case 8: blocks_of_width(d, a, b, b_step, size, 8, rule); break;
    case 16: blocks_of_width(d, a, b, b_step, size, 16, rule); break;
    case 32: blocks_of_width(d, a, b, b_step, size, 32, rule); break;
    default: blocks_of_width(d, a, b, b_step, size, 64, rule);
    }
}

// The upper half of a product, whose factors are extended to 64 bits.
static uint64_t upper_half(const RvElement *e, uint64_t a, uint64_t b, RvOperation *of_64_bits) {
    return e->d_bits == 64 ? of_64_bits(a, b) : a * b >> e->d_bits;
}

// What is common has a loop for each width. The rest share one.
#define BLOCKS(name, result)                                                                       \
    RV_RULE(name, result)                                                                          \
    static void name##_blocks(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step,       \
                              size_t size, unsigned sew) {                                         \
        blocks(d, a, b, b_step, size, sew, name##_rule);                                           \
    }
#define COMMON(name, result)                                                                       \
    BLOCKS(name, result) RV_FUNCTION(name, riscv_compute_blocks(core, operation, name##_blocks))
#define COMPARE(name, result)                                                                      \
    BLOCKS(name, result) RV_FUNCTION(name, riscv_compare_blocks(core, operation, name##_blocks))
#define DOUBLED(name, like, traits)                                                                \
    RV_FUNCTION(name, riscv_compute_wide(core, operation, like##_blocks, traits))
#define REDUCTION(name, like) RV_FUNCTION(name, riscv_reduce(core, operation, like##_rule))

#define A (e->a)
#define B (e->b)
#define D (e->d)
#define SIGNED_A riscv_signed(e->a, e->a_bits)
#define SIGNED_B riscv_signed(e->b, e->b_bits)
#define EXTENDED_A ((uint64_t)SIGNED_A)
#define EXTENDED_B ((uint64_t)SIGNED_B)
#define SHIFT (e->b & (e->a_bits - 1))

// clang-format off
COMMON(vadd,   A + B)
COMMON(vsub,   A - B)
COMMON(vrsub,  B - A)
COMMON(vminu,  A < B ? A : B)
COMMON(vmin,   SIGNED_A < SIGNED_B ? A : B)
COMMON(vmaxu,  A > B ? A : B)
COMMON(vmax,   SIGNED_A > SIGNED_B ? A : B)
COMMON(vand,   A & B)
COMMON(vor,    A | B)
COMMON(vxor,   A ^ B)
COMMON(vsll,   A << SHIFT)
COMMON(vsrl,   A >> SHIFT)
COMMON(vsra,   SIGNED_A >> SHIFT)
COMMON(vmv,    B)
COMMON(vmul,   A * B)
COMMON(vmacc,  D + B * A)
COMMON(vmadd,  A + B * D)

RV_FUNCTION(vmerge, riscv_merge_blocks(core, operation, vmv_blocks))

COMPARE(vmseq,  A == B)
COMPARE(vmsne,  A != B)
COMPARE(vmsltu, A < B)
COMPARE(vmslt,  SIGNED_A < SIGNED_B)
COMPARE(vmsleu, A <= B)
COMPARE(vmsle,  SIGNED_A <= SIGNED_B)
COMPARE(vmsgtu, A > B)
COMPARE(vmsgt,  SIGNED_A > SIGNED_B)

RV_EACH(vnmsac,    D - B * A)
RV_EACH(vnmsub,    A - B * D)
RV_EACH(vmulh,     upper_half(e, EXTENDED_A, EXTENDED_B, rv_mulh))
RV_EACH(vmulhu,    upper_half(e, A, B, rv_mulhu))
RV_EACH(vmulhsu,   upper_half(e, EXTENDED_A, B, rv_mulhsu))
RV_EACH(vdivu,     rv_divu(A, B))
RV_EACH(vdiv,      rv_div(EXTENDED_A, EXTENDED_B))
RV_EACH(vremu,     rv_remu(A, B))
RV_EACH(vrem,      rv_rem(EXTENDED_A, EXTENDED_B))
RV_EACH(vadc,      A + B + e->carry)
RV_EACH(vsbc,      A - B - e->carry)
RV_EACH(vmadc,     ((RvUnsignedWide)A + B + e->carry) >> e->a_bits)
RV_EACH(vmsbc,     A < B || (A == B && e->carry))
RV_EACH(vid,       e->index)

DOUBLED(vwaddu,   vadd,  0)
DOUBLED(vwadd,    vadd,  A_IS_SIGNED | B_IS_SIGNED)
DOUBLED(vwaddu_w, vadd,  A_IS_WIDE)
DOUBLED(vwadd_w,  vadd,  A_IS_WIDE | B_IS_SIGNED)
DOUBLED(vwsubu,   vsub,  0)
DOUBLED(vwsub,    vsub,  A_IS_SIGNED | B_IS_SIGNED)
DOUBLED(vwsubu_w, vsub,  A_IS_WIDE)
DOUBLED(vwsub_w,  vsub,  A_IS_WIDE | B_IS_SIGNED)
DOUBLED(vwmulu,   vmul,  0)
DOUBLED(vwmul,    vmul,  A_IS_SIGNED | B_IS_SIGNED)
DOUBLED(vwmulsu,  vmul,  A_IS_SIGNED)
DOUBLED(vwmaccu,  vmacc, 0)
DOUBLED(vwmacc,   vmacc, A_IS_SIGNED | B_IS_SIGNED)
DOUBLED(vwmaccsu, vmacc, B_IS_SIGNED)
DOUBLED(vwmaccus, vmacc, A_IS_SIGNED)
DOUBLED(vnsrl,    vsrl,  A_IS_WIDE | D_IS_NARROW)
DOUBLED(vnsra,    vsra,  A_IS_WIDE | D_IS_NARROW)

RV_RULE(signed_sum, EXTENDED_A + B)
REDUCTION(vredsum,   vadd)
REDUCTION(vredand,   vand)
REDUCTION(vredor,    vor)
REDUCTION(vredxor,   vxor)
REDUCTION(vredminu,  vminu)
REDUCTION(vredmin,   vmin)
REDUCTION(vredmaxu,  vmaxu)
REDUCTION(vredmax,   vmax)
REDUCTION(vwredsumu, vadd)
REDUCTION(vwredsum,  signed_sum)
// clang-format on
