// Collects the instructions while the source is read, then binds and checks them.
#include "asm/dlxv/words.h"

#include "isa/support/limits.h"

static bool has_room_for(Assembler *as, const Line *line, uint64_t instructions) {
    return is_within_limit(as, line, dlxv(as)->pending.count + instructions, LIMIT_INSTRUCTIONS,
                           "too many instructions");
}

void add_instruction(Assembler *as, const Pending *pending) {
    if (!has_room_for(as, pending->statement.line, 1))
        return;
    extend_code(as, CODE_STEP);
    array_push(&dlxv(as)->pending, *pending);
}

static bool expand(Assembler *as, Pending *pending) {
    if (!pending->mnemonic)
        return true;
    const Word *word = pending->mnemonic->word;
    return (!spelling_of(as)->prepare || spelling_of(as)->prepare(as, pending)) &&
           (!word || !word->expand || word->expand(as, pending));
}

void lower_statement(Assembler *as, Pending *pending) {
    (spelling_of(as)->lower ? spelling_of(as)->lower : lower_arrow)(as, pending);
}

void read_dlxv_statement(Assembler *as, const Statement *statement) {
    if (!statement->name && arrow_defines_constant(as, statement)) {
        define_constant(as, statement->operands, statement->operands->next, true);
        return;
    }
    Pending pending = {.statement = *statement,
                       .untimed = dlxv(as)->untimed,
                       .delayed = dlxv(as)->delayed,
                       .usual_type = dlxv(as)->usual_type};
    if (statement->name && !(pending.mnemonic = dlxv(as)->mnemonic)) {
        report_unknown_mnemonic(as, statement);
    } else if (as->in_data) {
        error_at(as, statement->line, statement->name_span, "an instruction in the data section");
        hint(as, "put .text above the instructions");
        as->in_data = false;
    }
    // A faulty line still takes its place, so that it does not move the labels after it.
    if (!as->in_data && expand(as, &pending))
        add_instruction(as, &pending);
}

// With NOPs that take no time.
static void pad_code(Assembler *as, const Line *line, uint64_t size) {
    if (has_room_for(as, line, size / CODE_STEP))
        for (; size; size -= CODE_STEP)
            add_instruction(as, &(Pending){.untimed = true});
}

static void note_operation(void *as, const Expr *operation, const Value *right) {
    if (right->unknown)
        right->unknown->is_right_operand = true;
    note_measure(as, operation, right);
}

// Words are int32 and int64 to every other instruction.
static bool loads_unsigned_words(const Assembler *as) {
    array_each (pending, &dlxv(as)->pending)
        if (pending->mnemonic && pending->mnemonic->forms[0].opcode == OP_LWU)
            return true;
    return false;
}

static void list_instructions(Assembler *as) {
    if (spelling_of(as)->review)
        spelling_of(as)->review(as);
    resolve_registers(as);
    array_each (pending, &dlxv(as)->pending) {
        array_push(&as->image.lines,
                   pending->is_helper ? (SourceLine){0} : source_line_of(as, &pending->statement));
        array_push(&as->image.code, (Instruction){0});
        if (pending->statement.line)
            lower_statement(as, pending);
    }
}

static void bind_instructions(Assembler *as) {
    for (size_t i = 0; i < dlxv(as)->pending.count; i++) {
        if (!bind_instruction(as, &dlxv(as)->pending.items[i], &as->image.code.items[i]) &&
            !as->quiet)
            as->image.code.items[i] = (Instruction){0};
        as->image.lines.items[i].anchor = dlxv(as)->pending.items[i].anchor;
    }
}

// An undeclared symbol's value depends on how it is used, so a trial binding comes first.
static void bind_fragment(Assembler *as) {
    tell_vm_from_mask(as);
    as->quiet = true;
    settle_constants(as);
    bind_instructions(as);
    as->quiet = false;
    as->quiet = take_element_size_from_steps(as);
    if (as->quiet)
        bind_instructions(as);
    as->quiet = false;
    choose_inputs(as);
    settle_constants(as);
}

static bool needs_helper(const Assembler *as, const Pending *pending) {
    return pending->is_helper ||
           (pending != array_last(&dlxv(as)->pending) &&
            pending[1].statement.line == pending->statement.line && pending[1].is_helper);
}

static void check_delay_slots(Assembler *as) {
    array_each (branch, &as->image.code) {
        if (!branch->delayed)
            continue;
        as->image.has_delay_slots = true;
        const Pending *pending = &dlxv(as)->pending.items[branch - as->image.code.items];
        const Statement *own = &pending->statement;
        const Statement *slot = &pending[1].statement;
        if (!can_fill_delay_slot(branch + 1) || needs_helper(as, pending + 1))
            error_at(as, slot->line, slot->span, "%s cannot stand in the delay slot of line %u",
                     slot->name, own->line->number);
        else if (instruction_halts(branch + 1))
            warn_at(as, slot->line, slot->span,
                    "this is in the delay slot of line %u, so it stops the program even when that "
                    "branches",
                    own->line->number);
        else
            continue;
        hint(as, "put a NOP after the branch");
    }
}

static void warn_about_unset_reads(Assembler *as) {
    int32_t first_read[REGISTER_COUNT];
    find_unset_reads(&as->image, first_read);
    for (Register id = 0; id != REGISTER_VM; id++) {
        if (first_read[id] < 0)
            continue;
        const Statement *statement = &dlxv(as)->pending.items[first_read[id]].statement;
        Span span = statement->span;
        for (const Expr *operand = statement->operands; operand; operand = operand->next)
            if (operand->kind == EXPR_REGISTER && operand->id == id)
                span = operand->span;
        warn_at(as, statement->line, span, "%s is read before anything writes it, so it is still 0",
                image_register_name(&as->image, id));
    }
}

static void check_program(Assembler *as) {
    if (as->is_fragment)
        check_for_near_misses(as);
    if (as->diagnostics.errors)
        return;
    if (as->is_fragment)
        strip_mine(as);
    else
        warn_about_unset_reads(as);
    if (as->options->sandbox)
        note_loop_bounds(as);
    check_outside_symbols_used(as);
    if (!dlxv(as)->pending.count && !as->has_data)
        warn_at(as, NULL, (Span){0}, "the file has no instructions and no data");
}

// The program starts at `main` if that labels code.
static void find_entry(Image *image) {
    const ImageSymbol *entry = image_find_symbol(image, "main");
    if (entry && entry->kind == SYMBOL_CODE)
        image->entry = (entry->address - image->code_address) / CODE_STEP;
}

static void finish(Assembler *as) {
    finish_data(as, !loads_unsigned_words(as));
    export_labels(as);
    find_entry(&as->image);
    as->binding = true;
    list_instructions(as);
    if (as->is_fragment)
        bind_fragment(as);
    bind_instructions(as);
    check_delay_slots(as);
    if (!as->diagnostics.errors)
        check_program(as);
    if (!as->repeat && !as->stopped)
        warn_about_lost_statements(as);
}

static void begin(Assembler *as) {
    dlxv(as)->delayed = as->options->delay_slots;
    dlxv(as)->state = arena_allocate(&as->arena, spelling_of(as)->state_size);
    if (spelling_of(as)->begin)
        spelling_of(as)->begin(as);
}

static void free_own(Assembler *as) {
    Dlxv *own = dlxv(as);
    array_free(&own->pending);
    array_free(&own->unknowns);
    names_free(&own->mnemonics);
    names_free(&own->words);
    names_free(&own->hidden_registers);
    for (size_t i = 0; i < COUNT_OF(own->unknown_names); i++)
        names_free(&own->unknown_names[i]);
}

static void begin_line(Assembler *as, const Line *line, size_t head) {
    follow_code_with_data(as, line, head);
    define_local_label(as, line);
}

const Target dlxv_target = {
    .size = sizeof(Dlxv),
    .code_alignment = CODE_STEP,
    .directives = dlxv_directives,
    .directive_count = COUNT_OF(dlxv_directives),
    .begin = begin,
    .pad_code = pad_code,
    .evaluate_undeclared = evaluate_input,
    .note_operation = note_operation,
    .finish = finish,
    .free = free_own,
    .aligns_items = true,
    .begin_line = begin_line,
};

const FrontEnd dlxv_front_end = {"chime",
                                 DLXV_NOTATION(&dlxv_spelling, names_dlxv_register, read_dlxv_word),
                                 .register_alias = cray_register, .title = "DLXV and VMIPS"};
