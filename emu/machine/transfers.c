// Carries out network instructions, one move (moves.h) at a time. The value that travels is kept in
// Node.travelling, and reaches its register only when the instruction ends.
#include "emu/machine/moves.h"
#include "emu/machine/state.h"
#include "emu/timing/transfer.h"
#include "isa/interconnection.h"

#include <inttypes.h>

typedef struct {
    Machine *machine;
    Node *node;
    Core *core;
    Station *station;
    const Step *step;
    Description instruction;
    Exchange exchange;
    Channel channel;
    uint32_t count;   // words in each message
    uint64_t address; // of an all-gather's blocks
} Transfer;

static bool is_handler(const Transfer *transfer) {
    return transfer->node == transfer->station->handler;
}

static Transfer describe_transfer(Machine *machine, Node *node) {
    Description instruction = image_describe_in(machine->image, node->next, node->core.effect.mode);
    const Step *step = &machine->steps[node->next];
    Core *core = &node->core;
    Service service = instruction.service;
    uint64_t named = core_scalar(core, service == SERVICE_REDUCE      ? instruction.b
                                       : register_is_r(instruction.a) ? instruction.a
                                                                      : REGISTER_R0);
    return (Transfer){
        .machine = machine,
        .node = node,
        .core = core,
        .station = &machine->stations[node->id],
        .step = step,
        .instruction = instruction,

        .exchange = {service, node->id, machine->node_count,
                     named < UINT32_MAX ? (uint32_t)named : UINT32_MAX,
                     step->operation.constant +
                         (service == SERVICE_MULTICAST || service == SERVICE_ROUTE
                              ? core_scalar(core, instruction.b)
                              : 0)},
        .channel = service == SERVICE_START_HANDLER                        ? CHANNEL_ACTIVE
                   : service == SERVICE_SEND || service == SERVICE_RECEIVE ? CHANNEL_DIRECT
                                                                           : CHANNEL_COLLECTIVE,
        .count = instruction.is_vector ? core_length(core) : service != SERVICE_BARRIER,
        .address = named + step->operation.constant};
}

static size_t block_size(const Transfer *transfer) {
    return (size_t)transfer->count * transfer->instruction.item_size;
}

static bool check_all_gather(Transfer *transfer) {
    unsigned size = transfer->instruction.item_size;
    uint64_t total = block_size(transfer) * transfer->exchange.nodes;
    if (!total || (transfer->address % size == 0 &&
                   memory_contains(&transfer->core->memory, transfer->address, total)))
        return true;
    core_block_fault(transfer->core, "all-gather", transfer->address, size, total / size);
    return false;
}

static bool check_operands(Transfer *transfer) {
    const Exchange *exchange = &transfer->exchange;
    Core *core = transfer->core;
    const char *hint =
        exchange->nodes == 1 ? "give the machine a network: --set net.topology=ring:4" : NULL;
    FREED_BY(buffer_free) Buffer problem = {0};
    if (is_handler(transfer) &&
        (transfer->channel == CHANNEL_COLLECTIVE || plan_move(exchange, 0).kind == MOVE_RECEIVE))
        buffer_add(&problem, "a handler may send, but cannot receive or join a collective");
    else if (exchange->service == SERVICE_ALL_GATHER)
        return check_all_gather(transfer);
    else if (exchange->service == SERVICE_ROUTE && !interconnection_is_valid(exchange->argument))
        buffer_printf(&problem, "0x%" PRIx64 " is not the code of an interconnection function",
                      exchange->argument);
    else if (exchange->service == SERVICE_ROUTE)
        interconnection_fits(exchange->argument, exchange->nodes, &problem);
    else if (exchange->named >= exchange->nodes)
        buffer_printf(&problem, "there is no node %" PRId64 ": the last is node %u",
                      (int64_t)(transfer->address - transfer->step->operation.constant),
                      exchange->nodes - 1);
    else if (exchange->service == SERVICE_MULTICAST && exchange->nodes < 64 &&
             exchange->argument >> exchange->nodes)
        buffer_printf(&problem, "the members 0x%" PRIx64 " include a node above %u",
                      exchange->argument, exchange->nodes - 1);
    if (problem.length)
        core_fault(core, hint, "%s", problem.data);
    return !problem.length;
}

// Writes the travelling value as the block of node `owner`, and says where.
static bool store_block(Transfer *transfer, uint32_t owner, Effect *effect) {
    unsigned size = transfer->instruction.item_size;
    uint64_t address = transfer->address + owner * block_size(transfer);
    for (uint32_t i = 0; i < transfer->count; i++)
        if (!memory_write(&transfer->core->memory, address + (uint64_t)i * size,
                          &transfer->node->travelling[i], size)) {
            core_access_fault(transfer->core, "all-gather", address + (uint64_t)i * size, size, i);
            return false;
        }
    if (transfer->count) {
        effect->low = address;
        effect->high = address + block_size(transfer) - 1;
        Shadow *shadow = &transfer->node->shadow;
        MemoryBlock block = {{effect->low, effect->high},
                             transfer->instruction.a,
                             tag_stored(shadow->travelling, size),
                             .is_stored = true};
        sanitize_block(shadow, transfer->core, block, transfer->node->next);
        node_report_store(transfer->node, transfer->node->next, block.range);
    }
    return true;
}

static Effect plain_effect(const Transfer *transfer) {
    return (Effect){.length = transfer->count ? transfer->count : 1,
                    .low = 1,
                    .high = 0,
                    .mode = transfer->core->effect.mode};
}

static Schedule time_move(Transfer *transfer, TransferStep step, const Effect *effect,
                          const Letter *cause) {
    Node *node = transfer->node;
    step.has_received = node->has_received;
    Schedule schedule = timing_transfer(&node->timing, &transfer->step->timed, step, effect);
    node->has_received |= step.writes;
    node->has_moved = true;
    node_announce(node, (Event){.instruction = node->next,
                                .accesses = effect->low <= effect->high,
                                .schedule = schedule,
                                .effect = effect,
                                .sender = cause ? cause->source : 0,
                                .sender_event = cause ? cause->event : NO_EVENT});
    return schedule;
}

// Each element travels in a word of its own. Narrow ones lie several to an int32 in the register.
static unsigned narrow_size(const Transfer *transfer) {
    const Description *instruction = &transfer->instruction;
    return instruction->is_vector && instruction->item_size < 4 ? instruction->item_size : 0;
}

static void take_source(Transfer *transfer, Register source) {
    const Core *core = transfer->core;
    uint64_t *words = transfer->node->travelling;
    unsigned size = narrow_size(transfer);
    if (!size)
        memcpy(words, core->set->elements(core, source, transfer->instruction.type),
               transfer->count * sizeof *words);
    for (uint32_t i = 0; size && i < transfer->count; i++)
        words[i] = core->set->read(core, source, TYPE_INT32, i * size / 4) >> i * size % 4 * 8 &
                   ((1U << size * 8) - 1);
}

static void give_result(Transfer *transfer) {
    Core *core = transfer->core;
    Register id = transfer->instruction.written;
    const uint64_t *words = transfer->node->travelling;
    unsigned size = narrow_size(transfer);
    if (!size)
        core->set->write(core, id, transfer->instruction.type, 0, words, transfer->count);
    for (uint32_t i = 0; size && i < transfer->count; i++) {
        uint64_t packed = core->set->read(core, id, TYPE_INT32, i * size / 4);
        memcpy((char *)&packed + i * size % 4, &words[i], size);
        core->set->write(core, id, TYPE_INT32, i * size / 4, &packed, 1);
    }
}

static bool begin_transfer(Transfer *transfer) {
    if (!check_operands(transfer))
        return false;
    const Description *instruction = &transfer->instruction;
    const Core *core = transfer->core;
    Register source = register_is_v(instruction->stored) ? instruction->stored
                      : register_is_v(instruction->a)    ? instruction->a
                                                         : instruction->b;
    if (!transfer->node->travelling)
        transfer->node->travelling =
            allocate(image_longest_vector(core->image, core->mvl), sizeof(uint64_t));
    if (register_is_v(source) || !instruction->is_vector)
        take_source(transfer, source);
    Shadow *shadow = &transfer->node->shadow;
    sanitize_sources(shadow, transfer->core, transfer->node->next);
    shadow->travelling = shadow->tags[source];
    transfer->node->in_transfer = true;
    transfer->node->has_moved = transfer->node->has_received = false;
    transfer->node->moves_made = 0;
    agreement_note(&transfer->machine->agreement, &transfer->exchange, transfer->node->next,
                   &transfer->station->collectives);
    if (transfer->exchange.service != SERVICE_ALL_GATHER)
        return true;
    Effect effect = plain_effect(transfer);
    if (!store_block(transfer, transfer->node->id, &effect))
        return false;
    time_move(transfer, (TransferStep){0}, &effect, NULL);
    return true;
}

static bool has_room_to_send(Transfer *transfer, uint32_t copies) {
    Machine *machine = transfer->machine;
    Core *core = transfer->core;
    if (transfer->station->unreceived_words + copies * later(transfer->count, 1) >
        machine->settings.net_queue)
        core_fault(core, "does anything receive them? Otherwise raise net.queue",
                   "this node has sent more than %" PRId64 " words that are not yet received",
                   machine->settings.net_queue);
    else if (machine->post.letters + copies > LIMIT_UNRECEIVED_MESSAGES ||
             machine->post.words + (uint64_t)copies * transfer->count > LIMIT_UNRECEIVED_WORDS)
        core_fault(
            core, "does anything receive them?",
            "the nodes together have more than %d messages or %d words that are not yet received",
            LIMIT_UNRECEIVED_MESSAGES, LIMIT_UNRECEIVED_WORDS);
    else
        return true;
    core->fault.is_limit = true;
    return false;
}

static NetMessage write_letter(Transfer *transfer, uint32_t peer, uint64_t event, int64_t started) {
    Machine *machine = transfer->machine;
    Letter *letter = letter_create(&machine->post, transfer->count);
    memcpy(letter->words, transfer->node->travelling, transfer->count * sizeof(uint64_t));
    letter->source = transfer->node->id;
    letter->destination = peer;
    letter->instruction = transfer->node->next;
    letter->channel = transfer->channel;
    letter->tag = transfer->node->shadow.travelling;
    letter->event = event;
    letter->started = started;
    letter->sent = transfer->station->last_sent;
    transfer->station->unreceived_words += later(transfer->count, 1);
    machine->handlers_pending += transfer->channel == CHANNEL_ACTIVE;
    return (NetMessage){letter->source, peer, letter->count, letter->sent, letter};
}

enum { MOST_MEMBERS = 64 };

static uint32_t list_peers(const Exchange *exchange, Move move, uint32_t peers[MOST_MEMBERS]) {
    uint32_t count = 0;
    if (move.kind == MOVE_SEND)
        peers[count++] = move.peer;
    for (uint32_t node = 0; move.kind == MOVE_MULTICAST && node < MOST_MEMBERS; node++)
        if (multicast_reaches(exchange, node))
            peers[count++] = node;
    return count;
}

static bool send_value(Transfer *transfer, Move move) {
    Network *network = transfer->machine->network;
    Station *station = transfer->station;
    uint32_t peers[MOST_MEMBERS], count = list_peers(&transfer->exchange, move, peers);
    if (!has_room_to_send(transfer, count))
        return false;
    uint64_t event = is_handler(transfer) ? NO_EVENT : transfer->node->events;
    Effect effect = plain_effect(transfer);
    Schedule schedule = time_move(transfer, (TransferStep){0}, &effect, NULL);
    station->last_sent = later(later(schedule.done, station->last_sent), network_now(network));
    NetMessage messages[MOST_MEMBERS];
    for (uint32_t i = 0; i < count; i++)
        messages[i] = write_letter(transfer, peers[i], event, schedule.start);
    if (count == 1)
        network_send(network, messages[0]);
    else
        network_multicast(network, messages, NULL, count);
    return true;
}

static bool letter_fits(Transfer *transfer, const Letter *letter) {
    const Image *image = transfer->machine->image;
    Place place = image_place(image, letter->instruction);
    if (transfer->channel == CHANNEL_COLLECTIVE &&
        image_describe(image, letter->instruction).service != transfer->exchange.service)
        core_fault(transfer->core, "every node must run the same collectives in the same order",
                   "node %u is in a different collective, at %s:%u", letter->source, place.file,
                   place.line);
    else if (letter->count != transfer->count)
        core_fault(transfer->core, "the sender and the receiver need the same vector length",
                   "the message from node %u (%s:%u) has length %u, and this expects length %u",
                   letter->source, place.file, place.line, letter->count, transfer->count);
    else
        return true;
    return false;
}

// A kernel takes packed elements, and here each has a word of its own.
static void add_words(Transfer *transfer, const uint64_t *words) {
    ElementType type = transfer->instruction.type;
    Kernel add = transfer->machine->options.kernels(KERNEL_add, type);
    uint64_t *sums = transfer->node->travelling;
    if (type_size(type) == sizeof *sums) {
        add(sums, sums, words, transfer->count, SHAPE_VECTORS);
        return;
    }
    for (uint32_t i = 0; i < transfer->count; i++) {
        add(&sums[i], &sums[i], &words[i], 1, SHAPE_VECTORS);
        sums[i] = widen32(sums[i]);
    }
}

static bool take_value(Transfer *transfer, Move move, const Letter *letter) {
    Core *core = transfer->core;
    if (!letter_fits(transfer, letter))
        return false;
    ElementType type = transfer->instruction.type;
    uint64_t *value = transfer->node->travelling;
    if (move.kind == MOVE_ADD) {
        add_words(transfer, letter->words);
        core->flops += type_is_real(type) ? transfer->count : 0;
    } else {
        memcpy(value, letter->words, transfer->count * sizeof(uint64_t));
        transfer->node->shadow.travelling = letter->tag;
    }
    Effect effect = plain_effect(transfer);
    uint32_t nodes = transfer->exchange.nodes;
    uint32_t owner = (transfer->node->id + nodes - 1 - transfer->node->moves_made / 2) % nodes;
    if (transfer->exchange.service == SERVICE_ALL_GATHER && !store_block(transfer, owner, &effect))
        return false;
    TransferStep step = {
        .not_before = letter->arrived, .writes = true, .adds = move.kind == MOVE_ADD};
    Schedule schedule = time_move(transfer, step, &effect, letter);
    tell_delivery(transfer->machine, letter, transfer->node->events - 1, schedule.start);
    return true;
}

static TransferOutcome receive_value(Transfer *transfer, Move move) {
    Station *station = transfer->station;
    Letter *letter = mailbox_take(&station->mailbox, move.peer, transfer->channel);
    if (!letter) {
        station->state = NODE_RECEIVING;
        station->awaited = move.peer;
        station->awaited_channel = transfer->channel;
        return TRANSFER_BLOCKED;
    }
    bool taken = take_value(transfer, move, letter);
    transfer->machine->stations[letter->source].unreceived_words -= later(letter->count, 1);
    letter_destroy(&transfer->machine->post, letter);
    return taken ? TRANSFER_DONE : TRANSFER_FAULTED;
}

static void end_transfer(Transfer *transfer) {
    Node *node = transfer->node;
    Effect effect = plain_effect(transfer);
    if (!node->has_moved)
        time_move(transfer, (TransferStep){.writes = true}, &effect, NULL);
    bool gets_result =
        transfer->exchange.service != SERVICE_REDUCE || transfer->exchange.named == node->id;
    if (gets_result && transfer->instruction.written != REGISTER_SINK) {
        give_result(transfer);
        shadow_receive(&node->shadow, transfer->instruction.written, node->shadow.travelling);
        if (isa_packs_elements(image_isa(node->core.image)))
            note_vector_write(&node->core.vector_writes, transfer->instruction.written, node->next,
                              core_length(&node->core), node->core.effect.mode);
        tell_transfer_wrote(transfer->machine, node);
    }
    node->in_transfer = false;
    node->executed++;
    node->vector_instructions += transfer->instruction.is_vector;
    node->next++;
}

void try_opening_gate(Machine *machine) {
    if (machine->nodes_at_gate < machine->node_count || machine->handlers_pending)
        return;
    machine->nodes_at_gate = 0;
    for (uint32_t id = 0; id < machine->node_count; id++) {
        timing_await_network(&machine->nodes[id].timing, machine->gate_opens);
        schedule_node(machine, id, cycle_of(machine->gate_opens));
    }
}

// Handlers are not part of a barrier's own messages, so it first waits until none is left.
static TransferOutcome wait_at_gate(Transfer *transfer) {
    Machine *machine = transfer->machine;
    transfer->station->state = NODE_GATED;
    machine->nodes_at_gate++;
    machine->gate_opens = later(
        machine->gate_opens, moment(timing_next_transfer(&transfer->node->timing), WAIT_NETWORK));
    try_opening_gate(machine);
    return TRANSFER_BLOCKED;
}

TransferOutcome continue_transfer(Machine *machine, Node *node) {
    Transfer transfer = describe_transfer(machine, node);
    if (transfer.exchange.service == SERVICE_END_HANDLER) {
        if (is_handler(&transfer))
            return TRANSFER_RETURNED;
        core_fault(&node->core, "end the main program before the handler's code",
                   "RETAM outside a handler");
        return TRANSFER_FAULTED;
    }
    if (!node->in_transfer) {
        if (!begin_transfer(&transfer))
            return TRANSFER_FAULTED;
        if (transfer.exchange.service == SERVICE_BARRIER && machine->has.handlers)
            return wait_at_gate(&transfer);
    }
    for (Move move; (move = plan_move(&transfer.exchange, node->moves_made)).kind != MOVE_END;
         node->moves_made++) {
        if (move.kind == MOVE_SEND || move.kind == MOVE_MULTICAST) {
            node->moves_made++;
            return send_value(&transfer, move) ? TRANSFER_PAUSED : TRANSFER_FAULTED;
        }
        TransferOutcome outcome =
            move.kind == MOVE_NOTHING ? TRANSFER_DONE : receive_value(&transfer, move);
        if (outcome != TRANSFER_DONE)
            return outcome;
    }
    end_transfer(&transfer);
    return TRANSFER_DONE;
}
