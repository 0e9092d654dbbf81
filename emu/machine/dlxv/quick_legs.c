#include "emu/machine/dlxv/quick_legs.h"

#include "emu/core/dlxv/execute.h"
#include "emu/machine/dlxv/legs.h"

void dlxv_bring_home(Core *core, Register id) {
    uint64_t *home = dlxv_home(core, id);
    if (core->dlxv.vectors[id] != home)
        core->movers->copy(home, core->dlxv.vectors[id],
                           (size_t)dlxv_length(core) * (core->dlxv.packed_count[id] ? 4 : 8));
    core->dlxv.vectors[id] = home;
}

// Moves an access on to its next trip, and returns its lowest byte. Or does nothing and returns
// NULL, unless its range lies in one page that has been touched.
ALWAYS_INLINE void *take_block(const Core *core, Leg *leg) {
    uint64_t address = leg->line.first;
    uint64_t offset = address % PAGE_BYTES;
    uint8_t *page = memory_page(&core->memory, address);
    if (UNLIKELY(offset + leg->bytes > PAGE_BYTES) || UNLIKELY(!page))
        return NULL;
    leg->line.first = address + leg->line.step;
    return page + offset;
}

ALWAYS_INLINE int64_t stride_of(const Core *core, const Leg *leg) {
    return (int64_t)core->dlxv.scalars[leg->operation.b];
}

// How far element 0 lies above the lowest byte.
ALWAYS_INLINE size_t lead_of(const Core *core, const Leg *leg) {
    return stride_of(core, leg) < 0 ? leg->bytes - leg->operation.item_size : 0;
}

// An access that is not strided has R0 for its stride.
__attribute__((noinline)) static Leg *move_by_row(Node *node, Leg *leg) {
    leg->operation.a = REGISTER_R0;
    leg->operation.constant = leg->line.first + lead_of(&node->core, leg);
    leg->line.first += leg->line.step;
    if (leg->outcome == OUTCOME_VECTOR_LOADED)
        dlxv_bring_home(&node->core, leg->operation.d);
    return dlxv_row_leg(leg->operation.opcode)(node, leg);
}

ALWAYS_INLINE const SizedMovers *movers_of(const Core *core, const Leg *leg) {
    return sized_movers(core->movers, type_size(leg->operation.type));
}

#define QUICK_ACCESS(name, ...)                                                                    \
    Leg *name(Node *node, Leg *leg) {                                                              \
        Core *core = &node->core;                                                                  \
        uint64_t **elements = &core->dlxv.vectors[leg->operation.d];                               \
        void *block = take_block(core, leg);                                                       \
        if (UNLIKELY(!block))                                                                      \
            return move_by_row(node, leg);                                                         \
        __VA_ARGS__;                                                                               \
        return leg_go_on(node, leg);                                                               \
    }
#define FIRST ((uint8_t *)block + lead_of(core, leg))
#define MASK core->dlxv.vectors[REGISTER_VM]

QUICK_ACCESS(quick_point, *elements = block)
QUICK_ACCESS(quick_load, core->movers->copy(*elements = leg->place, block, leg->bytes))
QUICK_ACCESS(quick_store, core->movers->copy(block, *elements, leg->bytes))
QUICK_ACCESS(quick_load_spaced,
             movers_of(core, leg)->load_spaced(*elements = leg->place, FIRST, stride_of(core, leg),
                                               leg->detail))
QUICK_ACCESS(quick_store_spaced,
             movers_of(core, leg)->store_spaced(*elements, FIRST, stride_of(core, leg),
                                                leg->detail))
QUICK_ACCESS(quick_load_masked, movers_of(core, leg)->merge(*elements, block, MASK, leg->detail))
QUICK_ACCESS(quick_store_masked, movers_of(core, leg)->merge(block, *elements, MASK, leg->detail))

ALWAYS_INLINE void map_to(Core *core, const Leg *leg, uint64_t *results) {
    const Operation *operation = &leg->operation;
    const uint64_t *a = core->dlxv.vectors[operation->a];
    const uint64_t *b = core->dlxv.vectors[operation->b];
    core->dlxv.vectors[operation->d] = results;
    core->flops += (uint64_t)operation->counts_flops * leg->detail;
    operation->kernel(results, a, b, leg->detail, operation->shape);
}

Leg *quick_map(Node *node, Leg *leg) {
    map_to(&node->core, leg, leg->place);
    return leg_go_on(node, leg);
}

Leg *quick_map_into(Node *node, Leg *leg) {
    void *block = take_block(&node->core, leg + 1);
    if (UNLIKELY(!block))
        return quick_map(node, leg);
    map_to(&node->core, leg, block);
    return leg_go_on(node, leg + 1);
}

Leg *quick_map_masked(Node *node, Leg *leg) {
    Core *core = &node->core;
    const Operation *operation = &leg->operation;
    if (operation->counts_flops)
        core->flops += mask_count(MASK, leg->detail);
    operation->kernel(core->dlxv.results, core->dlxv.vectors[operation->a],
                      core->dlxv.vectors[operation->b], leg->detail, operation->shape);
    movers_of(core, leg)->merge(leg->place, core->dlxv.results, MASK, leg->detail);
    return leg_go_on(node, leg);
}
