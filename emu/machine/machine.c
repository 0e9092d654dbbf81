#include "emu/machine/machine.h"

#include "emu/machine/focus.h"
#include "emu/machine/state.h"
#include "emu/systolic/space/cost.h"

#include <inttypes.h>

enum { ELEMENTS_PER_TURN = 1 << 20, FOLDED_SCALARS_PER_STRIP = 50, PACKED_NODE_WEIGHT = 8 };

const char *status_name(RunStatus status) {
    static const char *const names[] = {"halted", "fault", "limit", "interrupted", "deadlock"};
    return names[status];
}

bool machine_accepts(const Image *image, const Settings *settings, Buffer *problem) {
    uint64_t end = image_memory_needed(image);
    uint64_t needed = end ? end - memory_origin(image) : 0;
    if (image->mvl && image->mvl != settings->mvl)
        buffer_printf(problem,
                      "the program was assembled for mvl %u, and this machine has %" PRId64,
                      image->mvl, settings->mvl);
    else if (needed > (uint64_t)settings->memory_bytes)
        buffer_printf(problem,
                      "the program's data needs %" PRIu64 " bytes, and memory_bytes is %" PRId64,
                      needed, settings->memory_bytes);
    else
        return true;
    return false;
}

// A lone node still needs a network to send to itself.
static Network *build_network(const Settings *settings, const Host *host, Topology *topology,
                              Diagnostics *diagnostics) {
    if (!topology_build(settings_have_network(settings) ? settings->net_topology : "linear:1", host,
                        topology, diagnostics))
        return NULL;
    FREED_BY(buffer_free) Buffer problem = {0};
    Settings used = *settings;
    if (!settings_have_network(settings))
        used.net_routing = ROUTING_DIMENSION;
    Network *network = network_create(topology, &used, &problem);
    if (!network)
        diagnose_error(diagnostics, IN_REQUEST, "%s", buffer_text(&problem));
    return network;
}

static bool check_coprocessor(const Settings *settings, Diagnostics *diagnostics) {
    FREED_BY(buffer_free) Buffer problem = {0};
    return conv_settings_are_valid(settings, &problem) ||
           diagnose_error(diagnostics, IN_REQUEST, "%s", buffer_text(&problem));
}

static bool nodes_fit(const Isa *isa, const Settings *settings, const Topology *topology,
                      Diagnostics *diagnostics) {
    // One instruction on packed elements reaches several registers, and all of that is timed.
    int limit = LIMIT_NODES_TIMES_MVL / (isa_packs_elements(isa) ? PACKED_NODE_WEIGHT : 1);
    return (int64_t)topology->node_count * settings->mvl <= limit ||
           diagnose_error(diagnostics, IN_REQUEST, "the nodes times mvl is above the limit of %d",
                          limit);
}

bool machine_check_settings(const Settings *settings, const Host *host, Diagnostics *diagnostics) {
    if (!check_coprocessor(settings, diagnostics))
        return false;
    if (!settings_have_network(settings))
        return true;
    Topology topology = {0};
    Network *network = build_network(settings, host, &topology, diagnostics);
    bool valid = network && nodes_fit(settings_isa(settings), settings, &topology, diagnostics);
    if (network)
        network_destroy(network);
    topology_free(&topology);
    return valid;
}

static RunOptions with_defaults(RunOptions options) {
    if (!options.max_elements)
        options.max_elements = options.max_instructions ? UINT64_MAX : DEFAULT_ELEMENT_LIMIT;
    if (!options.max_instructions)
        options.max_instructions = DEFAULT_INSTRUCTION_LIMIT;
    if (!options.max_memory_bytes)
        options.max_memory_bytes = LIMIT_COMMITTED_BYTES;
    if (!options.max_output_bytes)
        options.max_output_bytes = LIMIT_OUTPUT_BYTES;
    if (!options.kernels)
        options.kernels = best_kernels();
    return options;
}

void start_node(Machine *machine, Node *node, uint32_t id) {
    const Settings *settings = &machine->settings;
    node->id = id;
    node->next = machine->image->entry;
    node->steps = machine->steps;
    shadow_start(&node->shadow, &machine->sanitizer);
    node->options = &machine->options;
    node->listener = machine->options.listener;
    node->listener_context = machine->options.listener_context;
    node->watched = machine->options.store_listener ? EVERYWHERE : NOWHERE;
    Core *core = &node->core;
    core_start(core, machine->image, (uint32_t)settings->mvl, machine->has.vectors,
               (uint64_t)settings->memory_bytes);
    core->node_id = id;
    core->is_graded = machine->options.is_graded;
    core->node_count = machine->node_count;
    core->output_limit = machine->options.max_output_bytes / machine->node_count;
    if (core->memory.commit_limit > machine->options.max_memory_bytes / machine->node_count)
        core->memory.commit_limit = machine->options.max_memory_bytes / machine->node_count;
    timing_start(&node->timing, machine->image, settings, machine->result.scalars_folded);
    node->memo_due = machine->options.remembers_at_once ? 0 : FIRST_MEMO_DUE;
}

// A network that cannot be built leaves one node, and the run stopped before it begins.
static void connect_nodes(Machine *machine) {
    machine->node_count = 1;
    if (!machine->has.transfers && !settings_have_network(&machine->settings))
        return;
    Diagnostics *diagnostics = &machine->result.diagnostics;
    machine->network =
        build_network(&machine->settings, machine->options.host, &machine->topology, diagnostics);
    if (machine->network &&
        nodes_fit(image_isa(machine->image), &machine->settings, &machine->topology, diagnostics))
        machine->node_count = machine->topology.node_count;
    else
        machine->result.status = STATUS_LIMIT;
}

// Nodes that exchange messages need one clock, which a focus would split in two.
static void focus_nodes(Machine *machine, const char *name) {
    RunResult *result = &machine->result;
    uint32_t entry = 0;
    result->function = name;
    result->refused =
        !focus_find(machine->image, name, &entry, &result->diagnostics) ||
        (machine->has.transfers &&
         !diagnose_error(
             &result->diagnostics, IN_REQUEST,
             "one function cannot be counted alone in a program that uses the network"));
    if (result->refused)
        result->status = STATUS_FAULT;
    for (uint32_t id = 0; !result->refused && id < machine->node_count; id++)
        focus_start(&machine->nodes[id], entry);
}

Machine *machine_create(const Image *image, const Settings *settings, const RunOptions *options) {
    Machine *machine = allocate(1, sizeof *machine);
    machine->image = image;
    machine->settings = *settings;
    machine->options = with_defaults(*options);
    machine->result.scalars_folded = timing_folds_scalars(image, settings);
    machine->sanitizer = sanitizer_create(image, &machine->result.diagnostics);
    machine->steps = decode_steps(machine->sanitizer.plan, settings, machine->options.kernels,
                                  machine->result.scalars_folded, &machine->has);
    // One stream may be very long.
    machine->turn_length = machine->has.handlers || machine->has.streams
                               ? 1
                               : ELEMENTS_PER_TURN / (uint64_t)settings->mvl;
    connect_nodes(machine);
    if (machine->has.services && !check_coprocessor(settings, &machine->result.diagnostics))
        machine->result.status = STATUS_FAULT;
    machine->result.refused = machine->result.status != STATUS_HALTED;
    machine->nodes = allocate_dense(machine->node_count, sizeof(Node));
    machine->stations = allocate(machine->node_count, sizeof(Station));
    machine->node_results = allocate(machine->node_count, sizeof(NodeResult));
    for (uint32_t id = 0; id < machine->node_count; id++)
        start_node(machine, &machine->nodes[id], id);
    if (options->function && !machine->result.refused)
        focus_nodes(machine, options->function);
    for (size_t i = 0; i < options->preload_count; i++) {
        const Preload *load = &options->preloads[i];
        if (load->node < machine->node_count)
            machine_write(machine, load->node, load->address, load->bytes, load->size);
    }
    return machine;
}

uint32_t machine_node_count(const Machine *machine) {
    return machine->node_count;
}

// What goes wrong in a built-in function is its caller's doing, so the user is shown the call.
static uint32_t blamed_instruction(const Image *image, const Node *node) {
    const SourceLine *lines = image->lines.items;
    uint32_t after = 0;
    if (node->next >= image->lines.count || !lines[node->next].is_built_in ||
        !image_code_index(image, core_scalar(&node->core, image_isa(image)->link), &after))
        return node->next;
    return after && !lines[after - 1].is_built_in ? after - 1 : node->next;
}

void stop_machine(Machine *machine, const Node *node, RunStatus status, const char *format, ...) {
    FREED_BY(buffer_free) Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    FREED_BY(buffer_free) Buffer statement = {0};
    uint32_t blamed = blamed_instruction(machine->image, node);
    if (blamed < machine->image->code.count)
        describe_instruction(machine->image, blamed, &statement);

    machine->result.status = status;
    machine->stopped = thread_of(machine, node);
    Diagnostics *diagnostics = &machine->result.diagnostics;
    diagnose_error(diagnostics, image_place(machine->image, blamed), "%s", buffer_text(&cause));
    diagnose_note(diagnostics, "at `%s`, cycle %" PRId64 ", node %u",
                  statement.length ? statement.data : "the end", timing_now(&node->timing),
                  node->id);
}

static void warn_about_folded_scalars(Machine *machine) {
    RunResult *result = &machine->result;
    uint64_t scalars = result->instructions - result->vector_instructions;
    if (result->status != STATUS_HALTED || !result->scalars_folded ||
        scalars <= (result->timing.strips + 1) * FOLDED_SCALARS_PER_STRIP * machine->node_count)
        return;
    diagnose_warning(&result->diagnostics,
                     (Place){.file = image_place(machine->image, machine->image->entry).file},
                     "%" PRIu64 " scalar instructions took no time, and tloop stands for them in "
                     "only %" PRIu64 " strip%s",
                     scalars, result->timing.strips, result->timing.strips == 1 ? "" : "s");
    diagnose_hint(&result->diagnostics, "count them with --set scalar_cost=timed%s",
                  machine->image->is_linked && !result->function
                      ? ", or leave the C library out with --function NAME"
                      : "");
}

static void warn_about_uncalled(RunResult *result) {
    if (result->status != STATUS_HALTED || !result->function || result->calls)
        return;
    diagnose_warning(&result->diagnostics, IN_REQUEST, "'%s' was never called", result->function);
    diagnose_hint(&result->diagnostics,
                  "a compiler may have inlined it; mark it `__attribute__((noinline))`");
}

static void warn_about_possible_deadlock(Machine *machine) {
    FREED_BY(buffer_free) Buffer why = {0};
    if (machine->options.predicts_deadlock && machine->has.transfers &&
        network_can_deadlock(machine->network, &why))
        diagnose_warning(&machine->result.diagnostics, IN_REQUEST, "this network can deadlock: %s",
                         buffer_text(&why));
}

static void warn_about_unreceived(Machine *machine) {
    const Letter *letter = machine->post.newest;
    if (machine->result.status == STATUS_HALTED && letter)
        diagnose_warning(&machine->result.diagnostics,
                         image_place(machine->image, letter->instruction),
                         "a message that node %u sent here was never received (%" PRIu64 " in all)",
                         letter->source, machine->post.letters);
}

static void sanitize_ends(Machine *machine) {
    for (uint32_t id = 0; machine->result.status == STATUS_HALTED && id < machine->node_count; id++)
        sanitize_end(&machine->nodes[id].shadow,
                     machine->nodes[id].next == machine->image->code.count);
    machine->result.left_array = machine->sanitizer.left_array;
}

// For work that outlasts the main program.
static void extend_to(TimingSummary *timing, int64_t cycle, Wait wait) {
    timing->waited[wait] += later(cycle - timing->cycles, 0);
    timing->cycles = later(timing->cycles, cycle);
}

static void count_node(RunResult *result, NodeResult *own, const Node *node) {
    Counts counts = node_counts(node);
    own->instructions += counts.instructions;
    own->flops += counts.flops;
    own->offloaded = offloaded_sum(own->offloaded, counts.offloaded, 1);
    extend_to(&own->timing, node->timing.layers_done, WAIT_COPROCESSOR);
    result->vector_instructions += counts.vector_instructions;
}

static void collect_output(Machine *machine, const Core *core) {
    RunResult *result = &machine->result;
    buffer_append(&machine->output, core->output.data, core->output.length);
    buffer_append(&machine->error_output, core->error_output.data, core->error_output.length);
    result->has_exit_code = core->set->exit_code != NULL;
    if (core->set->exit_code && !result->exit_code)
        result->exit_code = core->set->exit_code(core);
}

static void sum_up(Machine *machine) {
    RunResult *result = &machine->result;
    for (uint32_t id = 0; id < machine->node_count; id++) {
        Node *node = &machine->nodes[id];
        if (node->focus) {
            focus_finish(node);
            result->calls += node->focus->calls;
            result->left_out += node->executed - node->generated - node_counts(node).instructions;
        }
        const Station *station = &machine->stations[id];
        NodeResult *own = &machine->node_results[id];
        own->timing = timing_summary(&node->timing);
        count_node(result, own, node);
        if (station->handler)
            count_node(result, own, station->handler);
        extend_to(&own->timing, handler_finish(station), WAIT_HANDLERS);
        if (result->network_trouble && station->state != NODE_HALTED)
            extend_to(&own->timing, network_now(machine->network), WAIT_NETWORK);
        result->instructions += own->instructions;
        result->flops += own->flops;
        if (own->timing.cycles > machine->node_results[result->slowest_node].timing.cycles)
            result->slowest_node = id;
        collect_output(machine, &node->core);
        if (station->handler)
            collect_output(machine, &station->handler->core);
    }
    result->timing = machine->node_results[result->slowest_node].timing;
    result->output = &machine->output;
    result->error_output = &machine->error_output;
    result->node_count = machine->node_count;
    result->nodes = machine->node_results;
    if (machine->network)
        result->network = network_totals(machine->network);
}

void begin_run(Machine *machine) {
    if (machine->result.refused)
        return;
    warn_about_possible_deadlock(machine);
    for (uint32_t id = 0; id < machine->node_count; id++)
        schedule_node(machine, id, 0);
}

void end_run(Machine *machine) {
    machine->has_ended = true;
    if (machine->progress_shown)
        host_progress(machine->options.host, NULL, 0, 0);
    sum_up(machine);
    sanitize_ends(machine);
    warn_about_unreceived(machine);
    warn_about_folded_scalars(machine);
    warn_about_uncalled(&machine->result);
}

const RunResult *machine_run(Machine *machine) {
    begin_run(machine);
    take_all_turns(machine);
    end_run(machine);
    return &machine->result;
}
