#include "emu/machine/focus.h"

#include "isa/support/suggest.h"

bool focus_find(const Image *image, const char *name, uint32_t *entry, Diagnostics *diagnostics) {
    const ImageSymbol *symbol = image_find_symbol(image, name);
    if (symbol && symbol->kind == SYMBOL_CODE && image_code_index(image, symbol->address, entry))
        return true;
    if (symbol)
        return diagnose_error(diagnostics, IN_REQUEST, "'%s' labels data, not a function", name);
    diagnose_error(diagnostics, IN_REQUEST, "the program has no function '%s'", name);
    Suggestion nearest = suggestion_for(name);
    array_each (other, &image->symbols)
        if (other->kind == SYMBOL_CODE)
            suggestion_offer(&nearest, other->name);
    if (suggestion_likely(&nearest))
        diagnose_hint(diagnostics, "did you mean '%s'?", nearest.best);
    else if (image->is_linked)
        diagnose_hint(diagnostics, "a compiler drops a static function that it has inlined, and "
                                   "`strip` drops every name");
    return false;
}

void focus_start(Node *node, uint32_t entry) {
    Focus *focus = node->focus = allocate(1, sizeof *focus);
    focus->entry = entry;
    timing_start(&focus->other_timing, node->core.image, node->timing.settings,
                 node->timing.scalars_folded);
    node->is_left_out = true;
}

static uint64_t stack_of(const Node *node) {
    return core_scalar(&node->core, image_isa(node->core.image)->stack);
}

// A call from deeper within may return to the same place, but with a lower stack.
bool focus_is_due(const Node *node) {
    const Focus *focus = node->focus;
    return node->is_left_out ? node->next == focus->entry
                             : node->next == focus->exit && stack_of(node) >= focus->stack;
}

static Counts less(Counts a, Counts b) {
    return (Counts){a.instructions - b.instructions, a.vector_instructions - b.vector_instructions,
                    a.flops - b.flops, offloaded_sum(a.offloaded, b.offloaded, -1)};
}

static Counts all_counts(const Node *node) {
    return (Counts){node->executed - node->generated, node->vector_instructions, node->core.flops,
                    node->offloaded};
}

Counts node_counts(const Node *node) {
    if (!node->focus)
        return all_counts(node);
    return node->is_left_out ? node->focus->at_exit : less(all_counts(node), node->focus->left_out);
}

static void swap_timings(Node *node) {
    Timing timing = node->timing;
    node->timing = node->focus->other_timing;
    node->focus->other_timing = timing;
    struct Memo *memo = node->memo;
    node->memo = node->focus->other_memo;
    node->focus->other_memo = memo;
}

// Code that was not called has no return address, and counts until the program ends.
static void enter(Node *node) {
    Focus *focus = node->focus;
    const Image *image = node->core.image;
    if (!image_code_index(image, core_scalar(&node->core, image_isa(image)->link), &focus->exit))
        focus->exit = (uint32_t)image->code.count;
    focus->stack = stack_of(node);
    focus->left_out = less(all_counts(node), focus->at_exit);
    focus->calls++;
    timing_branched_back(&node->timing);
    node->begins_call = true;
}

void focus_cross(Node *node) {
    swap_timings(node);
    if (node->is_left_out)
        enter(node);
    else
        node->focus->at_exit = node_counts(node);
    node->is_left_out = !node->is_left_out;
}

Outcome focus_run(Node *node, Step *steps, uint64_t budget) {
    Step *trap = &steps[node->is_left_out ? node->focus->entry : node->focus->exit];
    if (step_index(trap) == node->next)
        return node_run(node, 1);
    if (trap->operation.handler == HANDLER_END)
        return node_run(node, budget);
    Step kept = *trap;
    step_set_handler(trap, HANDLER_YIELD, NULL);
    Outcome outcome = node_run(node, budget);
    *trap = kept;
    return outcome;
}

void focus_finish(Node *node) {
    if (node->is_left_out)
        swap_timings(node);
}
