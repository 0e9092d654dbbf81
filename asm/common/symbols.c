// Labels and constants: defining them, and finding what a name means.
#include "asm/common/assembler.h"

#include "isa/support/limits.h"
#include "isa/support/suggest.h"

#include <math.h>
#include <strings.h>

enum { MOST_SUGGESTION_CANDIDATES = 5000, MOST_LETTER_CASES = 64 };

Symbol *find_symbol_in(const NameTable *symbols, const char *name) {
    Symbol *symbol = names_find(symbols, name);
    while (symbol && strcmp(symbol->name, name) != 0)
        symbol = symbol->other_case;
    return symbol;
}

Symbol *find_exact_symbol(const Assembler *as, const char *name) {
    return find_symbol_in(&as->symbols, name);
}

Symbol *find_symbol(const Assembler *as, const char *name) {
    Symbol *exact = find_exact_symbol(as, name);
    Symbol *similar = exact ? exact : names_find(&as->symbols, name);
    return exact || (similar && !similar->other_case) ? similar : NULL;
}

static Symbol *new_symbol(Assembler *as, const char *name, Definition definition,
                          const Line *line) {
    Symbol *symbol = arena_allocate(&as->arena, sizeof *symbol);
    *symbol = (Symbol){.name = name, .definition = definition, .line = line};
    array_push(&as->defined, symbol);
    return symbol;
}

// Statements already read keep the symbol that they saw, so a redefinition only affects later ones.
static void enter(Assembler *as, Symbol *symbol) {
    symbol->other_case = names_find(&as->symbols, symbol->name);
    int cases = 1;
    for (Symbol **link = &symbol->other_case; *link; link = &(*link)->other_case, cases++)
        if (strcmp((*link)->name, symbol->name) == 0) {
            *link = (*link)->other_case;
            break;
        }
    if (cases > MOST_LETTER_CASES)
        stop_at_limit(as, symbol->line, "too many names differ only in letter case",
                      MOST_LETTER_CASES);
    names_set(&as->symbols, symbol->name, symbol);
}

static bool evaluate_symbol(Assembler *as, Symbol *symbol, const Expr *use, Value *value) {
    if (symbol->expression && symbol->evaluated_in != as->generation) {
        if (symbol->evaluating)
            return error_in(as, use, "'%s' is defined in terms of itself", symbol->name);
        symbol->evaluating = true;
        symbol->failed = !evaluate(&as->expr, symbol->expression, false, &symbol->value);
        symbol->evaluating = false;
        symbol->evaluated_in = as->generation;
    }
    *value = symbol->value;
    return !symbol->failed;
}

void settle_constants(Assembler *as) {
    as->generation++;
    Value value;
    array_each (symbol, &as->defined)
        evaluate_symbol(as, *symbol, (*symbol)->expression, &value);
}

static void report_duplicate(Assembler *as, const Line *line, Span span, const Symbol *earlier) {
    if (earlier->provided) {
        error_at(as, line, span, "'%s' is the assignment's data, so it cannot label code",
                 earlier->name);
        return;
    }
    if (earlier->definition == DEFINED_OUTSIDE) {
        error_at(as, line, span,
                 as->options->sandbox
                     ? "'%s' is a constant of the assignment, so it cannot be a label"
                     : "'%s' is a label, so -D and --n cannot set it",
                 earlier->name);
        hint(as, "make it a constant: .equ %s, VALUE", earlier->name);
        return;
    }
    error_at(as, line, span, "'%s' is already defined at %s:%u", earlier->name,
             as->image.files.items[earlier->line->file], earlier->line->number);
    if (earlier->definition == DEFINED_CONSTANT)
        hint(as, "use .set for a constant that changes");
    else if (line->caller)
        hint(as, "write `%s\\@` to get a new label in each call of the macro", earlier->name);
}

static bool overrides(const Symbol *symbol, bool for_label) {
    return for_label ? symbol->provided : symbol->definition == DEFINED_OUTSIDE;
}

// `-D N=8` also overrides `.equ n`, unless the source has an N as well. That is only known at the
// end, so finding one later asks for another pass. Provided arrays replace labels likewise.
static Symbol *override_of(Assembler *as, const char *name, bool for_label) {
    for (Symbol *symbol = names_find(&as->symbols, name); symbol; symbol = symbol->other_case)
        if (overrides(symbol, for_label) && strcmp(symbol->name, name) == 0) {
            as->repeat |= symbol->overrode_other_case;
            symbol->overrode_exactly = true;
            return symbol;
        }
    for (Symbol *symbol = names_find(&as->symbols, name); symbol; symbol = symbol->other_case) {
        const Symbol *before = as->previous ? find_exact_symbol(as->previous, symbol->name) : NULL;
        if (overrides(symbol, for_label) && !symbol->overrode_exactly &&
            !(before && before->overrode_exactly)) {
            symbol->overrode_other_case = true;
            return symbol;
        }
    }
    return NULL;
}

void define_label(Assembler *as, const Line *line, Span span) {
    const char *name = span_text(as, line, span);
    const Symbol *earlier = find_exact_symbol(as, name);
    if (as->notation->names_register(name, strlen(name))) {
        error_at(as, line, span, "%s is a register, so it cannot be a label", name);
    } else if (as->in_data && override_of(as, name, true)) {
        // Its data is still laid out, under no name.
        Symbol *unnamed = arena_allocate(&as->arena, sizeof *unnamed);
        unnamed->value = (Value){.integer = current_address(as), .label = unnamed};
        unnamed->replaced_by = override_of(as, name, true);
        open_data_label(as, unnamed);
    } else if (earlier) {
        report_duplicate(as, line, span, earlier);
    } else {
        Symbol *symbol = new_symbol(as, name, DEFINED_LABEL, line);
        symbol->label.kind = as->in_data ? SYMBOL_DATA : SYMBOL_CODE;
        symbol->value = (Value){.integer = current_address(as), .label = symbol};
        enter(as, symbol);
        as->labelled_code = as->in_data ? as->labelled_code : as->code_size;
        if (as->in_data) {
            follow_replaced_array(as, symbol);
            open_data_label(as, symbol);
        }
    }
}

static bool mentions(const Expr *expression, const Symbol *symbol) {
    if (expression->kind == EXPR_NAME)
        return strcasecmp(expression->text, symbol->name) == 0;
    return expression->kind >= EXPR_UNARY &&
           (mentions(expression->left, symbol) ||
            (expression->right && mentions(expression->right, symbol)));
}

static void add_constant(Assembler *as, Symbol *symbol, Expr *expression) {
    symbol->expression = expression;
    Value value;
    as->quiet = true;
    evaluate_symbol(as, symbol, expression, &value);
    as->quiet = false;
    enter(as, symbol);
}

void define_constant(Assembler *as, const Expr *name, Expr *expression, bool may_repeat) {
    if (name->kind != EXPR_NAME) {
        error_in(as, name,
                 name->kind == EXPR_REGISTER ? "a register cannot be a constant's name"
                                             : "expected the constant's name");
        return;
    }
    if (as->length && strcasecmp(name->text, "N") == 0 && !find_exact_symbol(as, "N"))
        enter(as, as->length);
    const Symbol *earlier = find_exact_symbol(as, name->text);
    if (override_of(as, name->text, false) || (earlier && earlier->provided))
        return;
    if (earlier &&
        (earlier->definition == DEFINED_LABEL || !(may_repeat || mentions(expression, earlier)))) {
        report_duplicate(as, name->line, name->span, earlier);
        return;
    }
    add_constant(as, new_symbol(as, name->text, DEFINED_CONSTANT, name->line), expression);
}

static Symbol *outside_number(Assembler *as, const char *name, int64_t number) {
    Symbol *symbol = new_symbol(as, name, DEFINED_OUTSIDE, NULL);
    symbol->value.integer = number;
    return symbol;
}

static void provide_array(Assembler *as, const ImageSymbol *array) {
    Symbol *symbol = new_symbol(as, array->name, DEFINED_LABEL, NULL);
    symbol->provided = true;
    symbol->label = *array;
    symbol->value = (Value){.integer = array->address, .label = symbol};
    enter(as, symbol);
}

void define_outside_symbols(Assembler *as) {
    const AsmOptions *options = as->options;
    for (size_t i = 0; options->sandbox && i < options->sandbox->array_count; i++)
        provide_array(as, &options->sandbox->arrays[i]);
    as->mvl = outside_number(as, "MVL", options->mvl);
    if (options->has_length)
        as->length = outside_number(as, "N", options->length);
    for (size_t i = 0; i < options->define_count; i++) {
        const Define *define = &options->defines[i];
        if (as->length && strcasecmp(define->name, "N") == 0)
            continue;
        Line *line = arena_allocate(&as->arena, sizeof *line);
        line->text = arena_printf(&as->arena, "%s=%s", define->name, define->value);
        if (as->notation->tokenize(as, line) || !define->value[0]) {
            error_at(as, line, (Span){0}, "expected NAME=VALUE");
            continue;
        }
        if (!parse_statement(as, line, 0))
            continue;
        if (as->statement.name || as->statement.operands->kind != EXPR_NAME)
            error_at(as, line, as->statement.span, "a register cannot be set from outside");
        else
            add_constant(as, new_symbol(as, as->statement.operands->text, DEFINED_OUTSIDE, line),
                         as->statement.operands->next);
    }
}

Symbol *length_constant(const Assembler *as) {
    Symbol *n = find_symbol(as, "N");
    return n && n->expression ? n : NULL;
}

void check_outside_symbols_used(Assembler *as) {
    Symbol *n = find_symbol(as, "N");
    if (length_constant(as))
        n->used |= as->is_fragment && as->image.uses_length;
    if (n && n->used && !n->value.label && !n->value.is_real && n->value.integer > 0 &&
        n->value.integer <= INT32_MAX)
        as->image.declared_length = (uint32_t)n->value.integer;
    as->image.uses_length |= as->length && as->length->used;
    if (as->mvl->used)
        as->image.mvl = (uint32_t)as->mvl->value.integer;
    array_each (entry, &as->defined) {
        const Symbol *symbol = *entry;
        if (symbol->definition != DEFINED_OUTSIDE || symbol->used || as->options->sandbox ||
            symbol == as->mvl ||
            (symbol == as->length ? as->image.uses_length
                                  : find_exact_symbol(as, symbol->name) != symbol))
            continue;
        warn_at(as, NULL, (Span){0}, "%s has no effect: the program does not use %s",
                symbol == as->length ? "--n" : "-D", symbol->name);
    }
}

// N and MVL give way to the source's own symbols, and in a fragment N is one of the inputs unless
// a directive has already relied on it.
static Symbol *built_in(const Assembler *as, const char *name) {
    if (strcasecmp(name, "MVL") == 0)
        return as->mvl;
    if (!as->length || strcasecmp(name, "N") != 0)
        return NULL;
    return as->is_fragment && as->binding && !as->length->used ? NULL : as->length;
}

bool is_never_defined(Assembler *as, const char *name) {
    if (names_find(&as->symbols, name) || strcasecmp(name, "MVL") == 0 ||
        (as->previous && names_find(&as->previous->symbols, name)))
        return false;
    array_push(&as->doubted_names, name);
    return true;
}

bool is_declared(Assembler *as, const char *name) {
    Symbol *symbol = names_find(&as->symbols, name);
    symbol = symbol ? symbol : built_in(as, name);
    if (symbol && as->generation == 1)
        symbol->used = true;
    return symbol;
}

bool report_undefined(Assembler *as, const Expr *name, char initial) {
    if (as->quiet)
        return false;
    const Symbol *similar = names_find(&as->symbols, name->text);
    if (similar)
        return error_in(as, name, "'%s' could be '%s' or '%s'", name->text,
                        similar->other_case->name, similar->name);
    error_in(as, name, "'%s' is not defined", name->text);
    Suggestion nearest = suggestion_for(name->text);
    for (size_t i = 0;
         as->diagnostics.last_was_kept && i < as->defined.count && i < MOST_SUGGESTION_CANDIDATES;
         i++)
        suggestion_offer(&nearest, as->defined.items[i]->name);
    if (suggestion_likely(&nearest) && (!initial || nearest.best[0] == initial))
        return hint(as, "did you mean '%s'?", nearest.best);
    return strcasecmp(name->text, "N") != 0 || hint(as, "add `.equ N, 64`, or pass --n");
}

static bool evaluate_undeclared(Assembler *as, const Expr *name, bool real, Value *value) {
    bool is_nan = strcasecmp(name->text, "nan") == 0;
    if (!real || !(is_nan || strcasecmp(name->text, "inf") == 0))
        return as->notation->target->evaluate_undeclared(as, name, value);
    *value = (Value){.is_real = true, .real = is_nan ? NAN : INFINITY};
    return true;
}

static bool count_in_units(Assembler *as, const Expr *name, const Symbol *symbol, Value *value) {
    if (symbol->definition != DEFINED_LABEL || symbol->label.kind != SYMBOL_DATA)
        return true;
    if (value->integer % as->address_unit)
        return error_in(as, name, "addresses count elements of %u bytes here, and '%s' is at none",
                        as->address_unit, symbol->name);
    value->integer /= as->address_unit;
    return true;
}

bool evaluate_name(void *owner, const Expr *name, bool real, Value *value) {
    Assembler *as = owner;
    Symbol *symbol = name->symbol;
    if (!symbol && as->generation == 1 && as->previous) {
        const Symbol *later = find_symbol(as->previous, name->text);
        if (later && !later->failed && !find_exact_symbol(as, later->name)) {
            *value = later->value;
            value->label = NULL; // these belong to the pass before
            value->unknown = NULL;
            return true;
        }
    }
    symbol = symbol ? symbol : find_symbol(as, name->text);
    if (!symbol && !names_find(&as->symbols, name->text))
        symbol = built_in(as, name->text);
    if (!symbol)
        return evaluate_undeclared(as, name, real, value);
    symbol->used |= as->generation > 1;
    return evaluate_symbol(as, symbol, name, value) &&
           (as->address_unit == 1 || count_in_units(as, name, symbol, value));
}
