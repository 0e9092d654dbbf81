// Warns of numbers that mean one thing on paper and another in a source.
#include "asm/common/assembler.h"

#include <string.h>

static const char digits[] = "0123456789";

static bool is_usual_base(const Line *line, Token token) {
    const char *text = line->text + token.span.begin;
    size_t length = token.span.end - token.span.begin;
    return length == 1 ? *text == '2' : length == 2 && strncmp(text, "10", 2) == 0;
}

// The 000 of 1,000.
static bool is_digit_group(const Line *line, Token before, Token token) {
    const char *text = line->text + token.span.begin;
    return is_numeral(before.kind) && before.span.end + 1 == token.span.begin && text[-1] == ',' &&
           *text == '0' && strspn(text, digits) == 3;
}

static void warn_about_hidden_values(Assembler *as, const Line *line, Token last) {
    const char *rest = line->text + last.span.end;
    if (!is_numeral(last.kind) || *rest != ';' || rest[strspn(rest, ";；0123456789.+-eE \t")] ||
        !strpbrk(rest, digits))
        return;
    warn_at(as, line, (Span){last.span.end, last.span.end + 1},
            "a semicolon starts a comment, so the values after it are not stored");
    hint(as, "separate values with commas");
}

void warn_about_numbers(Assembler *as, const Line *line, bool lists_numbers) {
    const Token *tokens = as->tokens.items;
    bool has_warned_of_groups = false;
    for (size_t i = 2; i < as->tokens.count; i++) {
        if (tokens[i].kind == '^' && is_usual_base(line, tokens[i - 1])) {
            warn_at(as, line, tokens[i].span, "^ is exclusive or, not a power");
            hint(as, "write a power as 1<<10 or 1e3, and an exclusive or with 0x2 or 0xA");
        }
        if (lists_numbers && !has_warned_of_groups &&
            is_digit_group(line, tokens[i - 2], tokens[i])) {
            warn_at(as, line, tokens[i].span,
                    "this is read as a new value; write one number without separators");
            has_warned_of_groups = true;
        }
    }
    if (lists_numbers)
        warn_about_hidden_values(as, line, *array_last(&as->tokens));
}
