// Nodes run ahead of each other, so sights come in no order of time. They gather until they weigh
// twice the budget, and then the latest are dropped and the window's end moves forward.
#include "emu/render/window.h"

#include "emu/analysis/convoys.h"
#include "emu/machine/register_view.h"
#include "emu/machine/stepping.h"
#include "emu/render/net/network_drawing.h"
#include "emu/systolic/array/operands.h"

enum { FIRST_BUDGET = 4000000, MOST_OPERANDS_KEPT = 1 << 21 };
// An event's weight covers a few runs of groups. One with very many keeps none, or it would fill a
// page.
enum { RUNS_IN_EVENT = 4, MOST_RUNS_KEPT = 8192 };

// Roughly its bytes in the page.
static size_t weight_of(const Sight *sight) {
    switch (sight->kind) {
    case SIGHT_EVENT: return sight->event.schedule.kind == SCHEDULED_VECTOR ? 400 : 100;
    case SIGHT_WRITE: return 50 + 7 * (size_t)sight->write.count;
    case SIGHT_GROUPS: return sight->groups.place < RUNS_IN_EVENT ? 0 : 40;
    case SIGHT_PASSAGE: return 40;
    default: return 100;
    }
}

static void forget(Window *window, Sight *sight) {
    window->weight -= weight_of(sight);
    if (sight->kind == SIGHT_WRITE)
        free(sight->write.bits);
    if (sight->kind == SIGHT_JOB && sight->job.operands) {
        window->operands_kept -= sight->job.inputs + sight->job.weights;
        free(sight->job.operands);
    }
}

typedef struct {
    int64_t cycle;
    size_t place;
} Rank;

static int by_cycle(const void *left, const void *right) {
    const Rank *a = left;
    const Rank *b = right;
    return a->cycle != b->cycle ? ORDER_OF(a->cycle, b->cycle) : ORDER_OF(a->place, b->place);
}

// The earliest sight for which there is no room. There must be one.
static Rank first_left_out(const Window *window) {
    Rank *ranks = allocate(window->sights.count, sizeof *ranks);
    for (size_t i = 0; i < window->sights.count; i++)
        ranks[i] = (Rank){window->sights.items[i].cycle, i};
    qsort(ranks, window->sights.count, sizeof *ranks, by_cycle);
    const Rank *rank = ranks;
    for (size_t weight = 0;
         (weight += weight_of(&window->sights.items[rank->place])) <= window->budget;)
        rank++;
    Rank found = *rank;
    free(ranks);
    return found;
}

void window_shrink(Window *window, size_t budget) {
    window->budget = budget;
    if (window->weight <= budget)
        return;
    Rank limit = first_left_out(window);
    size_t kept = 0;
    for (size_t i = 0; i < window->sights.count; i++) {
        Sight *sight = &window->sights.items[i];
        if (by_cycle(&(Rank){sight->cycle, i}, &limit) < 0)
            window->sights.items[kept++] = *sight;
        else
            forget(window, sight);
    }
    window->sights.count = kept;
    window->end = limit.cycle;
    window->is_full = true;
}

static bool overlaps(const Window *window, int64_t first, int64_t last) {
    return last >= window->choice.cycles.first &&
           later(first, window->choice.cycles.first) < window->end;
}

static void keep(Window *window, Sight sight) {
    sight.cycle = later(sight.cycle, window->choice.cycles.first);
    array_push(&window->sights, sight);
    window->weight += weight_of(&sight);
    if (window->weight > 2 * window->budget)
        window_shrink(window, window->budget);
}

// NULL for a node that is not shown.
static WatchedNode *watched(const Window *window, uint32_t node) {
    Extent nodes = window->choice.nodes;
    return extent_holds(nodes, node) ? &window->nodes[node - nodes.first] : NULL;
}

static uint32_t count_shown(const Window *window, Register id) {
    return register_has_elements(id) ? (uint32_t)extent_size(window->choice.elements) : 1;
}

static const Node *node_of(const Window *window, uint32_t node) {
    return machine_thread(window->machine, (Thread){node});
}

// `write->bits` has room for all that are shown.
static void read_register(const Window *window, RegisterView view, RegisterWrite *write) {
    const Core *core = &node_of(window, write->node)->core;
    uint32_t first = register_has_elements(write->id) ? (uint32_t)window->choice.elements.first : 0;
    write->type = view.type;
    write->is_packed = register_is_packed(window->image, write->id);
    if (write->is_packed)
        write->count = (uint32_t)lesser(count_shown(window, write->id),
                                        later((int64_t)view.capacity - first, 0));
    for (uint32_t i = 0; i < write->count; i++)
        write->bits[i] = register_read(core, write->id, view.type, first + i);
}

static uint64_t masked_off(const Window *window, const Event *event, Register id,
                           RegisterView view) {
    const Core *core = &node_of(window, event->node)->core;
    Description instruction = image_describe(window->image, event->instruction);
    bool is_packed = register_is_packed(window->image, id);
    // Compressed results lie together, wherever the mask's bits are.
    if (!is_packed &&
        (!instruction_reads(&instruction, REGISTER_VM) || instruction.reach == REACH_PACKED))
        return 0;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count_shown(window, id); i++) {
        uint32_t element = (uint32_t)window->choice.elements.first + i;
        bool is_active = is_packed ? view_is_active(core, view, element)
                                   : register_read(core, REGISTER_VM, ITEM_INT64, element);
        bits |= (uint64_t)!is_active << i;
    }
    return bits;
}

static uint32_t fields_of(const Description *instruction) {
    return instruction->fields ? instruction->fields : 1;
}

// A register may be a later one of its group, and its group one field of a segment.
static int64_t first_item_of(const Window *window, const Event *event, RegisterView view) {
    Description instruction = describe_event(window->image, window->settings, event);
    uint32_t fields = fields_of(&instruction);
    int field = fields > 1
                    ? (view.group - instruction.written) * (int)fields / instruction.writes[0].count
                    : 0;
    return (int64_t)view.offset * fields + field;
}

static void note_write(Window *window, const Event *event, Register id) {
    const Schedule *schedule = &event->schedule;
    if (id == REGISTER_SINK || (schedule->kind == SCHEDULED_EMPTY && register_is_v(id)))
        return;
    bool is_early = shown_end(schedule) < window->choice.cycles.first;
    if (!is_early && !overlaps(window, shown_start(schedule), shown_end(schedule)))
        return;
    RegisterView view = register_view(node_of(window, event->node), id);
    if (is_early) {
        RegisterWrite *before = &watched(window, event->node)->before[id];
        before->event = event->number;
        before->instruction = event->instruction;
        read_register(window, view, before);
        return;
    }
    RegisterWrite write = {event->node,
                           event->number,
                           event->instruction,
                           id,
                           .item = -1,
                           .last = later(schedule->slot, schedule->done),
                           .count = count_shown(window, id)};
    write.bits = allocate(write.count, sizeof *write.bits);
    if (register_has_elements(id) && schedule->kind == SCHEDULED_VECTOR && event->length) {
        bool is_packed = register_is_packed(window->image, id);
        write.item = is_packed ? first_item_of(window, event, view) : 0;
        write.last = schedule->last_result;
        window->longest_write =
            later(window->longest_write, is_packed ? view.length : event->length);
        write.masked_off = masked_off(window, event, id, view);
        if (register_is_v(id))
            write.count = (uint32_t)lesser(write.count,
                                           later(event->length - window->choice.elements.first, 0));
    }
    read_register(window, view, &write);
    keep(window, (Sight){SIGHT_WRITE, shown_start(schedule), .write = write});
}

static void note_writes(Window *window, const Event *event) {
    Description instruction = describe_event(window->image, window->settings, event);
    note_write(window, event, instruction.written);
    for (Register id = instruction.written + 1;
         register_is_packed(window->image, id) && instruction_writes(&instruction, id); id++)
        if (window->is_named[id])
            note_write(window, event, id);
    if (instruction.written != REGISTER_VLR && instruction_writes(&instruction, REGISTER_VLR))
        note_write(window, event, REGISTER_VLR);
}

static void keep_event(Window *window, const Event *event, uint32_t step, uint32_t fields) {
    const Node *node = node_of(window, event->node);
    int64_t cycle = shown_start(&event->schedule);
    keep(window, (Sight){SIGHT_EVENT, cycle, step, .event = *event});
    timing_list_groups(&node->timing, &node->steps[event->instruction].timed, &event->schedule,
                       &window->runs);
    size_t count = window->runs.count <= MOST_RUNS_KEPT ? window->runs.count : 0;
    for (size_t i = 0; i < count && overlaps(window, cycle, shown_end(&event->schedule)); i++)
        keep(window,
             (Sight){SIGHT_GROUPS, cycle,
                     .groups = {event->node, event->number, fields, i, window->runs.items[i]}});
}

// Where issuing takes no time, slots lag far behind. The page then takes an instruction's turn to
// come when the one before it starts, as the run's own account of its waits does.
static Event in_its_turn(const Window *window, WatchedNode *node, Event event) {
    Schedule *at = &event.schedule;
    bool is_free = at->kind == SCHEDULED_FREE;
    if (is_free || (window->issues_at_once && node->latest_start <= at->start))
        at->slot = later(at->slot, node->latest_start);
    if (!is_free)
        node->latest_start = later(node->latest_start, at->start);
    event.effect = NULL;
    return event;
}

bool window_hear(void *context, const Event *heard) {
    Window *window = context;
    bool follows_path = window->beginning_listener.listener(&window->beginning, heard);
    WatchedNode *node = watched(window, heard->node);
    if (!node || (node->is_past = heard->schedule.slot >= window->end))
        return follows_path;
    const Event turn = in_its_turn(window, node, *heard);
    const Event *event = &turn;
    const Schedule *schedule = &turn.schedule;
    Description instruction = describe_event(window->image, window->settings, event);
    node->step = is_next_step(&node->latest_move, event) ? node->step + 1 : 1;
    if (overlaps(window, shown_start(schedule), shown_end(schedule)))
        keep_event(window, event, node->step, fields_of(&instruction));
    if (instruction.unit_class == CLASS_NET) {
        node->has_receipt &= node->latest_move.instruction == event->instruction;
        node->latest_move = *event;
        return true;
    }
    note_writes(window, event);
    return true;
}

// The value arrived with the instruction's last receive, if it had one.
static void see_transfer_write(void *context, uint32_t id, uint32_t instruction) {
    Window *window = context;
    WatchedNode *node = watched(window, id);
    if (!node || node->is_past)
        return;
    note_write(window, node->has_receipt ? &node->latest_receipt : &node->latest_move,
               image_describe(window->image, instruction).written);
    node->has_receipt = false;
}

static void see_delivery(void *context, const Delivered *delivery) {
    Window *window = context;
    WatchedNode *node = watched(window, delivery->destination);
    if (node && delivery->receiver_event != NO_EVENT) {
        node->latest_receipt = node->latest_move;
        node->has_receipt = true;
    }
    if ((node || watched(window, delivery->source)) &&
        overlaps(window, delivery->started, delivery->taken))
        keep(window, (Sight){SIGHT_DELIVERY, delivery->started, .delivery = *delivery});
}

static void see_passage(void *context, const Passage *passage) {
    if (overlaps(context, passage->header, passage->tail))
        keep(context, (Sight){SIGHT_PASSAGE, passage->header, .passage = *passage});
}

static void see_job(void *context, const CoprocessorJob *job) {
    Window *window = context;
    if (!watched(window, job->node) || !overlaps(window, job->start, job->start + job->cycles))
        return;
    KeptJob kept = {job->node, job->start, job->cycles, .is_layer = job->layer != NULL};
    if (job->layer) {
        kept.layer = *job->layer;
    } else {
        kept.inputs = job->line->inputs;
        kept.weights = job->line->weights;
    }
    if (!job->layer && window->operands_kept < MOST_OPERANDS_KEPT) {
        window->operands_kept += kept.inputs + kept.weights;
        kept.operands = allocate(kept.inputs + kept.weights, sizeof(double));
        memcpy(kept.operands, job->line->x, kept.inputs * sizeof(double));
        memcpy(kept.operands + kept.inputs, job->line->w, kept.weights * sizeof(double));
    }
    keep(window, (Sight){SIGHT_JOB, job->start, .job = kept});
}

Observer window_observer(Window *window) {
    const Topology *topology = machine_topology(window->machine);
    return (Observer){see_delivery, network_can_be_drawn(topology) ? see_passage : NULL, see_job,
                      see_transfer_write, window};
}

bool find_stop(const Machine *machine, const Image *image, Stop *stop) {
    const RunResult *result = machine_result(machine);
    if (result->status == STATUS_HALTED || result->refused || !image->code.count)
        return false;
    const Node *node = machine_thread(machine, machine_running(machine));
    *stop = (Stop){node->id, (uint32_t)lesser(node->next, (int64_t)image->code.count - 1),
                   lesser(timing_now(&node->timing), result->timing.cycles), ""};
    array_each (diagnostic, &result->diagnostics.list)
        if (diagnostic->severity == SEVERITY_ERROR)
            stop->cause = diagnostic->message;
    return true;
}

void window_open(Window *window, Machine *machine, const Image *image, const Settings *settings,
                 WindowChoice choice) {
    choice.nodes.last = lesser(choice.nodes.last, machine_node_count(machine) - 1);
    choice.elements.last =
        lesser(choice.elements.last, image_longest_vector(image, (uint32_t)settings->mvl) - 1);
    *window = (Window){machine,
                       image,
                       settings,
                       !settings->issue_cycles,
                       choice,
                       .end = choice.cycles.last + (choice.cycles.last != OPEN_END),
                       .budget = FIRST_BUDGET,
                       .nodes = allocate(extent_size(choice.nodes), sizeof(WatchedNode)),
                       .beginning.scope = TRACE_EVERYTHING};
    for (size_t i = 0; i < image->code.count; i++) {
        Description use = image_describe(image, i);
        window->is_named[use.a] = window->is_named[use.b] = window->is_named[use.stored] =
            window->is_named[use.written] = true;
    }
    trace_listen(&window->beginning, &window->beginning_listener);
    for (uint32_t node = (uint32_t)choice.nodes.first; node <= choice.nodes.last; node++)
        for (size_t id = 0; id < REGISTER_SINK; id++) {
            RegisterWrite *before = &watched(window, node)->before[id];
            *before =
                (RegisterWrite){node,       NO_EVENT,   .id = (Register)id,
                                .item = -1, .last = -1, .count = count_shown(window, (Register)id)};
            before->bits = allocate(before->count, sizeof *before->bits);
            read_register(window, register_view(node_of(window, node), before->id), before);
        }
}

void window_free(Window *window) {
    array_each (sight, &window->sights)
        forget(window, sight);
    array_free(&window->sights);
    array_free(&window->runs);
    for (size_t node = 0; window->nodes && node < extent_size(window->choice.nodes); node++)
        for (size_t id = 0; id < REGISTER_SINK; id++)
            free(window->nodes[node].before[id].bits);
    free(window->nodes);
    trace_free(&window->beginning);
}
