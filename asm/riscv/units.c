// Reads the program's files, each with symbols of its own, and links them by their global names.
#include "asm/riscv/riscv.h"

#include "isa/support/suggest.h"

enum { MOST_SUGGESTION_CANDIDATES = 5000 };

typedef struct {
    Symbol *symbol; // NULL if it is weak and nothing defines it
    bool is_strong;
} Global;

static Global *find_global(const Assembler *as, const char *name) {
    return names_find(&riscv(as)->globals, name);
}

static Symbol *find_in(const Assembler *as, const NameTable *symbols, const char *name) {
    Symbol *own = find_symbol_in(symbols, name);
    const Global *global = own ? NULL : find_global(as, name);
    return global ? global->symbol : own;
}

static const NameTable *symbols_at(const Assembler *as, const Line *line) {
    const Unit *unit = riscv(as)->units.items;
    if (!unit)
        return &as->symbols;
    while (unit != array_last(&riscv(as)->units) && unit[1].first_order <= line->order)
        unit++;
    return unit->is_read ? &unit->symbols : &as->symbols;
}

Symbol *riscv_find_symbol(const Assembler *as, const Expr *name) {
    return name->symbol ? name->symbol : find_in(as, symbols_at(as, name->line), name->text);
}

const Symbol *riscv_earlier_symbol(const Assembler *as, const char *name) {
    size_t index = riscv(as)->units.count - 1;
    if (!as->previous || index >= riscv(as->previous)->units.count)
        return NULL;
    return find_in(as->previous, &riscv(as->previous)->units.items[index].symbols, name);
}

Symbol *riscv_find_anywhere(const Assembler *as, const char *name) {
    Symbol *symbol = find_global(as, name) ? find_global(as, name)->symbol : NULL;
    array_each (unit, &riscv(as)->units)
        symbol = symbol || unit->is_library ? symbol : find_symbol_in(&unit->symbols, name);
    return symbol;
}

// Of two definitions the weak one gives way, and its own file's uses follow.
static void export_symbol(Assembler *as, const Expr *name, bool is_weak) {
    Symbol *symbol = find_exact_symbol(as, name->text);
    if ((!symbol && !is_weak) || (symbol && !symbol->line))
        return;
    Global *global = find_global(as, name->text);
    if (!global) {
        global = arena_allocate(&as->arena, sizeof *global);
        names_set(&riscv(as)->globals, name->text, global);
    }
    Symbol *earlier = global->symbol;
    if (!symbol || symbol == earlier)
        return;
    if (earlier && !is_weak && global->is_strong) {
        error_in(as, name, "'%s' is already defined at %s:%u", name->text,
                 as->image.files.items[earlier->line->file], earlier->line->number);
        return;
    }
    if (!earlier || !is_weak)
        *global = (Global){symbol, !is_weak};
    if (earlier)
        (is_weak ? symbol : earlier)->value = global->symbol->value;
}

static void export_symbols(Assembler *as, bool is_library) {
    NameTable kept = {.heeds_case = true};
    array_each (export, &riscv(as)->exports)
        if (export->linkage == LINK_LOCAL)
            names_set(&kept, export->name->text, export);
    array_each (export, &riscv(as)->exports)
        if (!names_find(&kept, export->name->text))
            export_symbol(as, export->name, is_library || export->linkage == LINK_WEAK);
    names_free(&kept);
    riscv(as)->exports.count = 0;
}

// The first `given` symbols come from outside, and every file of the user's sees them.
static void read_unit(Assembler *as, SourceFile *file, size_t given, bool is_library) {
    Riscv *own = riscv(as);
    if (own->units.count) {
        as->symbols = (NameTable){0};
        for (size_t i = 0; i < given; i++)
            if (as->defined.items[i] != as->mvl && as->defined.items[i] != as->length)
                names_set(&as->symbols, as->defined.items[i]->name, as->defined.items[i]);
    }
    arena_push(&as->arena, &own->units,
               (Unit){.first_order = as->lines_read + 1, .is_library = is_library});
    names_free(&as->macros);
    names_free(&own->definitions);
    names_free(&own->register_aliases);
    own->relaxes = true;
    riscv_enter_section(as, riscv_section(as, ".text", true));
    read_file(as, file);
    export_symbols(as, is_library);
    array_last(&own->units)->symbols = as->symbols;
    array_last(&own->units)->is_read = true;
}

// What a member needs in its turn joins the list.
static void link_library(Assembler *as) {
    NameTable asked = {.heeds_case = true};
    for (size_t i = 0; i < riscv(as)->later_names.count && !as->stopped; i++) {
        const Expr *name = riscv(as)->later_names.items[i];
        if (names_find(&asked, name->text) || riscv_find_symbol(as, name))
            continue;
        names_set(&asked, name->text, (char *)name->text);
        const char *path = NULL;
        const char *text = riscv_library_member(name->text, &path);
        if (text)
            read_unit(as, add_file(as, path, text), 0, true);
    }
    names_free(&asked);
}

void riscv_read_files(Assembler *as, const char *path, const char *text) {
    SourceFile *first = add_file(as, path, text);
    define_outside_symbols(as);
    size_t given = as->defined.count;
    read_unit(as, first, given, false);
    for (size_t i = 0; i < as->options->more_source_count; i++) {
        const NamedText *source = &as->options->more_sources[i];
        read_unit(as, add_file(as, source->path, source->text), given, false);
    }
    link_library(as);
    as->symbols = riscv(as)->units.items[0].symbols;
    check_local_labels(as);
    if (!as->stopped)
        riscv_lay_out(as);
}

static bool is_called(const Expr *name) {
    const char *word = first_word(name->line->text);
    return strncmp(word, "call", 4) == 0 || strncmp(word, "tail", 4) == 0;
}

static bool hint_at_name(Assembler *as, const Expr *name) {
    const Symbol *private = riscv_find_anywhere(as, name->text);
    if (private && private->line)
        return hint(as, "%s has it, but keeps it to itself: add `.globl %s` there",
                    as->image.files.items[private->line->file], name->text);
    const char *path = NULL;
    Suggestion nearest = suggestion_for(name->text);
    for (size_t i = 0; i < as->defined.count && i < MOST_SUGGESTION_CANDIDATES; i++)
        if (!is_called(name) || !riscv_library_member(as->defined.items[i]->name, &path))
            suggestion_offer(&nearest, as->defined.items[i]->name);
    if (suggestion_likely(&nearest))
        return hint(as, "did you mean '%s'?", nearest.best);
    if (is_called(name))
        return hint(as, "give the file that has it too; for the whole C library, link with "
                        "-static and run the ELF file");
    return strcmp(name->text, "N") == 0 && hint(as, "add `.equ N, 64`, or pass --n");
}

bool riscv_report_undefined(Assembler *as, const Expr *name, Value *value) {
    *value = (Value){0};
    if (as->generation > 1 && find_global(as, name->text))
        return true;
    if (as->quiet)
        return false;
    if (riscv_register_in(name) != REGISTER_SINK) {
        error_in(as, name, "%s is a register, where a number or a label is needed", name->text);
        return hint(as, "the memory that it points to is written 0(%s)", name->text);
    }
    error_in(as, name, "'%s' is not defined", name->text);
    return as->diagnostics.last_was_kept && hint_at_name(as, name);
}
