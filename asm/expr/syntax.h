// The one expression language: C's operators over numbers and names. The assembler, assignments and
// the debugger all read it with lexer.l and parser.y (parse.h) and work it out with evaluate.h.
// They differ in what a name means. Start here, with the trees.
#pragma once

#include "isa/registers.h"
#include "isa/support/arena.h"
#include "isa/support/array.h"
#include "isa/support/diagnostics.h"

// Wide enough that no 64-bit value, signed or not, is truncated before its range is checked.
__extension__ typedef __int128 Integer;

// Bytes of a line.
typedef struct {
    uint32_t begin, end;
} Span;

typedef struct Line {
    const char *text; // cleaned, with any macro arguments in place
    uint32_t file, number;
    uint32_t order;            // counts every line read, in the order read
    const struct Line *caller; // the outermost macro call that produced it, or NULL
} Line;

typedef enum {
    EXPR_INTEGER,
    EXPR_REAL,
    EXPR_STRING,
    EXPR_REGISTER,
    EXPR_NAME,
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_PAIR, // (R1,R2)
} ExprKind;

// Packed, since these take most of a long source's memory.
typedef struct Expr {
    unsigned kind : 3;   // ExprKind; a ninth would need another bit
    unsigned op : 9;     // a token kind
    bool hashed : 1;     // written after #
    bool indexed : 1;    // a sum written as offset(base)
    bool is_pattern : 1; // a number written in hexadecimal or binary
    bool is_pointer : 1; // an operation in a query
    char bracket;        // the ( or [ around all of it, else 0
    union {
        Register id;
        uint8_t item; // the type that an operation in a query is cast or points to
    };
    uint32_t type_at; // where a cast's opening bracket is
    Span span;
    const Line *line;
    struct Expr *next; // the following operand
    union {
        uint64_t integer;
        double real;
        struct {
            const char *text; // of a name, string or register
            union {
                size_t length;         // of a string
                struct Symbol *symbol; // the name's meaning where it was written, if it had one yet
                const struct Meaning *meaning; // in a query
            };
        };
        struct {
            struct Expr *left, *right; // a unary operator has only `left`
        };
    };
} Expr;

typedef struct {
    int kind; // from parser.h, or a character
    Span span;
} Token;

typedef ARRAY(Token) Tokens;

// An arrow statement has no name, and two operands: its left and right sides.
typedef struct {
    const Line *line;
    Span span;
    const char *name;
    Span name_span;
    Expr *operands;
    size_t operand_count;
    char arrow;       // '=' or, for any true arrow, '<'; 0 for a mnemonic or directive
    uint32_t comment; // where the text after a semicolon begins, or 0
} Statement;

struct Value;

// Whoever reads an expression says what its words mean, and hears of its faults.
typedef struct {
    void *owner; // each function's first argument
    Arena *arena;
    void (*report)(void *owner, Severity severity, const Line *line, Span span, const char *format,
                   va_list arguments);
    // The rest may be NULL. This one adds a hint to the latest report.
    void (*advise)(void *owner, const char *advice);
    // Completes the leaf for a name, a register or `.`, which starts as a name.
    bool (*read_word)(void *owner, const Token *token, Expr *leaf);
    // Only evaluate.h needs these two. The first also gives the value of the operators that only
    // a query has. The second sees each binary operation on known values.
    bool (*evaluate_name)(void *owner, const Expr *name, bool real, struct Value *value);
    void (*note_operation)(void *owner, const Expr *operation, const struct Value *right);
    // To compute as the machine does: integers wrap, and a real may be infinite but is no integer.
    bool wraps;

    void *scanner;
    uint32_t depth; // of the evaluation under way
} ExprContext;

// These return false, so that a failing step can end with `return expr_error(...)`.
PRINTF_LIKE(3, 4)
bool expr_error(ExprContext *context, const Expr *expression, const char *format, ...);
PRINTF_LIKE(3, 4)
bool expr_warning(ExprContext *context, const Expr *expression, const char *format, ...);
bool expr_hint(ExprContext *context, const char *advice);

Expr *make_expression(Arena *arena, ExprKind kind, const Line *line, Span span);
// `right` is NULL for a unary operator.
Expr *make_operation(Arena *arena, int op, Expr *left, Expr *right, Span span);
size_t count_registers(const Expr *expression);
