#include "isa/interconnection_step.h"

bool interconnection_is_valid(Interconnection function) {
    for (Interconnection rest = function; rest; rest >>= STEP_BITS)
        if (!kind_of(rest) || kind_of(rest) >= KIND_END || (kind_of(rest) < CUBE && k_of(rest)))
            return false;
    return function && !(function >> (STEP_BITS * MOST_STEPS));
}

bool interconnection_fits(Interconnection function, uint32_t nodes, Buffer *problem) {
    unsigned bits = (unsigned)__builtin_ctz(nodes);
    for (; function; function >>= STEP_BITS) {
        Kind kind = kind_of(function);
        unsigned k = k_of(function);
        bool needs_bits = kind != IDENTITY && kind != PLUS && kind != MINUS && kind != FLIP;
        bool names_a_bit = kind == CUBE || kind == PLUS || kind == MINUS;
        bool k_fits =
            kind < CUBE || (names_a_bit ? 1U << k < nodes : (k || kind == FLIP) && k <= bits);
        if (k_fits && (!needs_bits || nodes == 1U << bits))
            continue;
        interconnection_print(function % (1U << STEP_BITS), problem);
        if (needs_bits && nodes != 1U << bits)
            buffer_printf(problem, " needs a power of two of nodes, not %u", nodes);
        else
            buffer_printf(problem, " does not exist on %u node%s", nodes, nodes == 1 ? "" : "s");
        return false;
    }
    return true;
}

// Rotates the `width` bits from bit `low` up, by one place.
static uint32_t rotate(uint32_t node, unsigned low, unsigned width, bool left) {
    if (!width)
        return node;
    uint32_t mask = (1U << width) - 1;
    uint32_t field = node >> low & mask;
    field = left ? field << 1 | field >> (width - 1) : field >> 1 | field << (width - 1);
    return (node & ~(mask << low)) | (field & mask) << low;
}

static uint32_t swap_ends(uint32_t node, unsigned low, unsigned width) {
    if (width < 2)
        return node;
    unsigned high = low + width - 1;
    uint32_t differ = (node >> low ^ node >> high) & 1;
    return node ^ differ << low ^ differ << high;
}

static uint32_t mirror(uint32_t node, unsigned low, unsigned width) {
    for (; width > 1; low++, width -= 2)
        node = swap_ends(node, low, width);
    return node;
}

static uint32_t apply_step(Interconnection step, uint32_t nodes, uint32_t node, bool forwards) {
    unsigned bits = (unsigned)__builtin_ctz(nodes);
    unsigned k = k_of(step);
    switch (kind_of(step)) {
    case SHUFFLE: return rotate(node, 0, bits, forwards);
    case UNSHUFFLE: return rotate(node, 0, bits, !forwards);
    case BUTTERFLY: return swap_ends(node, 0, bits);
    case SUBBUTTERFLY: return swap_ends(node, 0, k);
    case SUPERBUTTERFLY: return swap_ends(node, bits - k, k);
    case REVERSE: return mirror(node, 0, bits);
    case SUBREVERSE: return mirror(node, 0, k);
    case SUPERREVERSE: return mirror(node, bits - k, k);
    case FLIP: return node ^ ((1U << k) - 1);
    case CUBE: return node ^ 1U << k;
    case SUBSHUFFLE: return rotate(node, 0, k, forwards);
    case SUPERSHUFFLE: return rotate(node, bits - k, k, forwards);
    case PLUS:
    case MINUS:
        return (forwards == (kind_of(step) == PLUS) ? node + (1U << k) : node + nodes - (1U << k)) %
               nodes;
    default: return node;
    }
}

uint32_t interconnection_apply(Interconnection function, uint32_t nodes, uint32_t node) {
    for (; function; function >>= STEP_BITS)
        node = apply_step(function, nodes, node, true);
    return node;
}

uint32_t interconnection_invert(Interconnection function, uint32_t nodes, uint32_t node) {
    for (size_t i = step_count(function); i--;)
        node = apply_step(function >> (i * STEP_BITS), nodes, node, false);
    return node;
}
