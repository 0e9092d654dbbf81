// Code.asm to an image. The dialect has no labels, expressions or directives, so a line is just a
// mnemonic and its operands.
#include "asm/nyu.h"

#include "asm/source.h"
#include "isa/support/limits.h"
#include "isa/support/suggest.h"
#include "isa/support/word_lines.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    WordLines lines;
    Image *image;
    Diagnostics *diagnostics;
    NyuBranches branches;
} Reader;

static const NyuMnemonic *find_nyu_mnemonic(const char *name) {
    int initial = toupper((unsigned char)name[0]);
    for (const NyuMnemonic *row = nyu_mnemonics; row < nyu_mnemonics + nyu_mnemonic_count; row++)
        if (row->name[0] == initial && strcasecmp(row->name, name) == 0)
            return row;
    return NULL;
}

static void report_unknown(Reader *reader, Word name) {
    diagnose_error(reader->diagnostics, name.place, "unknown instruction '%.40s'", name.text);
    if (!reader->diagnostics->last_was_kept)
        return;
    Suggestion nearest = suggestion_for(name.text);
    for (size_t i = 0; i < nyu_mnemonic_count; i++)
        suggestion_offer(&nearest, nyu_mnemonics[i].name);
    if (strchr(name.text, ':') || name.text[0] == '.')
        diagnose_hint(reader->diagnostics, "the NYU dialect has no labels or directives");
    else if (suggestion_likely(&nearest))
        diagnose_hint(reader->diagnostics, "did you mean %s?", nearest.best);
}

static void hint_at_form(Reader *reader, const NyuMnemonic *mnemonic) {
    Buffer form = {0};
    for (const char *letter = mnemonic->operands; *letter; letter++)
        if (strchr("it", *letter))
            buffer_add(&form, " offset");
        else
            buffer_printf(&form, " %cR%c", isupper((unsigned char)*letter) ? 'V' : 'S',
                          tolower((unsigned char)*letter));
    diagnose_hint(reader->diagnostics, "write `%s%s`", mnemonic->name, buffer_text(&form));
    buffer_free(&form);
}

static bool read_register(Reader *reader, Word word, bool is_vector, uint8_t *field) {
    const char *prefix = is_vector ? "VR" : "SR";
    const char *name = word.text + (word.text[0] == '$');
    int64_t number = 0;
    if (strncasecmp(name, prefix, 2) != 0 || !isdigit((unsigned char)name[2]) ||
        !text_to_integer(name + 2, &number) || number >= NYU_REGISTERS)
        return diagnose_error(reader->diagnostics, word.place,
                              "expected a %s register, %s0 to %s7, and found '%.40s'",
                              is_vector ? "vector" : "scalar", prefix, prefix, word.text);
    *field = is_vector ? (uint8_t)number : nyu_scalar((unsigned)number);
    return true;
}

static bool read_offset(Reader *reader, Word word, int64_t *offset) {
    return (text_to_integer(word.text, offset) && *offset >= INT32_MIN && *offset <= INT32_MAX) ||
           diagnose_error(reader->diagnostics, word.place,
                          "expected a whole number of 32 bits, and found '%.40s'", word.text);
}

static bool read_operand(Reader *reader, char letter, Word word, Instruction *instruction) {
    uint8_t *field = nyu_operand_field(instruction, letter);
    if (field)
        return read_register(reader, word, isupper((unsigned char)letter), field);
    if (!read_offset(reader, word, &instruction->constant))
        return false;
    if (letter == 't') {
        word.place.text = arena_string(&reader->image->strings, word.place.text);
        array_push(&reader->branches, (NyuBranch){(uint32_t)reader->image->code.count,
                                                  instruction->constant, word.place});
    }
    return true;
}

// `statement` begins as the place of the mnemonic, and grows to cover the operands.
static bool read_operands(Reader *reader, const NyuMnemonic *mnemonic, Instruction *instruction,
                          Place *statement) {
    Word word;
    for (const char *letter = mnemonic->operands; *letter; letter++) {
        if (!word_lines_word(&reader->lines, &word))
            return diagnose_error(reader->diagnostics, *statement, "too few operands for %s",
                                  mnemonic->name);
        statement->end = word.place.end;
        if (!read_operand(reader, *letter, word, instruction))
            return false;
    }
    return !word_lines_word(&reader->lines, &word) ||
           diagnose_error(reader->diagnostics, word.place, "too many operands for %s",
                          mnemonic->name);
}

// A faulty line still takes its place, so that it does not move the targets of branches.
static void read_instruction(Reader *reader, Word name) {
    Image *image = reader->image;
    const NyuMnemonic *mnemonic = find_nyu_mnemonic(name.text);
    Instruction instruction = mnemonic ? nyu_blank_instruction(mnemonic) : (Instruction){0};
    Place statement = name.place;
    if (memchr(statement.text, '\033', reader->lines.end))
        diagnose_error(reader->diagnostics, statement,
                       "this line holds a terminal's colour code; copy the text without colour");
    else if (!mnemonic)
        report_unknown(reader, name);
    else if (!read_operands(reader, mnemonic, &instruction, &statement))
        hint_at_form(reader, mnemonic);
    array_push(&image->code, instruction);
    array_push(&image->lines,
               (SourceLine){.line = statement.line,
                            .text = arena_copy(&image->strings, statement.text + statement.begin,
                                               statement.end - statement.begin)});
}

static bool read_code(Reader *reader, uint32_t most_lines) {
    while (word_lines_next(&reader->lines)) {
        if (reader->lines.place.line > most_lines)
            return diagnose_error(reader->diagnostics, reader->lines.place,
                                  "too many lines: the limit is %u", most_lines);
        reader->lines.at = list_number_length(reader->lines.place.text);
        Word name;
        if (word_lines_word(&reader->lines, &name))
            read_instruction(reader, name);
    }
    return true;
}

static void add_memories(Image *image, const NyuWords *contents) {
    for (size_t id = 0; id < NYU_MEMORY_COUNT; id++) {
        const NyuMemory *memory = &nyu_memories[id];
        array_push(&image->symbols, (ImageSymbol){.name = memory->name,
                                                  .kind = SYMBOL_DATA,
                                                  .item_size = NYU_WORD_BYTES,
                                                  .address = memory->address,
                                                  .size = memory->words * NYU_WORD_BYTES});
        if (!contents[id].count)
            continue;
        Segment segment = {.address = memory->address};
        buffer_append(&segment.bytes, contents[id].words, contents[id].count * NYU_WORD_BYTES);
        array_push(&image->segments, segment);
    }
}

bool assemble_nyu(const char *path, const char *text, const AsmOptions *options, Image *image,
                  Diagnostics *diagnostics) {
    _Static_assert(LIMIT_EXPANDED_LINES <= LIMIT_INSTRUCTIONS, "a line is at most one instruction");
    *image = (Image){.dialect = DIALECT_NYU,
                     .floors_division = options->nyu.floors_division,
                     .code_address = DEFAULT_CODE_ADDRESS,
                     .mvl = options->mvl};
    array_push(&image->files, arena_string(&image->strings, path));
    Diagnostics found = {0};
    Reader reader = {word_lines_of(path, text, " \t,"), image, &found};
    Place file = {.file = path};
    if (read_code(&reader, LIMIT_EXPANDED_LINES / (options->sandbox ? LIMIT_GRADED_DIVISOR : 1)))
        resolve_nyu_branches(image, &reader.branches, options->nyu.offsets_count_lines,
                             reader.lines.place.line, &found);
    add_memories(image, options->nyu.memories);
    if (options->delay_slots)
        diagnose_error(&found, file, "the NYU dialect has no delay slots (asm.delay_slot)");
    if (!image->code.count && !found.errors)
        diagnose_warning(&found, file, "the file has no instructions");
    if (!options->sandbox && (options->define_count || options->has_length))
        diagnose_warning(&found, file, "-D and --n have no effect: the NYU dialect has no symbols");

    bool assembled = !found.errors;
    diagnostics_sort(&found);
    diagnostics_adopt(diagnostics, &found);
    diagnostics_free(&found);
    word_lines_free(&reader.lines);
    array_free(&reader.branches);
    if (!assembled)
        image_free(image);
    return assembled;
}
