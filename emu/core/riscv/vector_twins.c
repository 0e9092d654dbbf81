#include "emu/core/riscv/vector_twins.h"

#include "emu/core/riscv/vector_unit.h"

static uint64_t *real_words(const Core *core, unsigned number) {
    return riscv_bits_of(riscv_vector_at(core, number));
}

static uint64_t *twin_words(const Core *core, const RvTwins *twins, unsigned number) {
    return riscv_bits_of(twins->vectors + (size_t)number * core->riscv.vlenb);
}

static bool may_differ(const Core *core, unsigned number) {
    return core->riscv.agnostic >> number & 1;
}

static void fill_tail(const Core *core, const RvTwins *twins, unsigned number, uint32_t from) {
    const uint64_t *real = real_words(core, number);
    uint64_t *twin = twin_words(core, twins, number);
    uint64_t ones = twins->registers[number].tail.bits == 1 ? 0 : UINT64_MAX;
    uint64_t chosen = ~mask_first(from % MASK_WORD_BITS);
    for (size_t i = from / MASK_WORD_BITS; i < core->mvl; i++, chosen = UINT64_MAX)
        mask_merge(&twin[i], ~real[i] | ones, chosen);
}

static void write_out(const Core *core, RvTwins *twins, unsigned number) {
    RvTwin *twin = &twins->registers[number];
    uint32_t vlen = core->riscv.vlenb * 8;
    if (!may_differ(core, number))
        *twin = (RvTwin){.sure = vlen, .tail_from = vlen, .is_written_out = true};
    const uint64_t *real = real_words(core, number);
    uint64_t *words = twin_words(core, twins, number);
    size_t whole = twin->sure / MASK_WORD_BITS;
    memcpy(words, real, whole * sizeof *words);
    if (twin->sure < vlen)
        mask_merge(&words[whole], real[whole], mask_first(twin->sure % MASK_WORD_BITS));
    if (!twin->is_written_out)
        fill_tail(core, twins, number, twin->sure);
    twin->is_written_out = true;
}

void twins_prepare(Core *core, RvTwins *twins, uint32_t registers) {
    if (!twins->vectors)
        twins->vectors = allocate_aligned(riscv_file_bytes(core), 1);
    for (; registers; registers &= registers - 1) {
        write_out(core, twins, (unsigned)__builtin_ctz(registers));
        core->hidden_work += core->mvl;
    }
}

// In the group that begins at register `first`: the first such bit from `from` on, or else `end`.
static uint32_t differing_bit(const Core *core, const RvTwins *twins, unsigned first, uint32_t from,
                              uint32_t end) {
    const uint64_t *real = real_words(core, first);
    const uint64_t *twin = twin_words(core, twins, first);
    for (; from < end; from += MASK_WORD_BITS - from % MASK_WORD_BITS) {
        size_t i = from / MASK_WORD_BITS;
        uint64_t differs = (real[i] ^ twin[i]) >> from % MASK_WORD_BITS & mask_first(end - from);
        if (differs)
            return from + (uint32_t)__builtin_ctzll(differs);
    }
    return end;
}

// An element that was put together from narrower ones counts only if its lowest differs, since the
// program may well ignore the others, as it does the end of a mask's last byte.
uint32_t twins_find(const Core *core, const RvTwins *twins, RvPart part, uint32_t start,
                    RvCause *cause) {
    uint32_t vlen = core->riscv.vlenb * 8;
    uint32_t end = part.count * part.bits;
    for (uint32_t i = start; i < part.count; i++) {
        if (part.mask && !mask_has(part.mask, i))
            continue;
        uint32_t bit = differing_bit(core, twins, part.first, i * part.bits, end);
        i = bit >> __builtin_ctz(part.bits);
        if (bit == end || (part.mask && !mask_has(part.mask, i)))
            continue;
        const RvTwin *twin = &twins->registers[part.first + bit / vlen];
        RvCause found = bit % vlen < twin->tail_from ? twin->body : twin->tail;
        if (bit % part.bits < found.bits) {
            *cause = found;
            return i;
        }
    }
    return part.count;
}

void twins_compare(Core *core, RvTwins *twins, unsigned number, uint32_t written, RvCause body,
                   const RvCause *tail) {
    RvTwin *twin = &twins->registers[number];
    uint32_t vlen = core->riscv.vlenb * 8;
    if (tail) {
        twin->tail = *tail;
        fill_tail(core, twins, number, written);
    }
    if (tail || written > twin->tail_from)
        twin->tail_from = written;
    twin->sure = differing_bit(core, twins, number, 0, vlen);
    if (twin->sure < written)
        twin->body = body;
    core->riscv.agnostic &= ~(1U << number);
    core->riscv.agnostic |= (uint32_t)(twin->sure < vlen) << number;
}

void twins_copy(Core *core, RvTwins *twins, unsigned to, unsigned from) {
    bool differs = may_differ(core, from);
    core->riscv.agnostic = (core->riscv.agnostic & ~(1U << to)) | (uint32_t)differs << to;
    twins->registers[to] = twins->registers[from];
    if (differs && twins->registers[from].is_written_out)
        memmove(twin_words(core, twins, to), twin_words(core, twins, from), core->riscv.vlenb);
}
