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

// Whether an access's next range lies in the page that it used last.
ALWAYS_INLINE bool is_in_page(const Leg *leg) {
    return leg->line.first - leg->page.address < leg->page.starts;
}

// Then this returns its lowest byte, and moves it on a trip.
ALWAYS_INLINE void *take_block(Leg *leg) {
    uint8_t *block = leg->page.bytes + (leg->line.first - leg->page.address);
    leg->line.first += leg->line.step;
    return block;
}

ALWAYS_INLINE int64_t stride_of(const Core *core, const Leg *leg) {
    return (int64_t)core->dlxv.scalars[leg->operation.b];
}

// How far element 0 lies above the lowest byte.
ALWAYS_INLINE size_t lead_of(const Core *core, const Leg *leg) {
    return stride_of(core, leg) < 0 ? leg->bytes - leg->operation.item_size : 0;
}

// An access that is not strided has R0 for its stride.
static Leg *move_by_row(Node *node, Leg *leg) {
    leg->operation.a = REGISTER_R0;
    leg->operation.constant = leg->line.first + lead_of(&node->core, leg);
    leg->line.first += leg->line.step;
    if (leg->outcome == OUTCOME_VECTOR_LOADED)
        dlxv_bring_home(&node->core, leg->operation.d);
    return dlxv_row_leg(leg->operation.opcode)(node, leg);
}

// Both pages have been touched, so this cannot fail.
static Leg *move_across_pages(Node *node, Leg *leg) {
    Memory *memory = &node->core.memory;
    uint64_t **elements = &node->core.dlxv.vectors[leg->operation.d];
    if (leg->run == quick_store)
        memory_write(memory, leg->line.first, *elements, leg->bytes);
    else
        memory_read(memory, leg->line.first, *elements = leg->place, leg->bytes);
    leg->line.first += leg->line.step;
    return leg_go_on(node, leg);
}

__attribute__((noinline)) static Leg *turn_page(Node *node, Leg *leg) {
    const Memory *memory = &node->core.memory;
    uint64_t address = leg->line.first;
    leg->page.bytes = memory_page(memory, address);
    leg->page.address = address - address % PAGE_BYTES;
    leg->page.starts = leg->page.bytes ? PAGE_BYTES - leg->bytes + 1 : 0;
    if (is_in_page(leg))
        return leg->run(node, leg);
    bool is_block = leg->run == quick_point || leg->run == quick_load || leg->run == quick_store;
    if (is_block && leg->page.bytes && memory_page(memory, address + leg->bytes - 1))
        return move_across_pages(node, leg);
    return move_by_row(node, leg);
}

ALWAYS_INLINE const SizedMovers *movers_of(const Core *core, const Leg *leg) {
    return sized_movers(core->movers, type_size(leg->operation.type));
}

#define QUICK_ACCESS(name, ...)                                                                    \
    Leg *name(Node *node, Leg *leg) {                                                              \
        if (UNLIKELY(!is_in_page(leg)))                                                            \
            return turn_page(node, leg);                                                           \
        Core *core = &node->core;                                                                  \
        uint64_t **elements = &core->dlxv.vectors[leg->operation.d];                               \
        void *block = take_block(leg);                                                             \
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
    if (UNLIKELY(!is_in_page(leg + 1)))
        return quick_map(node, leg);
    map_to(&node->core, leg, take_block(leg + 1));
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
