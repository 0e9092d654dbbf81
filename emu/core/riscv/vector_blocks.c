#include "emu/core/riscv/vector_blocks.h"

typedef enum { FOR_RESULT, FOR_A, FOR_B } Room;

// For the largest group, and a block more.
static uint8_t *room(const Core *core, Room which) {
    return (uint8_t *)riscv_scratch(core, SCRATCH_WORK) + (size_t)which * 16 * core->riscv.vlenb;
}

ALWAYS_INLINE size_t size_of(const RvOperands *operands) {
    return (size_t)operands->length * (operands->sew / 8);
}

ALWAYS_INLINE void run_blocks(uint8_t *d, const RvOperands *operands, RvBlockLoop *loop) {
    static const uint64_t ones[] = {0x0101010101010101, 0x0001000100010001, 0x0000000100000001, 1};
    uint64_t repeated[VECTOR_BLOCK_BYTES / 8];
    for (size_t i = 0; i < COUNT_OF(repeated); i++)
        repeated[i] =
            (operands->scalar & mask_first(operands->sew)) * ones[__builtin_ctz(operands->sew / 8)];
    loop(d, operands->vs2, operands->vs1 ? operands->vs1 : (const uint8_t *)repeated,
         operands->vs1 ? VECTOR_BLOCK_BYTES : 0, size_of(operands), operands->sew);
}

ALWAYS_INLINE void copy_active(RvOperands operands, const uint8_t *from, unsigned bits) {
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS)
        for (uint64_t left = riscv_active_bits(&operands, first); left; left &= left - 1) {
            size_t i = first + (size_t)__builtin_ctzll(left);
            riscv_put(operands.vd, bits, i, riscv_get(from, bits, i));
        }
}

static void write_active(const RvOperands *operands, const uint8_t *results) {
    if (riscv_is_dense(operands))
        memcpy(operands->vd, results, size_of(operands));
    else if (operands->sew == 8)
        copy_active(*operands, results, 8);
    else if (operands->sew == 16)
        copy_active(*operands, results, 16);
    else if (operands->sew == 32)
        copy_active(*operands, results, 32);
    else
        copy_active(*operands, results, 64);
}

static uint8_t *compute_aside(const Core *core, const Operation *operation,
                              const RvOperands *operands, RvBlockLoop *loop) {
    uint8_t *results = room(core, FOR_RESULT);
    if (register_is_v(operation->c))
        memcpy(results, operands->vd, size_of(operands));
    run_blocks(results, operands, loop);
    return results;
}

Outcome riscv_compute_blocks(Core *core, const Operation *operation, RvBlockLoop *loop) {
    RvOperands operands = riscv_begin(core, operation);
    if (riscv_is_dense(&operands) && size_of(&operands) % VECTOR_BLOCK_BYTES == 0)
        run_blocks(operands.vd, &operands, loop);
    else
        write_active(&operands, compute_aside(core, operation, &operands, loop));
    return riscv_end(core, operation, operands.length);
}

Outcome riscv_compare_blocks(Core *core, const Operation *operation, RvBlockLoop *loop) {
    RvOperands operands = riscv_begin(core, operation);
    const uint8_t *results = compute_aside(core, operation, &operands, loop);
    size_t size = operands.sew / 8;
    for (uint32_t first = 0; first < operands.length; first += MASK_WORD_BITS) {
        uint64_t word = 0;
        for (uint32_t i = at_most(operands.length - first, MASK_WORD_BITS); i--;)
            word = word * 2 + results[(first + i) * size];
        mask_merge(&riscv_bits_of(operands.vd)[first / MASK_WORD_BITS], word,
                   riscv_active_bits(&operands, first));
    }
    return riscv_end(core, operation, operands.length);
}

// `sign` is the top bit of an element of `from`, to extend it, or 0.
ALWAYS_INLINE void convert(uint8_t *to, unsigned to_bits, const uint8_t *from, unsigned from_bits,
                           uint64_t sign, size_t count) {
    size_t block = VECTOR_BLOCK_BYTES * 8 / (to_bits > from_bits ? to_bits : from_bits);
    for (size_t first = 0; first < count; first += block) {
        INDEPENDENT for (size_t i = 0; i < block; i++) riscv_put(
            to, to_bits, first + i, (riscv_get(from, from_bits, first + i) ^ sign) - sign);
    }
}

// To `width` bits from half as many.
static const uint8_t *widen(uint8_t *to, const uint8_t *from, unsigned width, bool is_signed,
                            size_t count) {
    uint64_t sign = (uint64_t)is_signed << (width / 2 - 1);
    if (width == 16)
        convert(to, 16, from, 8, sign, count);
    else if (width == 32)
        convert(to, 32, from, 16, sign, count);
    else
        convert(to, 64, from, 32, sign, count);
    return to;
}

// To `width` bits from twice as many.
static const uint8_t *narrow(uint8_t *to, const uint8_t *from, unsigned width, size_t count) {
    if (width == 8)
        convert(to, 8, from, 16, 0, count);
    else if (width == 16)
        convert(to, 16, from, 32, 0, count);
    else
        convert(to, 32, from, 64, 0, count);
    return to;
}

Outcome riscv_compute_wide(Core *core, const Operation *operation, RvBlockLoop *loop,
                           unsigned traits) {
    RvOperands given = riscv_begin(core, operation);
    RvOperands wide = given;
    wide.sew *= 2;
    if (!(traits & A_IS_WIDE))
        wide.vs2 = widen(room(core, FOR_A), given.vs2, wide.sew, traits & A_IS_SIGNED, wide.length);
    if (given.vs1)
        wide.vs1 = widen(room(core, FOR_B), given.vs1, wide.sew, traits & B_IS_SIGNED, wide.length);
    wide.scalar = traits & B_IS_SIGNED ? (uint64_t)riscv_signed(given.scalar, given.sew)
                                       : given.scalar & mask_first(given.sew);
    const uint8_t *results = compute_aside(core, operation, &wide, loop);
    if (traits & D_IS_NARROW)
        write_active(&given, narrow(room(core, FOR_A), results, given.sew, given.length));
    else
        write_active(&wide, results);
    return riscv_end(core, operation, given.length);
}

static Outcome extend(Core *core, const Operation *operation, unsigned factor, bool is_signed) {
    RvOperands operands = riscv_begin(core, operation);
    const uint8_t *elements = operands.vs2;
    for (Room next = FOR_A; factor /= 2; next = next == FOR_A ? FOR_B : FOR_A)
        elements =
            widen(room(core, next), elements, operands.sew / factor, is_signed, operands.length);
    write_active(&operands, elements);
    return riscv_end(core, operation, operands.length);
}

RV_FUNCTION(vzext_vf2, extend(core, operation, 2, false))
RV_FUNCTION(vzext_vf4, extend(core, operation, 4, false))
RV_FUNCTION(vzext_vf8, extend(core, operation, 8, false))
RV_FUNCTION(vsext_vf2, extend(core, operation, 2, true))
RV_FUNCTION(vsext_vf4, extend(core, operation, 4, true))
RV_FUNCTION(vsext_vf8, extend(core, operation, 8, true))

Outcome riscv_merge_blocks(Core *core, const Operation *operation, RvBlockLoop *loop) {
    RvOperands operands = riscv_begin(core, operation);
    const uint8_t *chosen = compute_aside(core, operation, &operands, loop);
    size_t skipped = (size_t)operands.start * (operands.sew / 8);
    if (operands.start < operands.length)
        memmove(operands.vd + skipped, operands.vs2 + skipped, size_of(&operands) - skipped);
    write_active(&operands, chosen);
    return riscv_end(core, operation, operands.length);
}
