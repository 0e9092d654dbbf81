#include "asm/dlxv/words.h"

#include <ctype.h>
#include <strings.h>

// The size of the item of `list` that `name` starts with, when one of `endings` or nothing follows.
static size_t listed_stem(const char *list, const char *name, const char *endings) {
    int initial = toupper((unsigned char)*name);
    for (const char *item = list; initial && (item = strchr(item, initial)); item++) {
        size_t length = 1;
        while (item[length] > ' ' && item[length] == toupper((unsigned char)name[length]))
            length++;
        if (item[length] <= ' ' && (item == list || item[-1] == ' ') &&
            (!name[length] || (endings && listed_stem(endings, name + length, NULL))))
            return length;
    }
    return 0;
}

const Word *own_word(const Spelling *spelling, const char *name, bool *has_ending) {
    for (const Word *word = spelling->words; word < spelling->words + spelling->word_count;
         word++) {
        size_t stem = listed_stem(word->spellings, name, spelling->endings);
        if (stem && has_ending)
            *has_ending = name[stem];
        if (stem)
            return word;
    }
    return NULL;
}

static const Word *find_word(const Spelling *spelling, const char *name) {
    const Word *word = NULL;
    for (; spelling && !word; spelling = spelling->parent)
        word = own_word(spelling, name, NULL);
    return word;
}

static bool is_refused(const Spelling *spelling, const Mnemonic *mnemonic) {
    for (size_t i = 0; spelling->refuses && i < mnemonic->count; i++)
        if (spelling->refuses(&instruction_table[mnemonic->forms[i].opcode]))
            return true;
    return false;
}

const Mnemonic *find_mnemonic(Assembler *as, const char *name) {
    Mnemonic *mnemonic = names_find(&dlxv(as)->words, name);
    if (mnemonic)
        return mnemonic->count ? mnemonic : NULL;
    mnemonic = arena_allocate(&as->arena, sizeof *mnemonic);
    names_set(&dlxv(as)->words, name, mnemonic);
    const Word *word = find_word(spelling_of(as), name);
    *mnemonic = forms_of(word && word->means ? word->means : name);
    mnemonic->word = word;
    if (word && word->fewest)
        mnemonic->fewest_operands = word->fewest;
    if (!word && is_refused(spelling_of(as), mnemonic))
        mnemonic->count = 0;
    return mnemonic->count ? mnemonic : NULL;
}

size_t weigh_words(const FrontEnd *self, const Vocabulary *vocabulary) {
    const Spelling *spelling = self->notation->spelling;
    size_t signs = 0;
    array_each (used, vocabulary) {
        bool has_ending = false;
        const Word *word = own_word(spelling, used->name, &has_ending);
        signs += word && !word->is_shared && !has_ending;
    }
    for (size_t i = 0; signs && i < vocabulary->count; i++) {
        const char *name = vocabulary->items[i].name;
        Mnemonic mnemonic = find_word(spelling, name) ? (Mnemonic){0} : forms_of(name);
        signs -= is_refused(spelling, &mnemonic);
    }
    return signs;
}

bool name_instructions_of_word(const Notation *notation, const char *mnemonic,
                               InstructionSet *set) {
    const Word *word = find_word(notation->spelling, mnemonic);
    return word && word->means && name_dlxv_instructions(word->means, set);
}

bool notation_has(const Notation *notation, const char *name, const Word **word) {
    if (!notation || notation->target != &dlxv_target)
        return false;
    const Spelling *spelling = notation->spelling;
    *word = find_word(spelling, name);
    return forms_of(name).count ? !spelling->parent : *word != NULL;
}

Expr *operand_at(const Pending *pending, size_t index) {
    Expr *operand = pending->statement.operands;
    for (; operand && index; index--)
        operand = operand->next;
    return operand;
}

bool has_operands(Assembler *as, const Pending *pending, size_t count, const char *example) {
    const Statement *statement = &pending->statement;
    if (statement->operand_count == count)
        return true;
    error_at(as, statement->line, statement->span, "too %s operands for %s",
             statement->operand_count < count ? "few" : "many", statement->name);
    return hint(as, "write `%s %s`", statement->name, example);
}

bool rewrite_as(Assembler *as, Pending *pending, const char *mnemonic, const Expr *first,
                const Expr *second, const Expr *third) {
    const Expr *operands[] = {first, second, third};
    Expr **link = &pending->statement.operands;
    size_t count = 0;
    for (; count < COUNT_OF(operands) && operands[count]; count++) {
        *link = arena_duplicate(&as->arena, operands[count], sizeof(Expr));
        link = &(*link)->next;
    }
    *link = NULL;
    pending->statement.operand_count = count;
    pending->mnemonic = mnemonic ? table_mnemonic(as, mnemonic) : pending->mnemonic;
    return true;
}

void add_helper(Assembler *as, const Pending *pending, const char *mnemonic, const Expr *first,
                const Expr *second, const Expr *third) {
    Pending helper = *pending;
    helper.is_helper = helper.untimed = true;
    helper.statement.comment = 0;
    rewrite_as(as, &helper, mnemonic, first, second, third);
    add_instruction(as, &helper);
}

Expr *number_operand(Assembler *as, const Pending *pending, uint64_t number) {
    Expr *operand = make_expression(&as->arena, EXPR_INTEGER, pending->statement.line,
                                    pending->statement.name_span);
    operand->integer = number;
    operand->hashed = true;
    return operand;
}

Expr *register_operand(Assembler *as, const Pending *pending, Register id) {
    Expr *operand = make_expression(&as->arena, EXPR_REGISTER, pending->statement.line,
                                    pending->statement.name_span);
    operand->id = id;
    operand->text = register_name(id);
    return operand;
}

Expr *hidden_register(Assembler *as, const Pending *pending, const char *name) {
    Expr *operand = register_operand(as, pending, REGISTER_SINK);
    operand->text = name;
    return operand;
}

bool is_constant_so_far(Assembler *as, const Expr *operand) {
    if (operand->kind != EXPR_NAME || operand->hashed)
        return could_be_constant(operand);
    const char *name = operand->text;
    bool is_like_register = strchr("RrVvFf$", *name) || cray_register(name) != REGISTER_SINK ||
                            register_of_alias(name) != REGISTER_SINK || strcasecmp(name, "A0") == 0;
    return !is_like_register || !is_never_defined(as, name);
}
