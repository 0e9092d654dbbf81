// Copies a machine between two ticks, or frees it. Both go through the one list of what it holds
// (isa/support/holder.h). Whatever a run never changes belongs to the first machine, and is shared.
#include "emu/machine/focus.h"
#include "emu/machine/recall/memo.h"
#include "emu/machine/state.h"

// A copy can learn its trips anew.
static void hold_timing(Machine *machine, Timing *timing, Memo **memo, Holder *holder) {
    timing->settings = &machine->settings;
    if (holder->frees)
        memo_destroy(*memo);
    *memo = NULL;
    timing_hold(timing, holder);
}

static void hold_node(Machine *machine, Node *node, bool has_memory, Holder *holder) {
    node->options = &machine->options;
    if (!has_memory) {
        node->core.memory = (Memory){0};
        node->core.output = (Buffer){0};
        node->shadow.memory = (MemoryShadow){0};
    }
    hold_items(holder, node->travelling, image_longest_vector(machine->image, node->core.mvl));
    shadow_hold(&node->shadow, &machine->sanitizer, holder);
    core_hold(&node->core, holder);
    hold_timing(machine, &node->timing, &node->memo, holder);
    if (hold_items(holder, node->focus, 1))
        hold_timing(machine, &node->focus->other_timing, &node->focus->other_memo, holder);
}

static void hold_machine(Machine *machine, Holder *holder) {
    sanitizer_hold(&machine->sanitizer, &machine->result.diagnostics, holder);
    hold_array(holder, &machine->turns);
    hold_buffer(holder, &machine->output);
    hold_buffer(holder, &machine->error_output);
    hold_items(holder, machine->node_results, machine->node_count);
    hold_items(holder, machine->nodes, machine->node_count);
    hold_items(holder, machine->stations, machine->node_count);
    for (uint32_t id = 0; id < machine->node_count; id++) {
        Station *station = &machine->stations[id];
        bool is_lent = machine_storage_thread(machine, id).is_handler;
        hold_node(machine, &machine->nodes[id], !is_lent, holder);
        if (hold_items(holder, station->handler, 1))
            hold_node(machine, station->handler, is_lent, holder);
        hold_array(holder, &station->mailbox);
    }
}

// Letters point to each other, and the mailboxes and the network point to them.
static void copy_letters(Machine *copy, Copier *copier) {
    for (const Letter *letter = copy->post.newest; letter; letter = letter->older) {
        size_t size = sizeof *letter + letter->count * sizeof(uint64_t);
        copier_note(copier, letter, copy_block(copier, letter, 1, size), size);
    }
    repoint(copier, copy->post.newest);
    repoint(copier, copy->running.letter);
    for (Letter *letter = copy->post.newest; letter; letter = letter->older) {
        repoint(copier, letter->next);
        repoint(copier, letter->older);
        repoint(copier, letter->newer);
    }
    for (uint32_t id = 0; id < copy->node_count; id++)
        array_each (queue, &copy->stations[id].mailbox) {
            repoint(copier, queue->first);
            repoint(copier, queue->last);
        }
}

Machine *machine_copy(const Machine *machine, size_t *bytes) {
    Holder holder = {0};
    Machine *copy = copy_block(&holder.copier, machine, 1, sizeof *machine);
    copy->is_copy = true;
    hold_machine(copy, &holder);
    copy_letters(copy, &holder.copier);
    if (machine->running.node)
        copy->running.node = machine_thread(copy, thread_of(machine, machine->running.node));
    if (machine->network) {
        copy->network = network_copy(machine->network, &holder);
        copy->result.network = network_totals(copy->network);
    }
    copy->result.output = &copy->output;
    copy->result.error_output = &copy->error_output;
    copy->result.nodes = copy->node_results;
    copy->result.diagnostics = (Diagnostics){0};
    diagnostics_adopt(&copy->result.diagnostics, &machine->result.diagnostics);
    if (bytes)
        *bytes = holder.copier.bytes;
    holder_finish(&holder);
    return copy;
}

void machine_destroy(Machine *machine) {
    Holder holder = {.frees = true};
    hold_machine(machine, &holder);
    holder_finish(&holder);
    while (machine->post.newest)
        letter_destroy(&machine->post, machine->post.newest);
    if (machine->network)
        network_destroy(machine->network);
    diagnostics_free(&machine->result.diagnostics);
    if (!machine->is_copy) {
        topology_free(&machine->topology);
        plan_destroy(machine->sanitizer.plan);
        free(machine->steps);
        free(machine->handlers);
    }
    free(machine);
}
