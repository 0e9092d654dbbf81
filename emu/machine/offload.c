// Carries out CONV, CONV2D and CONVWAIT. A layer's values are computed when it is started, so that
// they cannot depend on timing; only its cycles run on beside the program.
#include "emu/timing/offload.h"
#include "emu/machine/state.h"

#include "emu/systolic/array/values.h"
#include "emu/systolic/line/line.h"
#include "emu/systolic/space/cost.h"

#include <inttypes.h>

enum { DESCRIPTOR_WORDS = 12, OPTION_WORDS = 3, MACS_PER_ELEMENT = 4, ELEMENTS_PER_CELL_BEAT = 4 };
enum { INPUT, WEIGHTS, BIAS, OUTPUT, TENSOR_COUNT };

static const char *const tensor_names[] = {"input", "weights", "bias", "output"};
static const char descriptor_hint[] =
    "the descriptor is twelve .dword values: input, weights, bias, "
    "output, Nif, Niy, Nix, Nof, Nky, Nkx, stride, padding";

static void finish(Node *node, const Effect *effect, Schedule schedule) {
    node_announce(node, (Event){.instruction = node->next,
                                .schedule = schedule,
                                .effect = effect,
                                .sender_event = NO_EVENT});
    node->executed++;
    node->next++;
}

static const char options_hint[] = "the first register points to the twelve .dwords, and the "
                                   "second to groups, flags and fraction bits";

// One instruction cannot be interrupted, so its work is checked against the limit beforehand.
static bool can_afford(Machine *machine, Core *core, uint64_t work) {
    uint64_t limit = machine->options.max_elements < LIMIT_OFFLOAD_WORK
                         ? machine->options.max_elements
                         : LIMIT_OFFLOAD_WORK;
    machine->work += work;
    if (work <= limit)
        return true;
    core_fault(core, "split it, or count it with `chime conv layers`",
               "this convolution is too large to simulate: its work is %" PRIu64
               " elements, and the limit is %" PRIu64,
               work, limit);
    core->fault.is_limit = true;
    return false;
}

// A chained reader takes `lanes` outputs a cycle, in order, and must never overtake the array.
typedef struct {
    uint32_t lanes;
    int64_t first_beat; // the earliest at which it may take the first
} Reader;

static void pace_reader(void *context, const Product *product) {
    Reader *reader = context;
    reader->first_beat =
        later(reader->first_beat, (int64_t)product->beat - (product->y - 1) / reader->lanes);
}

static bool convolve_line(Machine *machine, Node *node, const Step *step,
                          const Description *instruction) {
    Core *core = &node->core;
    uint32_t inputs = core_length(core);
    int64_t weights = (int64_t)core_scalar(core, instruction->c);
    if (weights < 1 || weights > inputs) {
        core_fault(core, NULL,
                   "the kernel's length k is %" PRId64 ", and must be from 1 to VL, which is %u",
                   weights, inputs);
        return false;
    }
    if (!can_afford(machine, core, (uint64_t)weights * inputs * ELEMENTS_PER_CELL_BEAT))
        return false;
    sanitize_before(&node->shadow, core, node->next);
    double *x = allocate(3 * (size_t)inputs, sizeof *x);
    double *w = memcpy(x + inputs, core->set->elements(core, instruction->b, TYPE_DOUBLE),
                       (size_t)weights * sizeof *x);
    double *y = w + inputs;
    memcpy(x, core->set->elements(core, instruction->a, TYPE_DOUBLE), inputs * sizeof *x);
    Reader reader = {(uint32_t)machine->settings.lanes};
    line_convolve((int)machine->settings.conv_design, x, inputs, w, (uint32_t)weights, y,
                  pace_reader, &reader);
    for (uint32_t i = 0; i + weights <= inputs; i++)
        if (!instruction->is_masked || core->set->read(core, REGISTER_VM, TYPE_INT64, i)) {
            core->set->write(core, instruction->written, TYPE_DOUBLE, i,
                             &(uint64_t){double_bits(y[i])}, 1);
            core->flops += 2 * (uint64_t)weights;
        }
    Effect effect = {.length = inputs - (uint32_t)weights + 1, .low = 1, .mode = core->effect.mode};
    int64_t beats = reader.first_beat + (effect.length - 1) / reader.lanes;
    node->vector_instructions++;
    Schedule schedule = timing_line_array(&node->timing, &step->timed, &effect, weights + beats);
    LineProblem problem = {x, w, inputs, (uint32_t)weights};
    tell_job(machine,
             (CoprocessorJob){node->id, schedule.start, weights + beats, .line = &problem});
    free(x);
    finish(node, &effect, schedule);
    return true;
}

typedef struct {
    Layer layer;
    uint64_t address[TENSOR_COUNT], size[TENSOR_COUNT]; // no bias has size 0
} Job;

static bool read_words(Core *core, const char *what, uint64_t address, int64_t *words,
                       size_t count) {
    if (address % 8 == 0 && memory_read(&core->memory, address, words, count * 8))
        return true;
    core_block_fault(core, what, address, 8, count);
    return false;
}

static bool read_layer(Core *core, const Description *instruction, Job *job) {
    int64_t words[DESCRIPTOR_WORDS];
    int64_t options[OPTION_WORDS] = {1, 0, 0};
    if (!read_words(core, "descriptor", core_scalar(core, instruction->a), words,
                    DESCRIPTOR_WORDS) ||
        (instruction->service == SERVICE_OPTIONED_LAYER &&
         !read_words(core, "options", core_scalar(core, instruction->b), options, OPTION_WORDS)))
        return false;
    memcpy(job->address, words, sizeof job->address);
    job->layer = (Layer){.nif = words[4],
                         .niy = words[5],
                         .nix = words[6],
                         .nof = words[7],
                         .nky = words[8],
                         .nkx = words[9],
                         .stride = words[10],
                         .padding = words[11],
                         .groups = options[0],
                         .relu = options[1] & 1,
                         .fixed = options[1] & 2,
                         .fraction_bits = options[2]};
    FREED_BY(buffer_free) Buffer problem = {0};
    if (options[1] & ~3LL)
        buffer_printf(&problem, "flags is %" PRId64 ", and only 1 (ReLU) and 2 (fixed point) exist",
                      options[1]);
    else if (options[2] && !job->layer.fixed)
        buffer_printf(&problem, "fraction bits is %" PRId64 ", but flags lacks 2 (fixed point)",
                      options[2]);
    else if (layer_is_valid(&job->layer, &problem))
        return true;
    core_fault(core,
               instruction->service == SERVICE_OPTIONED_LAYER ? options_hint : descriptor_hint,
               "bad descriptor: %s", problem.data);
    return false;
}

static bool place_tensors(Core *core, Job *job) {
    const Layer *layer = &job->layer;
    uint64_t item = layer->fixed ? sizeof(int16_t) : sizeof(double);
    const int64_t counts[] = {layer_inputs(layer), layer_weights(layer),
                              job->address[BIAS] ? layer->nof : 0, layer_outputs(layer)};
    for (size_t i = 0; i < TENSOR_COUNT; i++) {
        job->size[i] = (uint64_t)counts[i] * item;
        bool aligned = job->address[i] % item == 0;
        bool is_absent = i == BIAS && !job->address[i];
        if (!aligned ||
            !(is_absent || memory_contains(&core->memory, job->address[i], job->size[i]))) {
            core_fault(core, descriptor_hint,
                       "bad descriptor: the %s, %" PRIu64 " bytes at 0x%" PRIx64 ", %s",
                       tensor_names[i], job->size[i], job->address[i],
                       aligned ? "would leave memory" : "is misaligned");
            return false;
        }
        for (size_t other = 0; other < i && job->size[i]; other++)
            if (job->size[other] && job->address[i] < job->address[other] + job->size[other] &&
                job->address[other] < job->address[i] + job->size[i]) {
                core_fault(core, descriptor_hint,
                           "bad descriptor: the %s, %" PRIu64 " bytes at 0x%" PRIx64
                           ", and the %s, %" PRIu64 " bytes at 0x%" PRIx64 ", overlap",
                           tensor_names[other], job->size[other], job->address[other],
                           tensor_names[i], job->size[i], job->address[i]);
                return false;
            }
    }
    return true;
}

// The output is read too, so that every page exists before any is written.
static bool compute_layer(Core *core, const Settings *settings, const Job *job) {
    void *copies[TENSOR_COUNT];
    bool complete = true;
    for (size_t i = 0; i < TENSOR_COUNT; i++) {
        copies[i] = complete && job->size[i] ? malloc(job->size[i]) : NULL;
        complete =
            complete && (!job->size[i] || (copies[i] && memory_read(&core->memory, job->address[i],
                                                                    copies[i], job->size[i])));
    }
    if (complete) {
        layer_compute(&job->layer, settings,
                      (Tensors){copies[INPUT], copies[WEIGHTS], copies[BIAS], copies[OUTPUT]},
                      NULL);
        memory_write(&core->memory, job->address[OUTPUT], copies[OUTPUT], job->size[OUTPUT]);
    } else {
        core_fault(core, NULL, "no more memory for this layer's tensors");
        core->fault.is_limit = true;
    }
    for (size_t i = 0; i < TENSOR_COUNT; i++)
        free(copies[i]);
    return complete;
}

static void sanitize_tensors(Node *node, const Job *job) {
    Tag tag = job->layer.fixed ? TAG_NONE : tag_of(TYPE_DOUBLE);
    for (size_t i = 0; i < TENSOR_COUNT; i++)
        if (job->size[i])
            sanitize_block(&node->shadow, &node->core,
                           (MemoryBlock){range_of(job->address[i], job->size[i]), REGISTER_R0, tag,
                                         i == OUTPUT},
                           node->next);
}

static bool start_layer(Machine *machine, Node *node, const Step *step,
                        const Description *instruction) {
    Core *core = &node->core;
    Job job = {0};
    if (!read_layer(core, instruction, &job) || !place_tensors(core, &job) ||
        !can_afford(machine, core,
                    (uint64_t)(layer_macs(&job.layer) / MACS_PER_ELEMENT +
                               layer_inputs(&job.layer) + layer_outputs(&job.layer))) ||
        !compute_layer(core, &machine->settings, &job))
        return false;
    sanitize_tensors(node, &job);
    LayerCost cost = layer_cost(&job.layer, &machine->settings);
    core->flops += 2 * (uint64_t)cost.macs;
    Offloaded work = {1, cost.macs, cost.compute, cost.fill_drain, cost.memory_wait};
    node->offloaded = offloaded_sum(node->offloaded, work, 1);
    if (node->pending.count < MOST_PENDING_OUTPUTS)
        node->pending.outputs[node->pending.count++] = (PendingOutput){
            job.address[OUTPUT], job.address[OUTPUT] + job.size[OUTPUT] - 1, node->next};
    node_report_store(node, node->next, range_of(job.address[OUTPUT], job.size[OUTPUT]));
    Effect effect = {.length = 1, .low = 1};
    Schedule schedule = timing_layer_array(&node->timing, &step->timed, cost.total_cycles);
    tell_job(machine,
             (CoprocessorJob){node->id, schedule.start, cost.total_cycles, .layer = &job.layer});
    finish(node, &effect, schedule);
    return true;
}

bool run_offload(Machine *machine, Node *node) {
    Description instruction = image_describe_in(machine->image, node->next, node->core.effect.mode);
    const Step *step = &machine->steps[node->next];
    if (instruction.service == SERVICE_CONVOLVE)
        return convolve_line(machine, node, step, &instruction);
    if (instruction.service != SERVICE_AWAIT_LAYERS)
        return start_layer(machine, node, step, &instruction);
    node->pending.count = 0;
    Effect effect = {.length = 1, .low = 1};
    finish(node, &effect, timing_layer_array(&node->timing, &step->timed, 0));
    return true;
}
