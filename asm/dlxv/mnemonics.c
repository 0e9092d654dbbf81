// Finds the rows of the instruction table that a typed mnemonic can mean.
#include "asm/dlxv/words.h"

#include "isa/support/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

static const struct {
    const char *letters;
    char scalar_side;
} endings[] = {{"V", 0}, {"VV", 0}, {"VS", 'r'}, {"SV", 'l'}};

// Shifts and logic work on bits, so a real type's suffix only gives their width.
static bool read_suffix(const InstructionInfo *info, const char *suffix, Form *form) {
    form->type = (uint8_t)info_default_type(info);
    form->has_suffix = suffix[0];
    if (!suffix[0])
        return true;
    if (suffix[0] != '.' || !suffix[1] || suffix[2])
        return false;
    for (ElementType type = 0; type < TYPE_COUNT; type++) {
        if (toupper((unsigned char)suffix[1]) != type_suffix(type))
            continue;
        if (info->traits & TRAIT_BITS)
            type = type_size(type) == 8 ? TYPE_INT64 : TYPE_INT32;
        form->type = (uint8_t)type;
        return info_takes_type(info, type);
    }
    return false;
}

// `rest` is what was typed after the stem of a spelling, which may end in a star.
static bool read_ending(const InstructionInfo *info, bool is_starred, const char *rest,
                        Form *form) {
    if (!is_starred)
        return read_suffix(info, rest, form);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t length = strlen(endings[i].letters);
        form->scalar_side = endings[i].scalar_side;
        if (strncasecmp(rest, endings[i].letters, length) == 0 &&
            read_suffix(info, rest + length, form))
            return true;
    }
    return false;
}

static const char *next_spelling(const char *spelling) {
    const char *space = strchr(spelling, ' ');
    return space ? space + 1 : NULL;
}

static void add_form(Mnemonic *mnemonic, const InstructionInfo *info, Form form) {
    size_t operands = info_operand_count(info);
    if (!mnemonic->count || operands < mnemonic->fewest_operands)
        mnemonic->fewest_operands = operands;
    if (operands > mnemonic->most_operands)
        mnemonic->most_operands = operands;
    mnemonic->loads |= info->unit_class == CLASS_LOAD;
    mnemonic->is_indexed |=
        info_has_operand(info, OPERAND_VB) && info_has_operand(info, OPERAND_ADDRESS);
    if (mnemonic->count == COUNT_OF(mnemonic->forms))
        return;
    size_t at = mnemonic->count++;
    for (; at && mnemonic->forms[at - 1].opcode > form.opcode; at--)
        mnemonic->forms[at] = mnemonic->forms[at - 1];
    mnemonic->forms[at] = form;
}

// Every row's spellings and then its opcode, as one text that can be searched a block at a time.
// C promises no longer string than this, so a block of zeros always follows.
enum { LONGEST_INDEX = 4095, BLOCK = 32 };
static const char spelling_index[LONGEST_INDEX + 2 * BLOCK] =
#define OP(name, opcode, spellings, ...) " " spellings " =" #opcode
#include "isa/dlxv/instructions.def"
#undef OP
    ;

// Whether a spelling with these two letters may begin after a place in the block. Compilers make a
// few SIMD instructions of this, where strstr took a quarter of a sweep's time.
static bool block_has_start(const char *block, char first, char second) {
    uint8_t found = 0;
    for (size_t i = 0; i < BLOCK; i++)
        found |= (block[i] == ' ') & (block[i + 1] == first) & (block[i + 2] == second);
    return found;
}

static void try_spelling(Mnemonic *mnemonic, const char *spelling, const char *name) {
    size_t stem = 0;
    for (; spelling[stem] != ' ' && spelling[stem] != '*'; stem++)
        if (spelling[stem] == '=' || spelling[stem] != toupper((unsigned char)name[stem]))
            return;
    Form form = {(uint8_t)strtol(strchr(spelling, '=') + 1, NULL, 10)};
    const InstructionInfo *info = &instruction_table[form.opcode];
    if (read_ending(info, spelling[stem] == '*', name + stem, &form))
        add_form(mnemonic, info, form);
}

Mnemonic forms_of(const char *name) {
    Mnemonic mnemonic = {0};
    char first = (char)toupper((unsigned char)name[0]);
    char second = (char)(first && name[1] ? toupper((unsigned char)name[1]) : ' ');
    for (const char *block = spelling_index; *block; block += BLOCK) {
        if (!block_has_start(block, first, second))
            continue;
        for (const char *at = block; at < block + BLOCK; at++)
            if (at[2] == second && at[1] == first && at[0] == ' ')
                try_spelling(&mnemonic, at + 1, name);
    }
    return mnemonic;
}

// A program uses few mnemonics, so each is looked for once and remembered.
const Mnemonic *table_mnemonic(Assembler *as, const char *name) {
    Mnemonic *mnemonic = names_find(&dlxv(as)->mnemonics, name);
    if (!mnemonic) {
        mnemonic = arena_allocate(&as->arena, sizeof *mnemonic);
        names_set(&dlxv(as)->mnemonics, name, mnemonic);
        *mnemonic = forms_of(name);
    }
    return mnemonic->count ? mnemonic : NULL;
}

bool name_dlxv_instructions(const char *mnemonic, InstructionSet *set) {
    enum { VECTORS = 1 << SOURCE_V };
    size_t stem = strcspn(mnemonic, ".");
    bool two_vectors = stem > 2 && strncasecmp(mnemonic + stem - 2, "VV", 2) == 0;
    Mnemonic found = forms_of(mnemonic);
    for (const Form *form = found.forms; form < found.forms + found.count; form++) {
        bool chooses = info_has_operand(&instruction_table[form->opcode], OPERAND_ANY_B);
        set->sources[form->opcode] = chooses && form->scalar_side ? (uint8_t)~VECTORS
                                     : chooses && two_vectors     ? VECTORS
                                                                  : UINT8_MAX;
    }
    return found.count;
}

bool mnemonic_has_operand(const Mnemonic *mnemonic, OperandKind kind) {
    for (size_t i = 0; mnemonic && i < mnemonic->count; i++)
        if (info_has_operand(&instruction_table[mnemonic->forms[i].opcode], kind))
            return true;
    return false;
}

// A word is offered with the typed suffix too, so that `MULXS.D` finds `MULVS.D`.
static void offer_spellings(Suggestion *nearest, const InstructionInfo *info) {
    const char *typed_suffix = strrchr(nearest->typed, '.');
    Form form = {0};
    bool keeps_suffix = typed_suffix && read_suffix(info, typed_suffix, &form);
    for (const char *spelling = info->spellings; spelling; spelling = next_spelling(spelling)) {
        size_t stem = strcspn(spelling, " *");
        bool starred = spelling[stem] == '*';
        for (size_t i = 0; i < (starred ? COUNT_OF(endings) : 1); i++) {
            char word[SUGGESTION_SIZE];
            snprintf(word, sizeof word, "%.*s%s%s", (int)stem, spelling,
                     starred ? endings[i].letters : "", keeps_suffix ? typed_suffix : "");
            suggestion_offer(nearest, word);
        }
    }
}

static bool has_vector_operand(const Statement *statement) {
    for (const Expr *operand = statement->operands; operand; operand = operand->next)
        if (is_vector_register(operand))
            return true;
    return false;
}

const char *vector_counterpart(Assembler *as, const Pending *pending) {
    const Statement *statement = &pending->statement;
    const InstructionInfo *info = first_row(pending->mnemonic);
    if ((info->traits & TRAIT_VECTOR) || !has_vector_operand(statement))
        return NULL;
    if (pending->mnemonic->loads)
        return "LV";
    if (info->unit_class == CLASS_STORE)
        return "SV";
    int stem = (int)strcspn(info->spellings, ". ");
    const char *name = arena_printf(&as->arena, "%.*sV", stem, info->spellings);
    return find_mnemonic(as, name) && strcasecmp(name, statement->name) != 0 ? name : NULL;
}

static void offer_words(Suggestion *nearest, const Spelling *spelling) {
    for (size_t i = 0; i < spelling->word_count; i++)
        for (const char *item = spelling->words[i].spellings; item; item = next_spelling(item)) {
            char word[SUGGESTION_SIZE];
            snprintf(word, sizeof word, "%.*s", (int)strcspn(item, " "), item);
            suggestion_offer(nearest, word);
        }
}

// Of equally near words, the first offered wins: those with as many operands as were typed, and
// vector instructions if a V register was.
static void suggest_mnemonic(Assembler *as, const Statement *statement) {
    Suggestion nearest = suggestion_for(statement->name);
    bool vector = has_vector_operand(statement);
    const Spelling *spelling = spelling_of(as);
    for (const Spelling *own = spelling; own->parent; own = own->parent)
        offer_words(&nearest, own);
    for (int unlikeness = 0; unlikeness <= 3; unlikeness++)
        for (const InstructionInfo *info = instruction_table;
             info < instruction_table + OPCODE_LIMIT; info++) {
            if (!(spelling->refuses && spelling->refuses(info)) &&
                2 * (vector != (bool)(info->traits & TRAIT_VECTOR)) +
                        (info_operand_count(info) != statement->operand_count) ==
                    unlikeness)
                offer_spellings(&nearest, info);
        }
    offer_words(&nearest, &dlxv_spelling);
    if (suggestion_likely(&nearest))
        hint(as, "did you mean %s?", nearest.best);
}

static bool point_to_its_notation(Assembler *as, const char *name) {
    const char *owners = NULL;
    const char *present = NULL;
    const char *twin = NULL;
    for (size_t i = 0; front_end_at(i); i++) {
        const FrontEnd *other = front_end_at(i);
        const Word *word = NULL;
        if (other->notation == as->notation) {
            present = other->title;
        } else if (notation_has(other->notation, name, &word)) {
            owners = arena_printf(&as->arena, "%s%s%s (%s)", owners ? owners : "",
                                  owners ? " or of " : "", other->title, other->name);
            bool has_twin = word && word->means && !word->expand && find_mnemonic(as, word->means);
            twin = has_twin ? word->means : twin;
        }
    }
    if (owners)
        hint(as, "%s is in the notation of %s; this listing is read as %s (asm.dialect)%s%s", name,
             owners, present, twin ? ", which has " : "", twin ? twin : "");
    return owners;
}

void report_unknown_mnemonic(Assembler *as, const Statement *statement) {
    error_at(as, statement->line, statement->name_span, "unknown instruction '%s'",
             statement->name);
    if (!as->diagnostics.last_was_kept)
        return;
    const Expr *first = statement->operands;
    if (directive_operands_needed(as, arena_printf(&as->arena, ".%s", statement->name)) >= 0)
        hint(as, "a directive starts with a dot: .%s", statement->name);
    else if (first && first->kind == EXPR_NAME &&
             (find_mnemonic(as, first->text) || directive_operands_needed(as, first->text) >= 0))
        hint(as, "a label ends with a colon: `%s:`", statement->name);
    else if (!point_to_its_notation(as, statement->name))
        suggest_mnemonic(as, statement);
}
