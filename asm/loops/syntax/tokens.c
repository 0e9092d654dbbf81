// Makes what books print into C's shape. A line's end becomes ';' unless the statement plainly goes
// on; DO, THEN and their ends become braces; and list numbers and headings go.
#include "asm/loops/syntax/tokens.h"

#include <ctype.h>

enum { NO_LABEL = -1 };

// A block that no brace of the source's own opened.
typedef struct {
    Lexeme opener; // DO, THEN, or '{' for the source's own
    int64_t label;
    uint32_t indent;
} OpenBlock;

typedef enum { IN_STATEMENT, IN_BRACKETED_HEADER, IN_DO, IN_IF_THEN, IN_DECLARATION } Within;

typedef struct {
    LoopSource *source;
    Lexeme *at;
    Lexemes *out;
    ARRAY(OpenBlock) blocks;
    OpenBlock header; // of the DO that is being read
    Within within;
    int depth;
    int64_t label; // of this statement
    bool at_start, has_if;
    bool has_ends, has_end_words; // of loops; and of those or of ifs
} Punctuator;

static bool ends_operand(int kind) {
    return kind == LOOP_NAME || kind == LOOP_INTEGER || kind == LOOP_REAL || kind == ')' ||
           kind == ']' || kind == LOOP_SQUARED;
}

static bool starts_operand(int kind) {
    return kind == LOOP_NAME || kind == LOOP_INTEGER || kind == LOOP_REAL || kind == '(';
}

static int last_kind(const Punctuator *p) {
    return p->out->count ? array_last(p->out)->kind : ';';
}

// A lexeme that the source left out. It has no width.
static void supply(Punctuator *p, int kind) {
    Stretch after = p->out->count ? array_last(p->out)->stretch : p->at->stretch;
    array_push(p->out, (Lexeme){kind, .stretch = {after.end, after.end, after.line}});
}

static uint32_t indent_of(const Punctuator *p, const Lexeme *lexeme) {
    Place place = place_of_stretch(p->source, lexeme->stretch);
    return (uint32_t)strspn(place.text, " \t");
}

static int innermost(const Punctuator *p) {
    return p->blocks.count ? array_last(&p->blocks)->opener.kind : 0;
}

static void open_block(Punctuator *p, OpenBlock block) {
    supply(p, '{');
    array_push(&p->blocks, block);
    p->within = IN_STATEMENT;
    p->at_start = true;
}

static void close_block(Punctuator *p) {
    supply(p, '}');
    p->blocks.count--;
}

static void end_statement(Punctuator *p) {
    if (p->within == IN_DO) {
        open_block(p, p->header);
        return;
    }
    if (!p->at_start)
        supply(p, ';');
    while (p->label != NO_LABEL && innermost(p) == LOOP_DO &&
           array_last(&p->blocks)->label == p->label)
        close_block(p);
    p->label = NO_LABEL;
    p->within = IN_STATEMENT;
    p->at_start = true;
}

static const Lexeme *next_on_any_line(const Lexeme *lexeme) {
    while (lexeme->kind == LOOP_NEWLINE)
        lexeme++;
    return lexeme;
}

static bool continues(const Punctuator *p) {
    int last = last_kind(p);
    int next = next_on_any_line(p->at)->kind;
    if (p->depth ||
        !(ends_operand(last) || last == LOOP_BY_ONE || last == '}' || last == LOOP_JUMP))
        return true;
    return next == LOOP_BOTH || next == LOOP_EITHER ||
           (next > 0 && next < 128 && strchr("+-*/?:={", next));
}

// Where nothing ends a loop, a line that is indented less than its body does.
static void close_by_indentation(Punctuator *p) {
    const Lexeme *next = next_on_any_line(p->at);
    if (p->has_ends || next->kind == LOOP_YYEOF)
        return;
    while (innermost(p) == LOOP_DO && array_last(&p->blocks)->label == NO_LABEL) {
        OpenBlock *block = array_last(&p->blocks);
        if (last_kind(p) == '{')
            block->indent = indent_of(p, next);
        if (indent_of(p, next) >= block->indent)
            return;
        close_block(p);
    }
}

static void take_newline(Punctuator *p) {
    if (p->at[1].kind == LOOP_NEWLINE || (!p->at_start && continues(p)))
        return;
    if (!p->at_start)
        end_statement(p);
    close_by_indentation(p);
}

// `10`, `1.`, `1)`, `(1)`, `S1:` or `S1` before a statement. Returns whether there was one.
static bool take_label(Punctuator *p) {
    Lexeme *at = p->at;
    if (at->kind == '(' && at[1].kind == LOOP_INTEGER && at[2].kind == ')') {
        p->at += 2;
        return true;
    }
    if (at->kind == LOOP_INTEGER || at->kind == LOOP_REAL) {
        p->label = strtoll(at->text, NULL, 10);
        p->at += at[1].kind == ')' || at[1].kind == ':';
        return true;
    }
    bool is_numbered =
        at->kind == LOOP_NAME && strchr("Ss", *at->text) && isdigit((unsigned char)at->text[1]);
    if (at->kind != LOOP_NAME || !(at[1].kind == ':' || (is_numbered && at[1].kind == LOOP_NAME)))
        return false;
    if (is_numbered)
        array_push(p->out, (Lexeme){LOOP_LABEL, .stretch = at->stretch});
    p->at += at[1].kind == ':';
    return true;
}

static bool line_has_then(const Punctuator *p) {
    int depth = 0;
    const Lexeme *at = p->at + 1;
    for (; at->kind != LOOP_YYEOF && at->kind != ';' && !is_word(at, "if|then") &&
           (depth || at->kind != LOOP_NEWLINE);
         at++)
        depth += (at->kind == '(') - (at->kind == ')');
    return is_word(next_on_any_line(at), "then");
}

static void take_if(Punctuator *p) {
    array_push(p->out, (Lexeme){LOOP_IF, .stretch = p->at->stretch});
    p->within = line_has_then(p) ? IN_IF_THEN : IN_BRACKETED_HEADER;
    p->at_start = false;
    p->has_if = true;
    if (p->within == IN_IF_THEN) {
        supply(p, '(');
        p->depth++;
    }
}

static void take_then(Punctuator *p) {
    supply(p, ')');
    p->depth--;
    // In pseudocode, one statement or a braced block may follow, and nothing ends it.
    if (p->at[1].kind == '{' || (!ends_line(p->at[1].kind) && !p->has_end_words)) {
        p->within = IN_STATEMENT;
        p->at_start = true;
        return;
    }
    open_block(p, (OpenBlock){{LOOP_THEN, .stretch = p->at->stretch}, NO_LABEL});
}

static void take_else(Punctuator *p) {
    bool has_own_if = is_word(p->at, "elseif|elsif");
    if (!p->at_start)
        end_statement(p);
    OpenBlock block = innermost(p) == LOOP_THEN ? *array_last(&p->blocks) : (OpenBlock){0};
    if (block.opener.kind)
        close_block(p);
    array_push(p->out, (Lexeme){LOOP_ELSE, .stretch = p->at->stretch});
    if (has_own_if)
        take_if(p);
    else if (block.opener.kind && !is_word(p->at + 1, "if"))
        open_block(p, block);
}

// `for (i = 0 to 49)` is a DO in brackets, which are dropped.
static bool is_counting_header(const Punctuator *p) {
    if (p->at[1].kind != '(')
        return true;
    bool counts = false;
    int depth = 1;
    Lexeme *at = p->at + 2;
    for (; !ends_line(at->kind) && (depth += (at->kind == '(') - (at->kind == ')')); at++)
        counts = at->kind != ';' && (counts || at->kind == LOOP_TO || is_word(at, "to|downto"));
    if (counts && !depth)
        p->at[1].kind = at->kind = DROPPED;
    return counts && !depth;
}

static void take_loop(Punctuator *p) {
    Lexeme keyword = *p->at;
    bool is_for = is_word(p->at, "for");
    keyword.kind = is_for && !is_counting_header(p) ? LOOP_FOR : LOOP_DO;
    if (!is_for &&
        (p->at[1].kind == '{' || ends_line(p->at[1].kind) || is_word(p->at + 1, "while")))
        keyword.kind = LOOP_WHILE;
    array_push(p->out, keyword);
    p->at_start = false;
    p->within = keyword.kind == LOOP_DO ? IN_DO : IN_BRACKETED_HEADER;
    p->header = (OpenBlock){keyword, NO_LABEL};
    if (keyword.kind != LOOP_DO || p->at[1].kind != LOOP_INTEGER)
        return;
    p->header.label = strtoll((++p->at)->text, NULL, 10);
    p->at += p->at[1].kind == ',';
}

static void skip_statement(Punctuator *p) {
    while (!ends_line(p->at[1].kind) && p->at[1].kind != ';' && p->at[1].kind != '}')
        p->at++;
}

static void take_end(Punctuator *p) {
    const Lexeme *word = is_word(p->at, "end") ? p->at + 1 : p->at;
    int closes = is_word(word, "if|endif")                   ? LOOP_THEN
                 : is_word(word, "do|enddo|for|endfor|next") ? LOOP_DO
                                                             : 0;
    if (closes ? innermost(p) == closes : innermost(p) && innermost(p) != '{')
        close_block(p);
    else if (closes)
        reject_source(p->source, p->at->stretch, NULL, "no %s is open here",
                      closes == LOOP_DO ? "loop" : "IF ... THEN");
    skip_statement(p);
    end_statement(p);
}

// CONTINUE and a last RETURN do nothing. Inside a loop, C's are jumps.
static void take_continue(Punctuator *p) {
    bool is_return = is_word(p->at, "return|stop");
    bool is_plain = is_return ? p->blocks.count <= !p->source->is_fortran && last_kind(p) != ')' &&
                                    last_kind(p) != LOOP_ELSE
                              : p->source->is_fortran;
    p->at_start = false;
    if (!is_plain) {
        array_push(p->out, (Lexeme){LOOP_JUMP, .stretch = p->at->stretch});
        return;
    }
    skip_statement(p);
    end_statement(p);
}

static void take_implicit(Punctuator *p) {
    p->at = read_implicit(p->source, p->at);
}

static void take_parameter(Punctuator *p) {
    array_push(p->out, (Lexeme){LOOP_DIMENSION, .stretch = p->at->stretch});
    p->at_start = false;
    Lexeme *last = p->at;
    while (!ends_line(last[1].kind))
        last++;
    if (p->at[1].kind == '(' && last->kind == ')')
        p->at[1].kind = last->kind = DROPPED;
}

// Returns whether the statement starts with a keyword.
static bool take_keyword(Punctuator *p) {
    static const struct {
        const char *words;
        void (*take)(Punctuator *p);
    } keywords[] = {
        {"if|where", take_if},
        {"for|do", take_loop},
        {"end|enddo|endif|endfor|next", take_end},
        {"continue|return|stop", take_continue},
        {"program|subroutine|function", skip_statement},
        {"implicit", take_implicit},
        {"parameter", take_parameter},
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (is_word(p->at, keywords[i].words) && !is_assigned(p->at)) {
            keywords[i].take(p);
            return true;
        }
    return false;
}

static Lexeme classify_word(Punctuator *p) {
    Lexeme lexeme = as_keyword(p->at, p->at_start);
    if (lexeme.kind == LOOP_TYPE && last_kind(p) == LOOP_TYPE) // long int
        lexeme.kind = DROPPED;
    if (lexeme.kind != LOOP_NAME)
        return lexeme;
    if (p->within == IN_DO && ends_operand(last_kind(p)))
        lexeme.kind = is_word(p->at, "to|step|by") ? ','
                      : is_word(p->at, "downto")   ? LOOP_DOWN_TO
                      : is_word(p->at, "do")       ? LOOP_DO
                                                   : LOOP_NAME;
    else if (ends_operand(last_kind(p)) && !p->at_start && is_word(p->at, "x") &&
             starts_operand(p->at[1].kind))
        lexeme.kind = '*';
    return lexeme;
}

// What a sign means in this place.
static int classify_sign(const Punctuator *p) {
    int kind = p->at->kind;
    if (kind == '^' && !p->source->is_c)
        return LOOP_POWER;
    if (kind == LOOP_TO && p->within == IN_DO)
        return ',';
    if (kind == LOOP_FULL_STOP && ends_line(p->at[1].kind))
        return DROPPED;
    if (kind == ',' && !p->depth && p->within == IN_STATEMENT && !p->source->has_loops &&
        !p->has_if)
        return ';';
    if ((kind == '(' || kind == ')') && p->within == IN_DECLARATION && p->source->is_fortran &&
        (kind == '(' ? !p->depth && last_kind(p) == LOOP_NAME : p->depth == 1))
        return kind == '(' ? '[' : ']';
    return kind;
}

static void take_brace(Punctuator *p, Lexeme brace) {
    if (brace.kind == '}') {
        end_statement(p);
        while (!p->has_ends && innermost(p) == LOOP_DO)
            close_block(p);
    }
    array_push(p->out, brace);
    if (brace.kind == '{')
        array_push(&p->blocks, (OpenBlock){brace, NO_LABEL});
    else if (innermost(p) == '{')
        p->blocks.count--;
    p->within = IN_STATEMENT;
    p->at_start = true;
}

// (A+B)(A-B), but not a cast.
static bool is_implied_product(const Punctuator *p, int kind) {
    return kind == '(' && last_kind(p) == ')' && !p->at_start && !p->source->has_loops &&
           p->out->count > 1 && array_last(p->out)[-1].kind != LOOP_TYPE;
}

static void take_plain(Punctuator *p, Lexeme lexeme) {
    int kind = lexeme.kind;
    if ((kind == '{' && last_kind(p) != '=') || (kind == '}' && !p->depth)) {
        take_brace(p, lexeme);
        return;
    }
    if (kind == LOOP_DO || (kind == ';' && !p->depth)) {
        if (p->at_start && kind == ';')
            array_push(p->out, lexeme);
        end_statement(p);
        return;
    }
    if (p->at_start && (kind == LOOP_TYPE || kind == LOOP_DIMENSION))
        p->within = IN_DECLARATION;
    if (is_implied_product(p, kind))
        supply(p, '*');
    array_push(p->out, lexeme);
    p->depth += kind == '(' || kind == '[' || kind == '{';
    p->depth -= p->depth && (kind == ')' || kind == ']' || kind == '}');
    p->at_start =
        kind == LOOP_IVDEP || (kind == ')' && !p->depth && p->within == IN_BRACKETED_HEADER);
    if (p->at_start)
        p->within = IN_STATEMENT;
}

// `A <- B`, which anywhere else compares with a negative number.
static bool take_arrow(Punctuator *p) {
    const Lexeme *at = p->at;
    if (p->depth || at->kind != LOOP_ORDER || at->detail != CALC_LESS || at[1].kind != '-' ||
        at[1].stretch.begin != at->stretch.end)
        return false;
    for (size_t i = p->out->count; i-- && p->out->items[i].kind != ';';)
        if (p->out->items[i].kind == '=' && p->out->items[i].stretch.line == at->stretch.line)
            return false;
    array_push(p->out, (Lexeme){'=', .stretch = p->at++->stretch});
    return true;
}

static void take(Punctuator *p) {
    if (p->at->kind == LOOP_NEWLINE) {
        take_newline(p);
    } else if (p->within == IN_IF_THEN && is_word(p->at, "then")) {
        take_then(p);
    } else if (is_word(p->at, "else|elseif|elsif")) {
        take_else(p);
    } else if (!(p->at_start && (take_label(p) || take_keyword(p))) && !take_arrow(p)) {
        Lexeme lexeme = p->at->kind == LOOP_NAME ? classify_word(p) : *p->at;
        lexeme.kind = p->at->kind == LOOP_NAME ? lexeme.kind : classify_sign(p);
        if (lexeme.kind != DROPPED)
            take_plain(p, lexeme);
    }
}

static void close_at_end(Punctuator *p) {
    if (!p->depth)
        end_statement(p);
    while (innermost(p) == LOOP_DO && !p->has_ends && array_last(&p->blocks)->label == NO_LABEL)
        close_block(p);
    if (p->blocks.count && !p->depth)
        reject_source(p->source, array_last(&p->blocks)->opener.stretch, NULL,
                      "nothing ends this %s", innermost(p) == LOOP_DO ? "loop" : "block");
    array_push(p->out, *p->at);
}

void punctuate(LoopSource *source, Lexemes *raw, Lexemes *out) {
    Punctuator p = {source, raw->items, out, .label = NO_LABEL, .at_start = true};
    source->integer_initials = source->is_fortran ? letters_between('i' - 'a', 'n' - 'a') : 0;
    array_each (lexeme, raw) {
        p.at = lexeme;
        source->is_c |= !source->is_fortran && is_word(lexeme, "for") && !is_counting_header(&p);
        source->has_loops |= is_word(lexeme, "for|do|while");
        source->has_brackets |= lexeme->kind == '[';
        p.has_end_words |= is_word(lexeme, "end|endif");
        p.has_ends |=
            is_word(lexeme, "enddo|endfor|next|end") && !is_assigned(lexeme) &&
            !is_word(lexeme + 1, "if") &&
            (lexeme == raw->items || lexeme[-1].kind == LOOP_NEWLINE || lexeme[-1].kind == ';');
    }
    for (p.at = raw->items; p.at->kind != LOOP_YYEOF && !source->failed; p.at++)
        take(&p);
    if (!source->failed)
        close_at_end(&p);
    array_free(&p.blocks);
}
