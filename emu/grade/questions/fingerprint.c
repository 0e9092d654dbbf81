// The pieces come from the assembled program, where names, comments, layout and spelling are gone.
// A register's number is replaced by what last wrote it. A piece is a run of instructions, or an
// instruction with those that made its operands, which survives a change of order. Long runs are
// still unusual in a class so large that every short one is common.
#include "emu/grade/questions/sheet.h"

// Of a longer print the lowest hashes are kept, which are the same sample for every program.
enum { MOST_PIECES = 512, MOST_INSTRUCTIONS = 4096, SHORT_RUN = 3, LONG_RUN = 8 };

// An instruction alone; with the makers of its operands; and with theirs too.
typedef struct {
    uint64_t depth[3];
} Ancestry;

static uint64_t mix(uint64_t hash, uint64_t value) {
    return random_next(&(Random){hash * 31 + value});
}

// Branch targets and the addresses of a program's own data move with every edit.
static uint64_t kind_of(const Instruction *instruction, const Description *use, const Test *test) {
    bool is_own_place = use->has_target || (instruction->labelled &&
                                            (uint64_t)instruction->constant < test->own_memory);
    uint64_t form = (uint64_t)instruction->opcode << 24 | (uint64_t)instruction->type << 16 |
                    (uint64_t)instruction->source << 8 | instruction->reversed;
    return mix(mix(0, form), is_own_place ? 0 : (uint64_t)instruction->constant);
}

// The operands' hashes are added, so that their order does not count.
static Ancestry ancestry_of(uint64_t kind, const Description *use, const Ancestry *makers) {
    Ancestry ancestry = {{kind}};
    for (size_t level = 1; level < COUNT_OF(ancestry.depth); level++)
        ancestry.depth[level] =
            mix(ancestry.depth[0],
                makers[use->a].depth[level - 1] + makers[use->b].depth[level - 1] +
                    makers[use->c].depth[level - 1] + makers[use->stored].depth[level - 1]);
    return ancestry;
}

static int by_value(const void *a, const void *b) {
    return ORDER_OF(*(const uint32_t *)a, *(const uint32_t *)b);
}

Pieces cut_image(const Image *image, const Test *test) {
    Pieces pieces = {0};
    Ancestry makers[REGISTER_COUNT] = {0};
    uint64_t runs[LONG_RUN + 1] = {0}; // the hashes of the last so many instructions
    for (size_t i = 0; i < image->code.count && i < MOST_INSTRUCTIONS; i++) {
        Description use = image_describe(image, i);
        if (use.is_idle)
            continue;
        Ancestry ancestry = ancestry_of(kind_of(&image->code.items[i], &use, test), &use, makers);
        if (use.written != REGISTER_SINK)
            makers[use.written] = ancestry;
        array_push(&pieces, (uint32_t)ancestry.depth[2]);
        for (size_t length = LONG_RUN; length; length--)
            runs[length] = mix(runs[length - 1], ancestry.depth[0]);
        array_push(&pieces, (uint32_t)runs[SHORT_RUN]);
        array_push(&pieces, (uint32_t)runs[LONG_RUN]);
    }
    array_sort(&pieces, by_value);
    return pieces;
}

Pieces cut_starter(const Assignment *assignment) {
    const Program starter = {assignment->starter.path, assignment->starter.text};
    FREED_BY(image_free) Image image = {0};
    if (starter.path && assignment->tests.count)
        assemble_quietly(&starter, assignment->tests.items, &image);
    return cut_image(&image, assignment->tests.items);
}

static uint32_t sheet_word(const Assignment *assignment, const Bundle *bundle) {
    FREED_BY(buffer_free) Buffer id = {0};
    return assignment->questions.count && sheet_owner(assignment, bundle, &id) && id.length
               ? (uint32_t)seed_from(0, id.data) | 1
               : 0;
}

void submission_print(const Assignment *assignment, const Pieces *own, const Pieces *given,
                      const Bundle *bundle, Buffer *out) {
    buffer_printf(out, "%0*x", PRINT_WORD_DIGITS, sheet_word(assignment, bundle));
    for (size_t i = 0, kept = 0; i < own->count && kept < MOST_PIECES; i++) {
        bool is_given = given->count && bsearch(&own->items[i], given->items, given->count,
                                                sizeof *given->items, by_value);
        if (is_given || (i && own->items[i] == own->items[i - 1]))
            continue;
        buffer_printf(out, "%0*x", PRINT_WORD_DIGITS, own->items[i]);
        kept++;
    }
}
