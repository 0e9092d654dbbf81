// What the languages with labels, macros and data share: one pass's state, and what each file in
// this folder offers. A Notation and its Target, below, supply the rest.
//
// A pass reads every line once (source.c, expand.c, statement.c), laying out data and handing each
// instruction to the notation, which says how much room it takes. Addresses are then known, and the
// target binds the operands. A size or condition that names a later symbol is guessed at first
// (guesses.c), and the pass is repeated until every guess was right (passes.c).
#pragma once

#include "asm/common/source.h"
#include "asm/expr/evaluate.h"
#include "asm/expr/parse.h"
#include "asm/front_end.h"
#include "isa/support/names.h"

typedef struct Assembler Assembler;
typedef struct Symbol Symbol;

typedef enum { DEFINED_LABEL, DEFINED_CONSTANT, DEFINED_OUTSIDE } Definition;

struct Symbol {
    Value value;
    const char *name;
    const Line *line;
    Symbol *other_case; // the next symbol that differs only in letter case
    Expr *expression;   // of a constant
    ImageSymbol label;
    const Symbol *stacked_on;  // a later label of the same data
    const Symbol *replaced_by; // the provided array whose label this would have been
    const Symbol *follows;     // the provided array at whose end it is written
    Definition definition;
    uint32_t evaluated_in; // the generation that `value` belongs to
    bool evaluating, failed, used;
    bool provided; // one of Sandbox.arrays
    bool measures; // the program takes it for the end of the array that it follows
    bool overrode_exactly, overrode_other_case;
};

typedef struct {
    const Expr *expression;
    Integer value;
    bool of_kind; // `value` only says whether the expression is real
} Guess;

typedef struct {
    const Expr *expression;
    uint32_t segment, offset, count;
    uint8_t size;
    bool is_real;
} DataItem;

typedef struct {
    uint64_t begin, end;
    const Line *line;
} Region;

enum { ANY_NUMBER = -1 };

typedef struct {
    const char *name;
    void (*run)(Assembler *as, const Statement *statement, int argument);
    int argument;
    int fewest, most; // operands
} Directive;

// What the passes need of an instruction set's assembler.
typedef struct {
    size_t size;                 // of its state, which begins with an Assembler and starts as zeros
    unsigned code_alignment;     // in bytes
    const Directive *directives; // they add to the common ones, or replace them
    size_t directive_count;
    void (*begin)(Assembler *as);
    // Fills so many bytes of code with instructions that do nothing.
    void (*pad_code)(Assembler *as, const Line *line, uint64_t size);
    // A name that nothing defines: a fragment's input, or else an error.
    bool (*evaluate_undeclared)(Assembler *as, const Expr *name, Value *value);
    void (*note_operation)(void *as, const Expr *operation, const Value *right); // or NULL
    // Once every guess was right: finishes the data, exports the labels and writes the code.
    void (*finish)(Assembler *as);
    void (*free)(Assembler *as);

    bool has_gnu_macros; // and those of RARS
    bool heeds_case;     // a name never stands for one that is spelled in another letter case
    bool aligns_items;   // data goes on a multiple of its size without being asked
    // The rest may be NULL. This comes before a line's labels, which are its first `head` tokens.
    void (*begin_line)(Assembler *as, const Line *line, size_t head);
    // These two take the place of read_program and split_listing.
    void (*read)(Assembler *as, const char *path, const char *text);
    Block (*split)(Assembler *as, const char *text, uint32_t file);
    // Makes room for data among the instructions.
    void (*add_data_to_code)(Assembler *as, const Statement *statement, uint64_t size);
} Target;

// One way to write a target's programs. A new one borrows what it does not change.
typedef struct Notation {
    const Target *target;
    // Whether a word is a register, and so never a symbol.
    bool (*names_register)(const char *word, size_t length);
    // Completes the leaf for a name, or for a register with its `id` and usual name.
    bool (*read_word)(Assembler *as, int kind, Expr *leaf);
    // Fills as->tokens, as a rule from scan_line, and returns how many of the first are labels.
    size_t (*tokenize)(Assembler *as, const Line *line);
    // Takes every statement but directives and macro calls, and adds any number of instructions.
    void (*read_statement)(Assembler *as, const Statement *statement);
    const void *spelling; // whatever else the target lets a notation choose
    // As a FrontEnd's name_instructions, for the words that the notation adds. May be NULL.
    bool (*name_own_instructions)(const struct Notation *self, const char *mnemonic,
                                  InstructionSet *set);
    // Gives a parsed operand the notation's own precedence. May be NULL.
    Expr *(*regroup)(Assembler *as, Expr *operand);
    // False leaves the error to the common wording. May be NULL.
    bool (*report_syntax_error)(Assembler *as, const Token *token);
} Notation;

struct Assembler {
    const Notation *notation;
    const AsmOptions *options;
    const Assembler *previous; // the pass before this one, or NULL
    Image image;
    Diagnostics diagnostics;
    Arena arena;
    ExprContext expr;
    bool quiet;   // errors are dropped
    bool stopped; // a limit was reached, and nothing more is read
    bool repeat;  // this pass made a wrong guess
    bool is_reading_comments;
    bool is_leaving_macro;
    bool follows_semicolon; // the latest line is not its source line's first statement

    // Reading.
    Tokens scanned;   // the line as the scanner splits it
    Tokens tokens;    // and as the parser reads it
    uint32_t comment; // as in a Statement
    Statement statement;
    NameTable macros, files;
    uint32_t lines_read, tokens_read, nesting, macro_calls;
    size_t bytes_expanded;

    // Symbols.
    NameTable symbols;
    ARRAY(Symbol *) defined;
    ARRAY(Guess) guesses;
    ARRAY(const char *) doubted_names; // taken to be never defined
    NameTable local_labels;
    ARRAY(const Expr *) forward_references; // to local labels
    Symbol *length, *mvl;
    uint32_t generation; // 1 while reading

    // Layout.
    bool in_data, has_data;
    uint64_t data_address, code_size;
    uint64_t labelled_code; // code_size at the latest label of code
    unsigned word_bytes;    // of `.word`
    unsigned address_unit;  // the bytes that a data label's value counts
    bool has_machine_line;
    size_t initialised_bytes;
    ARRAY(Symbol *) open_labels; // the data labels that the next item belongs to
    bool labels_have_data;
    const Symbol *replaced; // the provided array that stands for the latest data, or NULL
    ARRAY(Region) regions;
    ARRAY(DataItem) data_items;

    // Fragments.
    bool is_fragment;
    bool binding; // undeclared symbols are now inputs
};

// passes.c
bool assemble_in_passes(const FrontEnd *self, const char *path, const char *text,
                        const AsmOptions *options, Image *image, Diagnostics *diagnostics);
Assembler *create_assembler(const Notation *notation, const AsmOptions *options,
                            const Assembler *previous);
void destroy_assembler(Assembler *as);
void export_labels(Assembler *as);
// The statement as typed. One from a macro stands at the call, in the words of the macro's body.
SourceLine source_line_of(Assembler *as, const Statement *statement);

// errors.c. Errors return false, so that a failing step can end with `return error_at(...)`.
PRINTF_LIKE(4, 5)
bool error_at(Assembler *as, const Line *line, Span span, const char *format, ...);
#define error_in(as, ...) expr_error(&(as)->expr, __VA_ARGS__)
PRINTF_LIKE(4, 5) void warn_at(Assembler *as, const Line *line, Span span, const char *format, ...);
PRINTF_LIKE(5, 0)
void report_at(void *as, Severity severity, const Line *line, Span span, const char *format,
               va_list arguments);
void advise(void *as, const char *advice);
PRINTF_LIKE(2, 3) bool hint(Assembler *as, const char *format, ...);
// Reports bytes that are not text, and stops reading: every such line would say the same.
void stop_at_stray_byte(Assembler *as, const Line *line, uint32_t at);
// One of the limits on expansion, as it applies to this source.
uint32_t expansion_limit(const Assembler *as, uint32_t limit);
// Otherwise stops at that limit.
bool is_within_limit(Assembler *as, const Line *line, uint64_t count, uint32_t limit,
                     const char *what);
// Reports a limit and stops reading.
bool stop_at_limit(Assembler *as, const Line *line, const char *what, long long limit);
const char *span_text(Assembler *as, const Line *line, Span span);

// expand.c
typedef struct SourceFile {
    const char *path, *text;
    uint32_t index; // in Image.files
    Block block;    // once it has been read
} SourceFile;

void read_program(Assembler *as, const char *path, const char *text);
// The text must outlast the pass.
SourceFile *add_file(Assembler *as, const char *path, const char *text);
void read_file(Assembler *as, SourceFile *file);
// The file that a string names, beside the one that it is written in. NULL after an error.
SourceFile *find_included(Assembler *as, const Expr *name);
void include_file(Assembler *as, const Statement *statement, int unused);
// The number of arguments that a macro needs, or -1 if there is no such macro.
int macro_arguments_needed(const Assembler *as, const char *name);

// conditions.c: whether the branch that a line opens is taken. The line is tokenized.
bool branch_is_taken(Assembler *as, const Line *line, size_t head);
bool parse_block_line(Assembler *as, const Line *line, size_t head, size_t operands);

// statement.c
// Fills as->scanned, up to and with the token that ends the line.
void scan_line(Assembler *as, const Line *line, uint32_t start);
// The kind of the one token that the text makes, or TOKEN_STRAY if it makes more.
int kind_of_word(Assembler *as, const char *text);
bool read_word(void *as, const Token *token, Expr *leaf);
// Parses as->tokens from `first` into as->statement.
bool parse_statement(Assembler *as, const Line *line, size_t first);
// As evaluate_constant, in an assembler that has read nothing.
bool evaluate_alone(Assembler *as, const char *text, ElementType type, uint64_t *bits);

// doubts.c: looks over the tokens of the line so far.
void warn_about_numbers(Assembler *as, const Line *line, bool lists_numbers);

// symbols.c
void define_outside_symbols(Assembler *as);
void define_label(Assembler *as, const Line *line, Span span);
void define_constant(Assembler *as, const Expr *name, Expr *expression, bool may_repeat);
Symbol *find_symbol_in(const NameTable *symbols, const char *name);
Symbol *find_exact_symbol(const Assembler *as, const char *name);
// Another letter case will do when only one symbol has it.
Symbol *find_symbol(const Assembler *as, const char *name);
// For choices made while reading. If a later line defines the name, the pass is repeated.
bool is_never_defined(Assembler *as, const char *name);
// Whether the name means something other than a fragment's input.
bool is_declared(Assembler *as, const char *name);
bool evaluate_name(void *as, const Expr *name, bool real, Value *value);
// Evaluates every constant afresh, in the order defined.
void settle_constants(Assembler *as);
// Names the nearest symbol that starts with `initial`, or with anything if that is 0. True if the
// error could still do with a hint.
bool report_undefined(Assembler *as, const Expr *name, char initial);
// The constant N, or NULL.
Symbol *length_constant(const Assembler *as);
void check_outside_symbols_used(Assembler *as);

// local_labels.c
void define_local_label(Assembler *as, const Line *line);
void define_number_label(Assembler *as, const char *digits);
// As `1b` and `1f` are.
bool is_local_reference(const char *word, size_t length);
bool read_local_reference(Assembler *as, Expr *leaf);
void check_local_labels(Assembler *as);

// guesses.c
// These report nothing, and do not know a fragment's inputs. They are for choosing between forms.
bool peek_value(Assembler *as, const Expr *expression, Value *value);
bool is_known_to_be(Assembler *as, const Expr *expression, int number);
// A value that layout needs now. False means skip the statement; check_guesses reports why.
bool evaluate_now(Assembler *as, const Expr *expression, Integer low, Integer high,
                  const char *what, int64_t *value);
bool is_real_now(Assembler *as, const Expr *expression);
void check_guesses(Assembler *as);

// directives.c
// The number of operands that a directive needs, or -1 if there is no such directive.
int directive_operands_needed(const Assembler *as, const char *name);
bool directive_lists_numbers(const Assembler *as, const char *name);
const char *directive_at(const Target *target, size_t index);
void run_directive(Assembler *as, const Statement *statement);
// Opens the data section for data that follows instructions without `.data`. The line is tokenized,
// and its labels, which end at `head`, are still to be defined.
void follow_code_with_data(Assembler *as, const Line *line, size_t head);
// Makes room for an instruction.
void extend_code(Assembler *as, unsigned size);
// Labels above the first instruction follow it to wherever `.text` has since put it.
void place_leading_labels(Assembler *as);
uint64_t current_address(const Assembler *as);

// data.c
void open_data_label(Assembler *as, Symbol *symbol);
void move_data_address(Assembler *as, uint64_t address);
void align_data(Assembler *as, uint64_t alignment);
// Puts bytes that no directive declares, such as instructions, in memory.
void store_bytes(Assembler *as, const Line *line, uint64_t address, const void *bytes, size_t size);
// A size of 0 is a word's.
void emit_integers(Assembler *as, const Statement *statement, int size);
void emit_reals(Assembler *as, const Statement *statement, int size);
void emit_strings(Assembler *as, const Statement *statement, int terminated);
void emit_space(Assembler *as, const Statement *statement, int unused);
void emit_fill(Assembler *as, const Statement *statement, int unused);
// When words are signed, one that would turn negative is refused.
void finish_data(Assembler *as, bool words_are_signed);

// replaced_arrays.c
// Puts a new data label at the end of the replaced array above it, until data below says otherwise.
void follow_replaced_array(Assembler *as, Symbol *label);
// Before the first data of the open labels: leaves open only those that stay with it.
void share_out_labels(Assembler *as, uint64_t address, bool is_empty);
bool has_moved(const Symbol *label);
// The label that the operand names, if it stands at the end of a replaced array; else NULL.
Symbol *label_after_array(const Assembler *as, const Expr *operand);
// The program measures that array with the label.
void mark_as_measure(Assembler *as, Symbol *label);
// Does so if the operation is such a label less its array.
void note_measure(void *as, const Expr *operation, const Value *right);
