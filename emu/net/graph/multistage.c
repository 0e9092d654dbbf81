#include "emu/net/graph/multistage.h"

static uint32_t shuffle_low_bits(uint32_t line, uint32_t bits) {
    uint32_t mask = (1U << bits) - 1;
    return (line & ~mask) | (line << 1 & mask) | (line & mask) >> (bits - 1);
}

static uint32_t unshuffle_low_bits(uint32_t line, uint32_t bits) {
    uint32_t mask = (1U << bits) - 1;
    return (line & ~mask) | (line & mask) >> 1 | (line & 1) << (bits - 1);
}

uint32_t multistage_across_gap(const Topology *topology, uint32_t gap, uint32_t line) {
    uint32_t stages = topology->stages;
    if (topology->kind == TOPOLOGY_OMEGA)
        return gap < stages ? shuffle_low_bits(line, stages) : line;
    if (gap == 0)
        return line;
    if (topology->kind == TOPOLOGY_BASELINE)
        return unshuffle_low_bits(line, stages - gap + 1);
    // Stage k of a cube pairs the numbers that differ in bit k, by moving that bit to the bottom.
    uint32_t number = unshuffle_low_bits(line, gap);
    return gap < stages ? shuffle_low_bits(number, gap + 1) : number;
}

uint32_t multistage_output_towards(const Topology *topology, uint32_t stage, uint32_t node) {
    return node >> (topology->kind == TOPOLOGY_CUBE ? stage : topology->stages - 1 - stage) & 1;
}
