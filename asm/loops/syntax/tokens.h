// What the scanner, the pass that makes blocks explicit, and the grammar share.
#pragma once

#include "asm/loops/syntax/parser.h"
#include "isa/support/text.h"

typedef struct {
    int kind;
    int detail; // a Calc or an ElementType
    Stretch stretch;
    const char *text; // of one that the source has
} Lexeme;

typedef ARRAY(Lexeme) Lexemes;

enum { DROPPED = LOOP_BLANK };

static inline bool is_word(const Lexeme *lexeme, const char *words) {
    return lexeme->kind == LOOP_NAME && text_is_one_of(lexeme->text, words);
}

// As in LoopSource.integer_initials. A is 0, and both ends count.
static inline uint32_t letters_between(int first, int last) {
    return first <= last ? (2U << last) - (1U << first) : 0;
}

static inline bool ends_line(int kind) {
    return kind == LOOP_NEWLINE || kind == LOOP_YYEOF;
}

typedef struct LoopParser {
    LoopSource *source;
    Lexemes lexemes;
    size_t next;
    Node *statements;
} LoopParser;

// Ends with LOOP_YYEOF, and stops early after `most` lexemes.
Lexemes scan_loops(const LoopSource *source, size_t most);
// words.c: whether an assignment to the name starts here, so that it is no keyword.
bool is_assigned(const Lexeme *name);
// The name as the keyword that it is in this place, or else unchanged.
Lexeme as_keyword(const Lexeme *name, bool starts_statement);
// Takes in an IMPLICIT statement, and returns its last lexeme.
Lexeme *read_implicit(LoopSource *source, Lexeme *keyword);
// tokens.c: gives keywords their kinds, ends every statement with ';' and puts every block in
// braces.
void punctuate(LoopSource *source, Lexemes *raw, Lexemes *out);
// Whether a line starts as `DO 10 I =` does.
bool has_do_loop(const char *text);

int loop_yylex(LOOP_YYSTYPE *value, Stretch *stretch, LoopParser *parser);
void loop_yyerror(const Stretch *stretch, LoopParser *parser, const char *message);
// The error for the lexeme that was read last.
void refuse_lexeme(LoopParser *parser, bool wants_operand, const char *wanted);
// Refuses a #define whose body C would paste into its neighbours, as it does 2+3 in M*2.
void check_define(LoopSource *source, const Node *body);
Node *declared_as(Node *declarators, ElementType type, bool has_type);
