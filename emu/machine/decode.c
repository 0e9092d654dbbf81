// An unrolled program repeats a few instructions many times and runs each once, so a repeat is
// copied from the step that came before.
#include "emu/machine/decode.h"

enum { RECENT_BITS = 10 };

static bool is_same(const Instruction *x, const Instruction *y) {
    return memcmp(x, y, sizeof(uint64_t)) == 0 && x->reversed == y->reversed &&
           x->untimed == y->untimed && x->delayed == y->delayed && x->mode == y->mode &&
           x->word == y->word && x->constant == y->constant;
}

static size_t hash_of(const Instruction *instruction) {
    const uint64_t scatter = 0x9e3779b97f4a7c15U;
    uint64_t fields = 0;
    memcpy(&fields, instruction, sizeof fields);
    return (fields * scatter + (uint64_t)instruction->constant) * scatter >> (64 - RECENT_BITS);
}

// A call has its return address, and one on packed elements has its index, for warnings.
static bool depends_on_place(const Image *image, const Description *instruction) {
    return instruction->unit_class == CLASS_BRANCH ||
           (instruction->is_vector && isa_packs_elements(image_isa(image)));
}

static void note_features(Features *has, const Description *instruction) {
    has->services |= instruction->service != SERVICE_NONE;
    has->transfers |= instruction->unit_class == CLASS_NET;
    has->handlers |= instruction->service == SERVICE_START_HANDLER;
    has->streams |= instruction->access == ACCESS_STREAM;
    const Register named[] = {instruction->a, instruction->b, instruction->c, instruction->stored,
                              instruction->written};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (register_is_v(named[i]) && named[i] >= REGISTER_V0 + has->vectors)
            has->vectors = named[i] - REGISTER_V0 + 1U;
}

Step *decode_steps(const CheckPlan *plan, const Settings *settings, KernelSet kernels,
                   bool scalars_folded, Features *has) {
    const Image *image = plan->image;
    const Instruction *code = image->code.items;
    uint32_t count = (uint32_t)image->code.count;
    Step *steps = allocate_dense((size_t)count + 1, sizeof(Step));
    uint32_t recent[1 << RECENT_BITS] = {0}; // each is an index plus 1
    for (uint32_t i = 0; i < count; i++) {
        const Instruction *instruction = &code[i];
        uint32_t *like = &recent[hash_of(instruction)];
        if (*like && is_same(&code[*like - 1], instruction)) {
            steps[i] = steps[*like - 1];
            steps[i].timed.index = i;
        } else {
            Description described = image_describe(image, i);
            steps[i] = (Step){core_decode(image, i, &described, kernels),
                              timing_decode(image, i, &described, settings, scalars_folded),
                              .generated = instruction->untimed, .leaves_core = described.service};
            note_features(has, &described);
            *like = depends_on_place(image, &described) ? *like : i + 1;
        }
        step_set_handler(&steps[i], steps[i].operation.handler,
                         plan->depth == DEPTH_FULL ? &plan->checks[i] : NULL);
    }
    steps[count] =
        (Step){.operation.handler = HANDLER_END, .timed.index = count, .entry = HANDLER_END};
    return steps;
}
