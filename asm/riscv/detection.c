// Whether a source is RISC-V's. The textbooks' notations share many of its words, and keep whatever
// they can read.
#include "asm/riscv/riscv.h"

#include <ctype.h>
#include <strings.h>

static bool starts_with_word(const char *text, const char *word) {
    return starts_with(text, word) && !is_name_byte(text[strlen(word)]);
}

// R1, or MIPS's $t0.
static bool has_foreign_register(const char *operands) {
    for (const char *at = operands; *at && *at != '#' && *at != '\n'; at++)
        if ((at == operands || !is_name_byte(at[-1])) &&
            (*at == '$' || ((*at | 0x20) == 'r' && isdigit((unsigned char)at[1]))))
            return true;
    return false;
}

static bool mentions_foreign_register(const char *text) {
    for (const char *line = text; line; line = strchr(line + 1, '\n'))
        if (has_foreign_register(line + (*line == '\n')))
            return true;
    return false;
}

// All its instructions may be in the header's macros. C has braces.
static bool includes_header(const char *text) {
    const char *line = strstr(text, "#include \"");
    return line && (line == text || line[-1] == '\n') && !strchr(text, '{');
}

static bool has_call_after_semicolon(const char *text) {
    for (const char *at = text; (at = strchr(at, ';')); at++)
        if (starts_with_word(after_blanks(at + 1), "ecall"))
            return true;
    return false;
}

// A source that includes another has no vocabulary to weigh.
bool riscv_recognises(const char *text) {
    // To the other notations these are comments.
    if ((includes_header(text) || has_call_after_semicolon(text)) &&
        !mentions_foreign_register(text))
        return true;
    if (!strstr(text, ".include"))
        return false;
    FREED_BY(buffer_free) Buffer line = {0};
    bool has_include = false;
    bool has_own_word = false;
    while (*text) {
        const char *word = first_word(next_listed_line(&text, &line));
        has_include |= starts_with_word(word, ".include");
        has_own_word |= starts_with_word(word, "ecall") || starts_with_word(word, "vsetvli") ||
                        starts_with_word(word, "vsetivli") || starts_with_word(word, ".option");
    }
    return has_include && has_own_word;
}

static bool is_mnemonic(const char *word) {
    uint16_t opcode = 0;
    const char *spelling = NULL;
    for (size_t i = 0; (spelling = riscv_mnemonic_at(i, &opcode)); i++)
        if (*spelling == (*word | 0x20) && strcasecmp(spelling, word) == 0)
            return true;
    return false;
}

static bool reads(const FrontEnd *front_end, const char *mnemonic) {
    InstructionSet set = {0};
    const Notation *notation = front_end->notation;
    return notation && (front_end->name_instructions(mnemonic, &set) ||
                        (notation->name_own_instructions &&
                         notation->name_own_instructions(notation, mnemonic, &set)));
}

static bool is_only_ours(const FrontEnd *self, const char *mnemonic) {
    for (size_t i = 0; front_end_at(i); i++)
        if (front_end_at(i) != self && reads(front_end_at(i), mnemonic))
            return false;
    return true;
}

// The textbooks' notations take these too, but a slip elsewhere should not hand them the source.
static bool is_spelt_in_full(const char *mnemonic) {
    const char *ending = strchr(mnemonic, '.');
    return strcasecmp(mnemonic, "vsetvli") == 0 || (ending && strcasecmp(ending, ".v") == 0);
}

static bool is_own_directive(const char *name) {
    return strcmp(name, ".option") == 0 || strcmp(name, ".attribute") == 0 ||
           strcmp(name, ".insn") == 0;
}

// As the first of several operands. Names such as ra, f0 and the Cray's s1 are DLXV's too.
static bool has_own_register(const char *operands) {
    char name[4] = "";
    size_t length = strcspn(operands, ", \t");
    if (length < 2 || length >= sizeof name || !*after_blanks(operands + length))
        return false;
    memcpy(name, operands, length);
    return strchr("xtas", *name) && isdigit((unsigned char)name[1]) &&
           riscv_register_named(name, length) != REGISTER_SINK &&
           front_end_at(0)->register_alias(name) == REGISTER_SINK;
}

size_t riscv_weigh(const FrontEnd *self, const Vocabulary *vocabulary) {
    size_t signs = 0;
    size_t counter_signs = 0;
    size_t only_ours = 0;
    bool calls_system = false;
    array_each (used, vocabulary) {
        if (*used->name == '.') {
            signs += is_own_directive(used->name);
            continue;
        }
        if (has_foreign_register(used->operands)) {
            counter_signs++;
            continue;
        }
        bool is_shared = reads(front_end_at(0), used->name);
        if (!is_mnemonic(used->name)) {
            counter_signs += is_shared;
            continue;
        }
        signs += !is_shared || has_own_register(used->operands);
        only_ours += !is_shared && (is_spelt_in_full(used->name) || is_only_ours(self, used->name));
        calls_system |= strcasecmp(used->name, "ecall") == 0;
    }
    // What looks like another set's register may be a label.
    return calls_system || signs > counter_signs ? 1 + only_ours : 0;
}
