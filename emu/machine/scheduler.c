// Keeps the nodes and the network on one clock.
//
// A node may run ahead of the others, since only messages can affect it, but it stops after each
// send and whenever it must wait. The network is simulated only up to the earliest cycle at which a
// ready node could next send, so every message enters it on time. A waiting node is in no list, and
// costs nothing. With handlers, which share a node's memory, nodes advance one instruction a turn.
#include "emu/machine/focus.h"
#include "emu/machine/state.h"
#include "emu/timing/transfer.h"

#include <inttypes.h>

// The element limit stands for host time. These are worth so many elements each.
enum {
    WORK_PER_INSTRUCTION = 16,
    WORK_PER_BANKED_ELEMENT = 8,
    WORK_PER_TURN = 32,
    EFFORT_BETWEEN_REPORTS = 1 << 20,
    WORK_PER_FLIT_HOP = 16,
    GENERATED_PER_INSTRUCTION = 64,
    FREE_INSTRUCTIONS_PER_CYCLE = 64,
};

static bool comes_before(Turn a, Turn b) {
    return a.cycle != b.cycle ? a.cycle < b.cycle : a.node < b.node;
}

void schedule_node(Machine *machine, uint32_t id, int64_t cycle) {
    Turn turn = {cycle, id};
    machine->stations[id].state = NODE_READY;
    machine->stations[id].last_turn = cycle;
    size_t at = machine->turns.count;
    array_push(&machine->turns, turn);
    Turn *heap = machine->turns.items;
    for (; at && comes_before(turn, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = turn;
}

static uint32_t take_earliest(Machine *machine) {
    Turn *heap = machine->turns.items;
    uint32_t id = heap[0].node;
    size_t count = --machine->turns.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return id;
}

static uint64_t work_of(const Node *node) {
    uint64_t groups = 0;
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        groups += (uint64_t)node->timing.busy_cycles[unit];
    return groups * (uint64_t)node->timing.settings->lanes *
               (node->timing.banks ? WORK_PER_BANKED_ELEMENT : 1) +
           node->vector_instructions * WORK_PER_INSTRUCTION + node->core.hidden_work;
}

// A run's length is not known beforehand, but its limit is.
static void show_progress(Machine *machine) {
    const RunOptions *options = &machine->options;
    uint64_t effort = machine_effort(machine);
    if (effort - machine->progress_shown < EFFORT_BETWEEN_REPORTS)
        return;
    machine->progress_shown = effort;
    uint64_t total = options->max_instructions < SIZE_MAX ? options->max_instructions : SIZE_MAX;
    host_progress(options->host, "steps allowed",
                  (size_t)(machine->instructions < total ? machine->instructions : total),
                  (size_t)total);
}

// How many more instructions the node may run; 0 after stopping the machine.
static uint64_t allowance(Machine *machine, const Node *node) {
    const RunOptions *options = &machine->options;
    uint64_t counted = machine->instructions;
    if (options->interrupt && *options->interrupt) {
        stop_machine(machine, node, STATUS_INTERRUPTED,
                     "interrupted after %" PRIu64 " instructions", counted);
        return 0;
    }
    if (options->shows_progress)
        show_progress(machine);
    const Step *next = &node->steps[node->next];
    uint64_t hops = machine->network ? network_totals(machine->network).flit_hops : 0;
    bool spent = counted >= options->max_instructions && !next->generated;
    if (next->operation.handler != HANDLER_END &&
        (spent || machine->work + hops * WORK_PER_FLIT_HOP >= options->max_elements ||
         machine->generated / GENERATED_PER_INSTRUCTION > options->max_instructions)) {
        stop_machine(machine, node, STATUS_LIMIT,
                     "still running at the limit, after %" PRIu64 " instructions", counted);
        diagnose_hint(&machine->result.diagnostics,
                      "look for an endless loop, or raise the limit with --max-instructions");
        return 0;
    }
    uint64_t left = counted < options->max_instructions ? options->max_instructions - counted : 1;
    return left < machine->turn_length ? left : machine->turn_length;
}

static void report_fault(Machine *machine, const Node *node) {
    const Fault *fault = &node->core.fault;
    stop_machine(machine, node, fault->is_limit ? STATUS_LIMIT : STATUS_FAULT, "%s",
                 fault->message.data);
    if (fault->hint)
        diagnose_hint(&machine->result.diagnostics, "%s", fault->hint);
}

typedef enum { TURN_OVER, TURN_BLOCKED, TURN_HALTED, TURN_RETURNED, TURN_STOPPED } TurnEnd;

static void end_main_turn(Machine *machine, const Node *node, TurnEnd end) {
    Station *station = &machine->stations[node->id];
    if (end == TURN_HALTED)
        station->state = NODE_HALTED;
    if (end != TURN_OVER)
        return;
    // A loop of folded scalars that waits for a handler takes no time, yet must let time pass.
    bool idles = machine->has.handlers && node->executed % FREE_INSTRUCTIONS_PER_CYCLE == 0;
    schedule_node(machine, node->id,
                  later(timing_next_transfer(&node->timing), station->last_turn + idles));
}

static void give_integer(Node *node, Register id, uint64_t value) {
    shadow_receive(&node->shadow, id, TAG_INTEGER);
    node->core.set->write(&node->core, id, TYPE_INT64, 0, &value, 1);
}

// The handler borrows the node's memory and output, and takes every turn until its end.
static void start_handler(Machine *machine, uint32_t id, Letter *letter) {
    Station *station = &machine->stations[id];
    Core *main_core = &machine->nodes[id].core;
    if (!station->handler) {
        station->handler = allocate(1, sizeof *station->handler);
        start_node(machine, station->handler, id);
        station->handler->listener = NULL;
        type_map_free(&station->handler->shadow.memory.types);
        Holder own_memory = {.frees = true};
        memory_hold(&station->handler->core.memory, &own_memory);
        holder_finish(&own_memory);
    }
    Node *handler = station->handler;
    handler->core.memory = main_core->memory;
    handler->core.output = main_core->output;
    if (main_core->set->share)
        main_core->set->share(main_core, &handler->core, true);
    handler->shadow.memory = machine->nodes[id].shadow.memory;
    give_integer(handler, image_isa(machine->image)->handler_value, letter->words[0]);
    give_integer(handler, image_isa(machine->image)->handler_sender, letter->source);
    handler->next = image_describe(machine->image, letter->instruction).target;
    timing_resume_at(&handler->timing, letter->arrived);
    tell_delivery(machine, letter, NO_EVENT, cycle_of(handler->timing.slot));
    machine->running.node = handler;
    machine->running.letter = letter;
}

static void take_back_memory(Machine *machine) {
    Node *handler = machine->running.node;
    Core *main_core = &machine->nodes[handler->id].core;
    main_core->memory = handler->core.memory;
    main_core->output = handler->core.output;
    if (main_core->set->share)
        main_core->set->share(main_core, &handler->core, false);
    machine->nodes[handler->id].shadow.memory = handler->shadow.memory;
    handler->shadow.memory.types = (TypeMap){0};
    handler->core.memory = (Memory){0};
    handler->core.output = (Buffer){0};
}

static void end_handler(Machine *machine, Node *handler, TurnEnd end) {
    take_back_memory(machine);
    if (end == TURN_HALTED) {
        handler->next -= handler->next == machine->image->code.count && handler->next;
        stop_machine(machine, handler, STATUS_FAULT, "a handler must end with RETAM");
    }
    handler->executed++;
    machine->instructions++;
    machine->handlers_pending--;
    machine->gate_opens =
        later(machine->gate_opens,
              moment(handler_finish(&machine->stations[handler->id]), WAIT_HANDLERS));
    machine->stations[machine->running.letter->source].unreceived_words--;
    letter_destroy(&machine->post, machine->running.letter);
    machine->running.letter = NULL;
    try_opening_gate(machine);
}

static void end_turn(Machine *machine, TurnEnd end) {
    Running *running = &machine->running;
    Node *node = running->node;
    uint64_t generated = node->generated - running->generated;
    machine->generated += generated;
    machine->instructions += node->executed - running->executed - generated;
    machine->work += work_of(node) - running->work + WORK_PER_TURN;
    running->left = 0;
    if (!running->letter)
        end_main_turn(machine, node, end);
    else if (end != TURN_OVER)
        end_handler(machine, node, end);
}

static TurnEnd leave_core(Machine *machine, Node *node) {
    TransferOutcome outcome = TRANSFER_DONE;
    if (node->core.set->may_serve && !node->core.set->may_serve(&node->core, node->next))
        outcome = TRANSFER_FAULTED;
    else if (node->steps[node->next].timed.unit == UNIT_NET)
        outcome = continue_transfer(machine, node);
    else if (!run_offload(machine, node))
        outcome = TRANSFER_FAULTED;
    switch (outcome) {
    case TRANSFER_BLOCKED: return TURN_BLOCKED;
    case TRANSFER_RETURNED: return TURN_RETURNED;
    case TRANSFER_FAULTED: report_fault(machine, node); return TURN_STOPPED;
    default: return TURN_OVER;
    }
}

uint64_t continue_turn(Machine *machine, uint64_t most) {
    Running *running = &machine->running;
    Node *node = running->node;
    if (node->steps[node->next].leaves_core) {
        end_turn(machine, leave_core(machine, node));
        return 1;
    }
    uint64_t before = node->executed;
    uint64_t budget = most < running->left ? most : running->left;
    Outcome outcome =
        node->focus ? focus_run(node, machine->steps, budget) : node_run(node, budget);
    uint64_t executed = node->executed - before;
    running->left -= executed;
    if (outcome == OUTCOME_FAULTED) {
        report_fault(machine, node);
        end_turn(machine, TURN_STOPPED);
    } else if (outcome == OUTCOME_HALTED || outcome == OUTCOME_ENDED) {
        end_turn(machine, TURN_HALTED);
    } else if (!running->left || node->ends_turn || (node->focus && focus_is_due(node))) {
        end_turn(machine, TURN_OVER);
    }
    return executed + (outcome == OUTCOME_FAULTED || !executed);
}

static void deliver(Machine *machine, const Arrival *arrival) {
    Letter *letter = arrival->message.payload;
    uint32_t id = arrival->message.destination;
    Station *station = &machine->stations[id];
    letter->arrived = arrival->arrived;
    if (letter->channel == CHANNEL_ACTIVE) {
        start_handler(machine, id, letter);
        return;
    }
    mailbox_put(&station->mailbox, letter);
    if (station->state == NODE_RECEIVING && station->awaited == letter->source &&
        station->awaited_channel == letter->channel)
        schedule_node(machine, id, arrival->arrived);
}

// Runs the network until a handler or a main program is due. False if none ever will be.
static bool choose_node(Machine *machine) {
    while (!machine->running.letter) {
        Arrival arrival;
        NetworkState state = NETWORK_IDLE;
        if (machine->network) {
            int64_t until = machine->turns.count ? machine->turns.items[0].cycle : INT64_MAX;
            state = network_advance(machine->network, later(until, network_now(machine->network)),
                                    &arrival);
        }
        if (state == NETWORK_ARRIVAL) {
            deliver(machine, &arrival);
        } else if (state == NETWORK_DEADLOCK || state == NETWORK_LIVELOCK) {
            report_network_trouble(machine, state);
            return false;
        } else if (machine->turns.count) {
            machine->running.node = &machine->nodes[take_earliest(machine)];
            break;
        } else {
            report_waiting_nodes(machine);
            return false;
        }
    }
    return true;
}

bool ensure_turn(Machine *machine) {
    Running *running = &machine->running;
    if (running->left)
        return true;
    if (machine->result.status != STATUS_HALTED || !choose_node(machine))
        return false;
    Node *node = running->node;
    if (node->focus && focus_is_due(node))
        focus_cross(node);
    running->executed = node->executed;
    running->generated = node->generated;
    running->work = work_of(node);
    running->left = allowance(machine, node);
    if (running->left)
        return true;
    end_turn(machine, TURN_STOPPED);
    return false;
}

// Flattened, since a turn may be a single instruction.
__attribute__((flatten)) void take_all_turns(Machine *machine) {
    while (ensure_turn(machine))
        continue_turn(machine, UINT64_MAX);
}
