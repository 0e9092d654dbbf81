// Code.asm to an image. The dialect has no labels, expressions or directives, so a line is just a
// mnemonic and its operands.
#include "asm/nyu/nyu.h"

#include "asm/common/source.h"
#include "asm/front_end.h"
#include "isa/support/decode.h"
#include "isa/support/limits.h"
#include "isa/support/names.h"
#include "isa/support/suggest.h"
#include "isa/support/word_lines.h"

#include <ctype.h>
#include <strings.h>

enum { RECENT_BITS = 11 };

// A line up to its comment, and the instruction that it gave.
typedef struct {
    const char *text;
    uint32_t length, index;
} Recent;

typedef struct {
    WordLines lines;
    Image *image;
    Diagnostics *diagnostics;
    NyuBranches branches;
    NameTable mnemonics;
} Reader;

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
    nyu_describe_operands(mnemonic, &form);
    diagnose_hint(reader->diagnostics, "write `%s%s%s`", mnemonic->name, form.length ? " " : "",
                  buffer_text(&form));
    buffer_free(&form);
}

// -1 if the name is not the two letters of the prefix and a number.
static int64_t register_number(const char *name, const char *prefix) {
    if (toupper((unsigned char)name[0]) != prefix[0] ||
        toupper((unsigned char)name[1]) != prefix[1] || !isdigit((unsigned char)name[2]))
        return -1;
    int64_t number = name[2] - '0';
    return !name[3] || text_to_integer(name + 2, &number) ? number : -1;
}

static bool read_register(Reader *reader, Word word, bool is_vector, uint8_t *field) {
    const char *prefix = is_vector ? "VR" : "SR";
    const char *name = word.text + (word.text[0] == '$');
    int64_t number = register_number(name, prefix);
    if (number < 0 || number >= NYU_REGISTERS)
        return diagnose_error(reader->diagnostics, word.place,
                              "expected a %s register, %s0 to %s7, and found '%.40s'",
                              is_vector ? "vector" : "scalar", prefix, prefix, word.text);
    *field = is_vector ? (uint8_t)number : nyu_scalar((unsigned)number);
    return true;
}

static bool read_offset(Reader *reader, Word word, int64_t *offset) {
    if (!text_to_integer(word.text, offset))
        return diagnose_error(reader->diagnostics, word.place,
                              "expected a whole number of 32 bits, and found '%.40s'", word.text);
    return (*offset >= INT32_MIN && *offset <= INT32_MAX) ||
           diagnose_error(reader->diagnostics, word.place,
                          "the offset is signed and has 32 bits, so it runs from %d to %d",
                          INT32_MIN, INT32_MAX);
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
    const NyuMnemonic *mnemonic = names_find(&reader->mnemonics, name.text);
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

static bool read_whole_statement(Reader *reader, Instruction *instruction) {
    Word name;
    if (!word_lines_next(&reader->lines) || !word_lines_word(&reader->lines, &name))
        return false;
    const NyuMnemonic *mnemonic = names_find(&reader->mnemonics, name.text);
    // `halt` alone is English too.
    if (!mnemonic || (!*mnemonic->operands && strcmp(name.text, mnemonic->name) != 0))
        return false;
    *instruction = nyu_blank_instruction(mnemonic);
    return read_operands(reader, mnemonic, instruction, &name.place);
}

// The comment has a reader of its own, whose errors nobody sees.
static bool parse_comment(const Reader *reader, const char *comment, Instruction *instruction) {
    FREED_BY(diagnostics_free) Diagnostics ignored = {0};
    Reader own = {word_lines_of("", comment, reader->lines.separators), reader->image, &ignored,
                  .mnemonics = reader->mnemonics};
    bool parsed = read_whole_statement(&own, instruction);
    word_lines_free(&own.lines);
    array_free(&own.branches);
    return parsed;
}

static void warn_about_lost_statement(Reader *reader) {
    Place place = reader->lines.place;
    const char *comment = place.text + reader->lines.end;
    const Instruction *own = array_last(&reader->image->code);
    Instruction hidden;
    if (*comment != ';' || !parse_comment(reader, comment + 1, &hidden) ||
        (hidden.opcode == own->opcode && hidden.d == own->d))
        return;
    place.begin = (uint32_t)(reader->lines.end + 1 + strspn(comment + 1, " \t"));
    place.end = (uint32_t)strlen(place.text);
    diagnose_warning(reader->diagnostics, place,
                     "this statement follows a semicolon, so it is a comment and does not run");
    diagnose_hint(reader->diagnostics, "put each statement on a line of its own");
}

// Growing the arrays would copy a long program several times.
static void reserve_code(Image *image, size_t lines) {
    image->code.items = allocate_dense(lines, sizeof *image->code.items);
    image->lines.items = allocate_dense(lines, sizeof *image->lines.items);
    image->code.capacity = image->lines.capacity = lines;
}

// False at bytes that are not text.
static bool read_line(Reader *reader) {
    WordLines *lines = &reader->lines;
    word_lines_next(lines);
    const char *text = lines->place.text;
    const char *stray = text_first_stray(text, lines->end);
    if (stray) {
        Place place = lines->place;
        place.begin = (uint32_t)(stray - text);
        place.end = place.begin + 1;
        return diagnose_stray_bytes(reader->diagnostics, place);
    }
    lines->at = list_number_length(text);
    Word name;
    if (word_lines_word(lines, &name)) {
        read_instruction(reader, name);
        warn_about_lost_statement(reader);
    }
    return true;
}

static void repeat_line(Reader *reader, const Recent *same) {
    WordLines *lines = &reader->lines;
    Image *image = reader->image;
    Instruction instruction = image->code.items[same->index];
    SourceLine line = {.line = lines->place.line + 1, .text = image->lines.items[same->index].text};
    array_push(&image->code, instruction);
    array_push(&image->lines, line);
    if (lines->rest[same->length] == '\n') {
        lines->rest += same->length + 1;
        lines->place.line++;
        return;
    }
    word_lines_next(lines);
    warn_about_lost_statement(reader);
}

static size_t hash_of(const char *text, size_t length) {
    uint64_t hash = 0;
    for (size_t at = 0; length >= sizeof hash && at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, text + (at + sizeof word < length ? at : length - sizeof word), sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15U;
    }
    for (size_t at = 0; length < sizeof hash && at < length; at++)
        hash = (hash ^ (unsigned char)text[at]) * 0x9e3779b97f4a7c15U;
    return (size_t)(hash >> (64 - RECENT_BITS));
}

// An unrolled program repeats a few lines many times.
static bool read_or_repeat_line(Reader *reader, Recent *by_hash) {
    const char *text = reader->lines.rest;
    size_t length = strcspn(text, "\n#;/");
    // One slash begins no comment.
    if (text[length] == '/' && text[length + 1] != '/')
        return read_line(reader);
    Recent *recent = &by_hash[hash_of(text, length)];
    if (recent->text && recent->length == length && memcmp(recent->text, text, length) == 0) {
        repeat_line(reader, recent);
        return true;
    }
    size_t index = reader->image->code.count;
    size_t errors = reader->diagnostics->errors;
    size_t branches = reader->branches.count;
    if (!read_line(reader))
        return false;
    if (reader->image->code.count > index && reader->diagnostics->errors == errors &&
        reader->branches.count == branches && text_is_ascii(text, length))
        *recent = (Recent){text, (uint32_t)length, (uint32_t)index};
    return true;
}

static bool read_code(Reader *reader, uint32_t most_lines) {
    WordLines *lines = &reader->lines;
    size_t count = count_lines(lines->rest);
    reserve_code(reader->image, count < most_lines ? count : most_lines);
    Recent recent[1 << RECENT_BITS] = {0};
    while (*lines->rest && lines->place.line < most_lines)
        if (!read_or_repeat_line(reader, recent))
            return false;
    return !word_lines_next(lines) || diagnose_error(reader->diagnostics, lines->place,
                                                     "too many lines: the limit is %u", most_lines);
}

static void add_memories(Image *image, const MemoryWords *contents) {
    for (size_t id = 0; id < NYU_MEMORY_COUNT; id++) {
        const WordMemory *memory = &nyu_memories[id];
        array_push(&image->symbols, (ImageSymbol){.name = memory->name,
                                                  .kind = SYMBOL_DATA,
                                                  .item_size = NYU_WORD_BYTES,
                                                  .address = memory->address,
                                                  .size = memory->words * NYU_WORD_BYTES});
        if (!contents || !contents[id].count)
            continue;
        Segment segment = {.address = memory->address};
        buffer_append(&segment.bytes, contents[id].words, contents[id].count * NYU_WORD_BYTES);
        array_push(&image->segments, segment);
    }
}

static bool assemble_nyu(const FrontEnd *self, const char *path, const char *text,
                         const AsmOptions *options, Image *image, Diagnostics *diagnostics) {
    (void)self;
    _Static_assert((int)NYU_MEMORY_COUNT <= (int)MOST_MEMORIES, "each memory can be loaded");
    _Static_assert(LIMIT_EXPANDED_LINES <= LIMIT_INSTRUCTIONS, "a line is at most one instruction");
    *image =
        (Image){.set = ISA_NYU,
                .variant = setting_is(options, "nyu.division", "floor") ? NYU_FLOORS_DIVISION : 0,
                .code_address = DEFAULT_CODE_ADDRESS,
                .mvl = options->mvl};
    array_push(&image->files, arena_string(&image->strings, path));
    Diagnostics found = {0};
    Reader reader = {word_lines_of(path, text, " \t,"), image, &found};
    for (size_t i = 0; i < nyu_mnemonic_count; i++)
        names_set(&reader.mnemonics, nyu_mnemonics[i].name, (void *)&nyu_mnemonics[i]);
    Place file = {.file = path};
    if (read_code(&reader, LIMIT_EXPANDED_LINES / (options->sandbox ? LIMIT_GRADED_DIVISOR : 1)))
        resolve_nyu_branches(image, &reader.branches,
                             setting_is(options, "nyu.branch_offsets", "lines"),
                             reader.lines.place.line, &found);
    add_memories(image, options->memories);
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
    names_free(&reader.mnemonics);
    if (!assembled)
        image_free(image);
    return assembled;
}

static bool name_instructions(const char *mnemonic, InstructionSet *set) {
    for (size_t i = 0; i < nyu_mnemonic_count; i++) {
        if (strcasecmp(nyu_mnemonics[i].name, mnemonic) != 0)
            continue;
        Instruction blank = nyu_blank_instruction(&nyu_mnemonics[i]);
        set->sources[blank.opcode] = (uint8_t)(1 << blank.source);
        return true;
    }
    return false;
}

const FrontEnd nyu_front_end = {"nyu", .assemble = assemble_nyu, .title = "NYU ECE-GY 9413",
                                .name_instructions = name_instructions};
