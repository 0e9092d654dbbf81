#include "emu/machine/machine.h"

#include "emu/machine/node.h"
#include "isa/disassemble.h"

#include <inttypes.h>

enum {
    ELEMENTS_PER_TURN = 1 << 20, // between looks at the limits and the interrupt flag
    // Against the element limit, which stands for host time, these cost more than an element.
    ELEMENTS_PER_INSTRUCTION = 16,
    ELEMENTS_PER_BANKED_ELEMENT = 8,
    GENERATED_PER_INSTRUCTION = 64,
    FOLDED_SCALARS_PER_STRIP = 50,
};

struct Machine {
    const Image *image;
    RunOptions options;
    Step *steps;
    Node *nodes;
    uint32_t node_count;
    uint64_t turn; // instructions between looks at the limits
    OverrunWatch overruns;
    RunResult result;
};

const char *status_name(RunStatus status) {
    static const char *const names[] = {"halted", "fault", "limit", "interrupted"};
    return names[status];
}

bool machine_accepts(const Image *image, const Settings *settings, Buffer *problem) {
    uint64_t needed = image_memory_needed(image);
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

// A stream may be very long, so a program with one is checked on after every instruction.
static uint64_t turn_length(const Image *image, const Settings *settings) {
    array_each (instruction, &image->code)
        if (instruction_is_stream(instruction))
            return 1;
    return ELEMENTS_PER_TURN / (uint64_t)settings->mvl;
}

static Step *decode_program(const Machine *machine, const Settings *settings) {
    const Image *image = machine->image;
    Step *steps = allocate(image->code.count + 1, sizeof *steps);
    for (size_t i = 0; i < image->code.count; i++)
        steps[i] =
            (Step){core_decode(image, i, machine->options.kernels),
                   timing_decode(&image->code.items[i], settings, machine->result.scalars_folded),
                   (uint32_t)i, image->code.items[i].untimed};
    steps[image->code.count] =
        (Step){.operation.opcode = OP_END, .index = (uint32_t)image->code.count};
    return steps;
}

static RunOptions with_defaults(RunOptions options) {
    if (!options.max_elements)
        options.max_elements = options.max_instructions ? UINT64_MAX : DEFAULT_ELEMENT_LIMIT;
    if (!options.max_instructions)
        options.max_instructions = DEFAULT_INSTRUCTION_LIMIT;
    if (!options.kernels)
        options.kernels = best_kernels();
    return options;
}

Machine *machine_create(const Image *image, const Settings *settings, const RunOptions *options) {
    Machine *machine = allocate(1, sizeof *machine);
    machine->image = image;
    machine->options = with_defaults(*options);
    machine->result.scalars_folded = timing_folds_scalars(image, settings);
    machine->turn = turn_length(image, settings);
    machine->steps = decode_program(machine, settings);
    machine->overruns = overrun_watch(image, &machine->result.diagnostics);
    machine->node_count = 1;
    machine->nodes = allocate(machine->node_count, sizeof(Node));
    for (uint32_t id = 0; id < machine->node_count; id++) {
        Node *node = &machine->nodes[id];
        node->id = id;
        node->next = image->entry;
        node->steps = machine->steps;
        node->overruns = machine->overruns;
        node->listener = options->listener;
        node->listener_context = options->listener_context;
        core_start(&node->core, image, (uint32_t)settings->mvl, (uint64_t)settings->memory_bytes);
        timing_start(&node->timing, settings, machine->result.scalars_folded);
    }
    return machine;
}

void machine_destroy(Machine *machine) {
    for (uint32_t id = 0; id < machine->node_count; id++) {
        core_free(&machine->nodes[id].core);
        timing_free(&machine->nodes[id].timing);
    }
    diagnostics_free(&machine->result.diagnostics);
    free(machine->overruns.safe);
    free(machine->nodes);
    free(machine->steps);
    free(machine);
}

PRINTF_LIKE(4, 5)
static void stop(Machine *machine, const Node *node, RunStatus status, const char *format, ...) {
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    Buffer statement = {0};
    describe_instruction(machine->image, node->next, &statement);
    int64_t cycle = timing_now(&node->timing);

    machine->result.status = status;
    Diagnostics *diagnostics = &machine->result.diagnostics;
    diagnose_error(diagnostics, image_place(machine->image, node->next), "%s", buffer_text(&cause));
    diagnose_note(diagnostics, "at `%s`, cycle %" PRId64 ", node %u", buffer_text(&statement),
                  cycle, node->id);
    buffer_free(&statement);
    buffer_free(&cause);
}

static uint64_t element_work(const Node *node) {
    uint64_t groups = 0;
    for (size_t unit = 0; unit < UNIT_COUNT; unit++)
        groups += (uint64_t)node->timing.busy_cycles[unit];
    return groups * (uint64_t)node->timing.settings.lanes *
               (node->timing.banks ? ELEMENTS_PER_BANKED_ELEMENT : 1) +
           node->vector_instructions * ELEMENTS_PER_INSTRUCTION + node->core.mask_work;
}

// How many more instructions the node may run; 0 after stopping it.
static uint64_t next_turn(Machine *machine, const Node *node) {
    const RunOptions *options = &machine->options;
    uint64_t counted = node->executed - node->generated;
    if (options->interrupt && *options->interrupt) {
        stop(machine, node, STATUS_INTERRUPTED, "interrupted after %" PRIu64 " instructions",
             counted);
        return 0;
    }
    bool spent = counted >= options->max_instructions && !node->steps[node->next].generated;
    if (spent || element_work(node) >= options->max_elements ||
        node->generated / GENERATED_PER_INSTRUCTION > options->max_instructions) {
        stop(machine, node, STATUS_LIMIT,
             "still running at the limit, after %" PRIu64 " instructions", counted);
        diagnose_hint(&machine->result.diagnostics,
                      "look for an endless loop, or raise the limit with --max-instructions");
        return 0;
    }
    uint64_t left = counted < options->max_instructions ? options->max_instructions - counted : 1;
    return left < machine->turn ? left : machine->turn;
}

static void run_node(Machine *machine, Node *node) {
    Outcome outcome = node_run(node, 0);
    for (uint64_t turn = 0; outcome == OUTCOME_NEXT && (turn = next_turn(machine, node));)
        outcome = node_run(node, turn);
    if (outcome != OUTCOME_FAULTED)
        return;
    const Fault *fault = &node->core.fault;
    stop(machine, node, fault->is_limit ? STATUS_LIMIT : STATUS_FAULT, "%s", fault->message.data);
    if (fault->hint)
        diagnose_hint(&machine->result.diagnostics, "%s", fault->hint);
}

static void warn_about_folded_scalars(Machine *machine) {
    RunResult *result = &machine->result;
    uint64_t scalars = result->instructions - result->vector_instructions;
    if (result->status != STATUS_HALTED || !result->scalars_folded ||
        scalars <= (result->timing.strips + 1) * FOLDED_SCALARS_PER_STRIP)
        return;
    diagnose_warning(&result->diagnostics, (Place){.file = image_place(machine->image, 0).file},
                     "%" PRIu64 " scalar instructions took no time, and tloop stands for them in "
                     "only %" PRIu64 " strip%s",
                     scalars, result->timing.strips, result->timing.strips == 1 ? "" : "s");
    diagnose_hint(&result->diagnostics, "count them with --set scalar_cost=timed");
}

const RunResult *machine_run(Machine *machine) {
    Node *node = &machine->nodes[0];
    run_node(machine, node);
    RunResult *result = &machine->result;
    result->instructions = node->executed - node->generated;
    result->vector_instructions = node->vector_instructions;
    result->flops = node->core.flops;
    result->timing = timing_summary(&node->timing);
    result->output = &node->core.output;
    warn_about_folded_scalars(machine);
    return result;
}

bool machine_read(Machine *machine, uint32_t node, uint64_t address, void *bytes, size_t size) {
    return memory_read(&machine->nodes[node].core.memory, address, bytes, size);
}

bool machine_write(Machine *machine, uint32_t node, uint64_t address, const void *bytes,
                   size_t size) {
    return memory_write(&machine->nodes[node].core.memory, address, bytes, size);
}

uint64_t machine_register(const Machine *machine, uint32_t node, Register id, uint32_t element) {
    const Core *core = &machine->nodes[node].core;
    return register_is_v(id) || id == REGISTER_VM ? core->vectors[id][element] : core->scalars[id];
}
