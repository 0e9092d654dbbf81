// Exercises print several instructions on a line, with semicolons between them. Here that makes all
// but the first a comment, so a comment that assembles draws a warning, unless it only says again
// what its line does.
#include "asm/dlxv/dlxv.h"

#include <ctype.h>

// Most comments are prose, and this spares them the parser.
static bool may_be_statement(Assembler *as, const Statement *own, const char *comment) {
    comment += list_number_length(comment);
    comment += strspn(comment, " \t");
    size_t length = 0;
    while (isalnum((unsigned char)comment[length]) || comment[length] == '.')
        length++;
    bool is_typeset = *comment && strchr("\xc2\xe2\xe3\xef", *comment);
    return own->arrow || is_typeset ||
           (toupper((unsigned char)*comment) == 'V' &&
            (strstr(comment, "<-") || strstr(comment, "←"))) ||
           (length && find_mnemonic(as, arena_copy(&as->arena, comment, length)));
}

// The comment is cleaned as a source's line is, and stays in its place behind the statement.
static bool parse_comment(Assembler *as, const Statement *own, Pending *hidden) {
    const char *text = own->line->text;
    Block cleaned = split_source(&as->arena, text + own->comment, 0);
    if (!cleaned.count)
        return false;
    Line *line = arena_allocate(&as->arena, sizeof *line);
    *line = *own->line;
    line->text = cleaned.lines[0].text;
    as->tokens_read = 0;
    if (as->notation->tokenize(as, line) || as->tokens.items[0].kind == TOKEN_YYEOF ||
        !parse_statement(as, line, 0))
        return false;
    *hidden = (Pending){.statement = as->statement};
    Statement *statement = &hidden->statement;
    if (statement->name)
        hidden->mnemonic = find_mnemonic(as, statement->name);
    else if (arrow_defines_constant(as, statement))
        return false;
    lower_statement(as, hidden);
    return hidden->mnemonic != NULL;
}

// In a fragment any word could be an input, as in `move result, r1`.
static bool is_word(Assembler *as, const Expr *operand) {
    if (operand->kind == EXPR_BINARY)
        return is_word(as, operand->left) || is_word(as, operand->right);
    if (operand->kind != EXPR_NAME || is_declared(as, operand->text))
        return false;
    const char *rest = operand->text + 1;
    return (*rest & 0x80) ||
           (strlen(rest) > 1 && !rest[strspn(rest, "abcdefghijklmnopqrstuvwxyz")]);
}

static bool has_commas(const Statement *statement) {
    return memchr(statement->line->text + statement->span.begin, ',',
                  statement->span.end - statement->span.begin);
}

static bool is_in_capitals(const Statement *statement) {
    return !strpbrk(statement->name, "abcdefghijklmnopqrstuvwxyz");
}

static bool reads_as_prose(Assembler *as, const Statement *own, const Statement *hidden,
                           const Instruction *instruction) {
    const Expr *first = hidden->operands;
    bool moves_data = instruction_accesses_memory(instruction) && first && count_registers(first);
    for (const Expr *operand = first; operand; operand = operand->next)
        if (is_word(as, operand) && (hidden->arrow || !moves_data))
            return true;
    if (hidden->arrow || is_in_capitals(hidden))
        return false;
    if (hidden->operand_count > 1)
        return has_commas(own) && !has_commas(hidden);
    // `halt` and `print sum` are English too.
    return is_in_capitals(own) ||
           (instruction->opcode == OP_PRINT && first && !count_registers(first));
}

// An arrow is also the usual way to say what a register holds.
static bool is_annotation(const Statement *own, const Statement *hidden, RegisterUse ours,
                          RegisterUse theirs) {
    if (!hidden->arrow)
        return false;
    if (!own->arrow)
        return hidden->arrow == '=' || use_reads(ours, theirs.written) ||
               !register_is_v(theirs.written) ||
               !(register_is_v(theirs.a) || register_is_v(theirs.b));
    if (hidden->arrow != own->arrow)
        return hidden->arrow == '=';
    return !register_is_v(theirs.written) && theirs.written != REGISTER_SINK &&
           use_reads(ours, theirs.written);
}

// Whether the second builds on the first's result, or takes in another vector.
static bool goes_further(RegisterUse ours, RegisterUse theirs) {
    const Register sources[] = {theirs.a, theirs.b};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if ((register_is_v(sources[i]) || sources[i] == ours.written) &&
            !use_reads(ours, sources[i]))
            return true;
    return false;
}

static bool restates(const Instruction *own, const Instruction *hidden) {
    RegisterUse ours = instruction_registers(own);
    RegisterUse theirs = instruction_registers(hidden);
    UnitClass our_class = instruction_info(own)->unit_class;
    UnitClass their_class = instruction_info(hidden)->unit_class;
    bool reports_or_stops = hidden->opcode == OP_PRINT || instruction_halts(hidden);
    if (hidden->opcode == OP_NOP || (ours.also_sets_length && theirs.written == REGISTER_VLR))
        return true;
    if (our_class == CLASS_BRANCH)
        return reports_or_stops ||
               (their_class == CLASS_BRANCH && own->constant == hidden->constant);
    if (own->opcode == OP_TRAP || own->opcode == OP_HALT)
        return reports_or_stops && instruction_halts(own) == instruction_halts(hidden);
    if (ours.written != theirs.written)
        return false;
    if (ours.written == REGISTER_SINK)
        return our_class == their_class && !instruction_halts(hidden) &&
               (our_class == CLASS_STORE ? ours.stored == theirs.stored
                                         : ours.b == theirs.b && own->constant == hidden->constant);
    return !goes_further(ours, theirs) &&
           (!instruction_is_vector(own) || our_class == their_class ||
            !use_reads(theirs, ours.written));
}

static bool hides_statement(Assembler *as, Pending *pending, Pending *hidden) {
    const Statement *own = &pending->statement;
    Instruction ours;
    Instruction theirs;
    return may_be_statement(as, own, own->line->text + own->comment) &&
           parse_comment(as, own, hidden) && bind_instruction(as, hidden, &theirs) &&
           bind_instruction(as, pending, &ours) &&
           !reads_as_prose(as, own, &hidden->statement, &theirs) &&
           !is_annotation(own, &hidden->statement, instruction_registers(&ours),
                          instruction_registers(&theirs)) &&
           !restates(&ours, &theirs);
}

void warn_about_lost_statements(Assembler *as) {
    const char *last_text = NULL; // `.rept` gives the same line again and again
    as->in_data = false;
    as->is_reading_comments = true;
    array_each (pending, &dlxv(as)->pending) {
        const Statement *own = &pending->statement;
        if (!own->comment || !pending->mnemonic || own->line->text == last_text)
            continue;
        last_text = own->line->text;
        as->quiet = true;
        Pending hidden;
        bool hides = hides_statement(as, pending, &hidden);
        as->quiet = false;
        if (!hides)
            continue;
        uint32_t begin = own->comment + (uint32_t)strspn(last_text + own->comment, " \t");
        Span span = {begin, begin + (uint32_t)strcspn(last_text + begin, ";")};
        const char *message =
            "this statement follows a semicolon, so it is a comment and does not run";
        // An exercise's line of arrows has no values that would show the loss, only a wrong time.
        if (as->is_fragment && own->arrow == '<' && hidden.statement.arrow == '<')
            error_at(as, own->line, span, "%s", message);
        else
            warn_at(as, own->line, span, "%s", message);
        hint(as, "put each statement on a line of its own");
    }
}
