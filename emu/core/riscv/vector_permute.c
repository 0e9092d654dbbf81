// Instructions that move elements to other places.
#include "emu/core/riscv/vector_unit.h"

// vd[i] = vs2[i + distance], for the active elements from `first` to before `end`.
static void slide(const RvOperands *operands, uint32_t first, uint32_t end, int64_t distance) {
    size_t size = operands->sew / 8;
    first = first > operands->start ? first : operands->start;
    if (first >= end)
        return;
    const uint8_t *from = operands->vs2 + (size_t)(first + distance) * size;
    if (!operands->mask) {
        memmove(operands->vd + first * size, from, (end - first) * size);
        return;
    }
    for (uint32_t i = first; i < end; i++)
        if (mask_has(operands->mask, i))
            riscv_put(operands->vd, operands->sew, i, riscv_get(from, operands->sew, i - first));
}

static void put_if_active(const RvOperands *operands, uint32_t i, uint64_t value) {
    if (i >= operands->start && i < operands->length && riscv_is_active(operands, i))
        riscv_put(operands->vd, operands->sew, i, value);
}

Outcome riscv_vslideup(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    uint32_t offset = at_most(operands.scalar, operands.length);
    slide(&operands, offset, operands.length, -(int64_t)offset);
    return riscv_end(core, operation, operands.length);
}

Outcome riscv_vslidedown(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    uint32_t offset = at_most(operands.scalar, core->riscv.vlmax);
    uint32_t moved = at_most(core->riscv.vlmax - offset, operands.length);
    slide(&operands, 0, moved, offset);
    for (uint32_t i = moved; i < operands.length; i++)
        put_if_active(&operands, i, 0);
    return riscv_end(core, operation, operands.length);
}

Outcome riscv_vslide1up(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    slide(&operands, 1, operands.length, -1);
    put_if_active(&operands, 0, operands.scalar);
    return riscv_end(core, operation, operands.length);
}

Outcome riscv_vslide1down(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    uint32_t last = operands.length ? operands.length - 1 : 0;
    slide(&operands, 0, last, 1);
    put_if_active(&operands, last, operands.scalar);
    return riscv_end(core, operation, operands.length);
}

RV_FUNCTION(vfslide1up, riscv_vslide1up(core, operation))
RV_FUNCTION(vfslide1down, riscv_vslide1down(core, operation))

static Outcome gather(Core *core, const Operation *operation, unsigned index_bits) {
    RvOperands operands = riscv_begin(core, operation);
    uint32_t vlmax = core->riscv.vlmax;
    core->hidden_work += operands.length;
    for (uint32_t i = operands.start; i < operands.length; i++) {
        uint64_t index = operands.vs1 ? riscv_get(operands.vs1, index_bits, i) : operands.scalar;
        if (riscv_is_active(&operands, i))
            riscv_put(operands.vd, operands.sew, i,
                      index < vlmax ? riscv_get(operands.vs2, operands.sew, (size_t)index) : 0);
    }
    return riscv_end(core, operation, operands.length);
}

RV_FUNCTION(vrgather, gather(core, operation, mode_sew(core->effect.mode)))
RV_FUNCTION(vrgatherei16, gather(core, operation, 16))

Outcome riscv_vcompress(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start)
        return riscv_refuse_vstart(core);
    const uint64_t *chosen = riscv_bits_of(riscv_vector_at(core, operation->b));
    uint32_t packed = 0;
    core->hidden_work += operands.length;
    for (uint32_t i = 0; i < operands.length; i++)
        if (mask_has(chosen, i))
            riscv_put(operands.vd, operands.sew, packed++,
                      riscv_get(operands.vs2, operands.sew, i));
    return riscv_end(core, operation, operands.length);
}

// For a move whose length is not vl.
static Outcome end_move(Core *core, uint32_t length) {
    core->riscv.vstart = 0;
    core->effect.length = length;
    return OUTCOME_VECTOR;
}

Outcome riscv_vmv_to_scalar(Core *core, const Operation *operation) {
    unsigned sew = mode_sew(core->effect.mode);
    uint64_t value = riscv_get(riscv_vector_at(core, operation->a), sew, 0);
    core->riscv.scalars[operation->d] =
        register_is_f(operation->d) ? value | ~mask_first(sew) : (uint64_t)riscv_signed(value, sew);
    return end_move(core, 1);
}

Outcome riscv_vmv_from_scalar(Core *core, const Operation *operation) {
    RvOperands operands = riscv_begin(core, operation);
    if (operands.start < operands.length)
        riscv_put(operands.vd, operands.sew, 0, operands.scalar);
    return end_move(core, 1);
}

Outcome riscv_vmv_whole(Core *core, const Operation *operation) {
    uint32_t size = ((operation->constant >> 15 & 7) + 1) * core->riscv.vlenb;
    uint32_t element_size = mode_sew(core->effect.mode) / 8;
    uint32_t skipped = at_most((uint64_t)core->riscv.vstart * element_size, size);
    memmove(riscv_vector_at(core, operation->d) + skipped,
            riscv_vector_at(core, operation->a) + skipped, size - skipped);
    return end_move(core, size / element_size);
}
