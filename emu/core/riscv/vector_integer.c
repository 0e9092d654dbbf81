// Integer arithmetic, compares and reductions.
#include "emu/core/riscv/vector_unit.h"

// Applies a rule to `size` bytes, rounded up to whole blocks. `b_step` is 0 to repeat one block.
typedef void BlockLoop(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step, size_t size,
                       unsigned sew);

// A block has a fixed size and overlaps nothing, so that it compiles to SIMD code.
ALWAYS_INLINE void blocks_of_width(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step,
                                   size_t size, unsigned bits, RvElementRule *rule) {
    for (size_t at = 0; at < size; at += VECTOR_BLOCK_BYTES, b += b_step) {
        INDEPENDENT for (size_t i = 0; i < VECTOR_BLOCK_BYTES * 8 / bits; i++) {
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

ALWAYS_INLINE void run_blocks(uint8_t *d, const RvOperands *operands, BlockLoop *loop) {
    static const uint64_t ones[] = {0x0101010101010101, 0x0001000100010001, 0x0000000100000001, 1};
    uint64_t repeated[VECTOR_BLOCK_BYTES / 8];
    for (size_t i = 0; i < COUNT_OF(repeated); i++)
        repeated[i] =
            (operands->scalar & mask_first(operands->sew)) * ones[__builtin_ctz(operands->sew / 8)];
    loop(d, operands->vs2, operands->vs1 ? operands->vs1 : (const uint8_t *)repeated,
         operands->vs1 ? VECTOR_BLOCK_BYTES : 0, (size_t)operands->length * (operands->sew / 8),
         operands->sew);
}

static Outcome compute(Core *core, const Operation *operation, RvElementRule *rule,
                       BlockLoop *loop) {
    RvOperands operands = riscv_begin(core, operation);
    if (!riscv_is_dense(&operands))
        return riscv_each_element(core, operation, rule);
    uint8_t *end = operands.vd + (size_t)operands.length * (operands.sew / 8);
    uint8_t after[VECTOR_BLOCK_BYTES];
    memcpy(after, end, sizeof after);
    run_blocks(operands.vd, &operands, loop);
    memcpy(end, after, sizeof after);
    return riscv_end(core, operation, operands.length);
}

static Outcome compare(Core *core, const Operation *operation, BlockLoop *loop) {
    RvOperands operands = riscv_begin(core, operation);
    uint8_t *results = (uint8_t *)riscv_scratch(core, SCRATCH_WORK);
    run_blocks(results, &operands, loop);
    size_t size = operands.sew / 8;
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS) {
        uint32_t left = operands.length - first;
        uint64_t word = 0;
        for (uint32_t i = left < MASK_WORD_BITS ? left : MASK_WORD_BITS; i--;)
            word = word * 2 + results[(first + i) * size];
        mask_merge(&riscv_bits_of(operands.vd)[first / MASK_WORD_BITS], word,
                   riscv_active_bits(&operands, first));
    }
    return riscv_end(core, operation, operands.length);
}

// The upper half of a product, whose factors are extended to 64 bits.
static uint64_t upper_half(const RvElement *e, uint64_t a, uint64_t b, RvOperation *of_64_bits) {
    return e->d_bits == 64 ? of_64_bits(a, b) : a * b >> e->d_bits;
}

// COMMON and COMPARE have loops for each width. The rest share one.
#define BLOCKS(name, result)                                                                       \
    RV_RULE(name, result)                                                                          \
    static void name##_blocks(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step,       \
                              size_t size, unsigned sew) {                                         \
        blocks(d, a, b, b_step, size, sew, name##_rule);                                           \
    }
#define COMMON(name, result)                                                                       \
    BLOCKS(name, result) RV_FUNCTION(name, compute(core, operation, name##_rule, name##_blocks))
#define COMPARE(name, result)                                                                      \
    BLOCKS(name, result) RV_FUNCTION(name, compare(core, operation, name##_blocks))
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
RV_EACH(vmerge,    e->carry ? B : A)
RV_EACH(vid,       e->index)
RV_EACH(vwadd,     EXTENDED_A + EXTENDED_B)
RV_EACH(vwsub,     EXTENDED_A - EXTENDED_B)
RV_EACH(vwmul,     EXTENDED_A * EXTENDED_B)
RV_EACH(vwmulsu,   EXTENDED_A * B)
RV_EACH(vwmacc,    D + EXTENDED_B * EXTENDED_A)
RV_EACH(vwmaccsu,  D + EXTENDED_B * A)
RV_EACH(vwmaccus,  D + B * EXTENDED_A)
RV_EACH(vzext_vf2, A)
RV_EACH(vsext_vf2, EXTENDED_A)

// These differ from another only in their operands' widths.
RV_LIKE(vwaddu,    vadd)
RV_LIKE(vwaddu_w,  vadd)
RV_LIKE(vwadd_w,   vwadd)
RV_LIKE(vwsubu,    vsub)
RV_LIKE(vwsubu_w,  vsub)
RV_LIKE(vwsub_w,   vwsub)
RV_LIKE(vwmulu,    vmul)
RV_LIKE(vwmaccu,   vmacc)
RV_LIKE(vnsrl,     vsrl)
RV_LIKE(vnsra,     vsra)
RV_LIKE(vzext_vf4, vzext_vf2)
RV_LIKE(vzext_vf8, vzext_vf2)
RV_LIKE(vsext_vf4, vsext_vf2)
RV_LIKE(vsext_vf8, vsext_vf2)

REDUCTION(vredsum,   vadd)
REDUCTION(vredand,   vand)
REDUCTION(vredor,    vor)
REDUCTION(vredxor,   vxor)
REDUCTION(vredminu,  vminu)
REDUCTION(vredmin,   vmin)
REDUCTION(vredmaxu,  vmaxu)
REDUCTION(vredmax,   vmax)
REDUCTION(vwredsumu, vadd)
REDUCTION(vwredsum,  vwadd)
// clang-format on
