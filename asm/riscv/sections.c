// Where things lie. Code comes first, a library's below the user's so that running off the end
// still ends the program, and then data, as a rule from 0x20000.
#include "asm/riscv/riscv.h"

#include "isa/support/bounds.h"
#include "isa/support/limits.h"
#include "isa/support/text.h"

enum { DATA_ALIGNMENT = 0x10000, LONG_DATA_ALIGNMENT = 0x100000, SHORT_NOP = 0x0001 };

// Some room stays free, so that no data lies at the address that ends the program.
static uint64_t data_address_after(uint64_t code_end) {
    uint64_t address = rounded_up(code_end + 0x100, DATA_ALIGNMENT);
    // Long programs go by larger steps, so that the first guess is right for them too.
    return address > 2 * CODE_ADDRESS ? rounded_up(address, LONG_DATA_ALIGNMENT) : address;
}

static uint64_t likely_data_address(const Assembler *as) {
    const SourceFile *first = names_find(&as->files, as->image.files.items[0]);
    uint64_t address = data_address_after(CODE_ADDRESS + 4 * (uint64_t)first->block.count);
    return address < as->options->memory_bytes / 2 ? address : data_address_after(CODE_ADDRESS);
}

// The sections that are directives too may be written in any letter case, as those may.
static const char *usual_spelling(const char *name) {
    static const char *const usual[] = {".text", ".data", ".rodata", ".bss"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (text_is_one_of(name, usual[i]))
            return usual[i];
    return name;
}

Section *riscv_section(Assembler *as, const char *name, bool is_code) {
    Riscv *own = riscv(as);
    name = usual_spelling(name);
    bool is_library = array_last(&own->units)->is_library;
    name = is_library ? arena_printf(&as->arena, "library %s", name) : name;
    Section *section = names_find(&own->section_names, name);
    if (section)
        return section;
    const Section *before =
        as->previous ? names_find(&riscv(as->previous)->section_names, name) : NULL;
    section = arena_allocate(&as->arena, sizeof *section);
    *section =
        (Section){name, is_code ? CODE_ADDRESS : likely_data_address(as),
                  .alignment = is_code ? 2 : 16, .is_code = is_code, .is_library = is_library};
    section->address = before ? before->address : section->address;
    names_set(&own->section_names, name, section);
    arena_push(&as->arena, &own->sections, section);
    return section;
}

static void leave_section(Assembler *as) {
    Section *section = riscv(as)->section;
    if (section)
        section->size = current_address(as) - section->address;
}

void riscv_enter_section(Assembler *as, Section *section) {
    Riscv *own = riscv(as);
    leave_section(as);
    own->section_before = own->section;
    own->section = section;
    as->in_data = !section->is_code;
    as->image.code_address = section->address;
    as->code_size = section->size;
    move_data_address(as, section->address + section->size);
    // Each file's part of a section starts as a section does.
    if (as->in_data && section->units != own->units.count)
        as->data_address += riscv_padding_for(as, section->is_fixed ? 1 : 16);
    section->units = own->units.count;
}

Expr *riscv_table_entry(Assembler *as, const Expr *value) {
    Section *section = riscv(as)->section;
    Section *before = riscv(as)->section_before;
    Expr *item = arena_duplicate(&as->arena, value, sizeof *item);
    item->next = NULL;
    riscv_enter_section(as, riscv_section(as, ".got", false));
    Expr *address = riscv_number(as, value->line, value->span, current_address(as));
    emit_integers(as, &(Statement){value->line, value->span, .operands = item}, 8);
    riscv_enter_section(as, section);
    riscv(as)->section_before = before;
    return address;
}

// It is counted from the section's start, which may yet move.
uint64_t riscv_padding_for(Assembler *as, uint64_t alignment) {
    Section *section = riscv(as)->section;
    uint64_t offset = current_address(as) - (section->is_fixed ? 0 : section->address);
    section->alignment = alignment > section->alignment ? alignment : section->alignment;
    return rounded_up(offset, alignment) - offset;
}

static bool has_room_for(Assembler *as, const Line *line, uint64_t size) {
    uint32_t limit = expansion_limit(as, LIMIT_INSTRUCTIONS);
    riscv(as)->code_bytes += size;
    return riscv(as)->code_bytes <= 4ULL * limit ||
           stop_at_limit(as, line, "too many instructions", limit);
}

static void add(Assembler *as, Piece piece) {
    piece.address = (uint32_t)current_address(as);
    piece.is_library = riscv(as)->section->is_library;
    as->code_size += piece.size;
    array_push(&riscv(as)->pieces, piece);
}

void riscv_add_piece(Assembler *as, Piece piece) {
    piece.size = piece.size ? piece.size : piece.short_form ? 2 : 4;
    as->open_labels.count = 0;
    if (current_address(as) % 2) {
        error_at(as, piece.line, piece.span, "this instruction would be at an odd address");
        hint(as, "put `.align 2` after the data above it, or move that to .data");
        as->code_size++;
    }
    if (has_room_for(as, piece.line, piece.size))
        add(as, piece);
}

void riscv_pad(Assembler *as, const Line *line, uint64_t size) {
    if (as->in_data) {
        as->data_address += size;
        return;
    }
    as->code_size += size % 2;
    if (size % 4 >= 2)
        riscv_add_piece(as, (Piece){line, .size = 2, .word = SHORT_NOP, .is_generated = true});
    for (; size >= 4 && !as->stopped; size -= 4)
        riscv_add_piece(
            as, (Piece){line, .word = riscv_rows[RV_addi].syntax.match, .is_generated = true});
}

// The labels just above take the data's size and type.
void riscv_add_data_to_code(Assembler *as, const Statement *statement, uint64_t size) {
    size_t first = as->defined.count;
    for (; first > riscv(as)->labels_seen; first--) {
        const Symbol *above = as->defined.items[first - 1];
        if (above->definition != DEFINED_LABEL || above->label.kind != SYMBOL_CODE ||
            above->value.integer != current_address(as))
            break;
    }
    for (; first < as->defined.count; first++)
        open_data_label(as, as->defined.items[first]);
    riscv(as)->labels_seen = as->defined.count;
    Piece piece = piece_for(statement);
    piece.size = (uint32_t)size;
    piece.is_data = true;
    if (size && has_room_for(as, statement->line, size))
        add(as, piece);
}

bool riscv_next_is_far(Assembler *as, Piece *piece) {
    const Riscv *before = riscv(as->previous);
    size_t index = riscv(as)->is_far.count;
    bool is_far = before && index < before->is_far.count && before->is_far.items[index];
    arena_push(&as->arena, &riscv(as)->is_far, is_far);
    piece->reach = is_far ? 0 : (uint32_t)index + 1;
    return is_far;
}

// Marks those that go further than this part of their range, and returns whether there were any.
static bool mark_far_branches(Assembler *as, int divisor) {
    bool has_marked = false;
    array_each (piece, &riscv(as)->pieces) {
        const RvOperandInfo *range = &riscv_operands[piece->operand];
        Value target;
        int64_t distance = 0;
        if (piece->reach && riscv_distance(as, piece, &target, &distance) &&
            (distance < range->low / divisor || distance > range->high / divisor))
            has_marked = riscv(as)->is_far.items[piece->reach - 1] = true;
    }
    return has_marked;
}

// A longer branch may put another out of reach. The code can at most double, so if that happens,
// all that are half way there are lengthened at once.
static void find_far_branches(Assembler *as) {
    as->quiet = true;
    settle_constants(as);
    if (mark_far_branches(as, 1)) {
        as->repeat = true;
        if (riscv(as)->far_rounds++)
            mark_far_branches(as, 2);
    }
    as->quiet = false;
}

// Returns whether any has moved.
static bool place_sections(Assembler *as, bool is_code, bool is_library, uint64_t *next) {
    bool has_moved = false;
    array_each (entry, &riscv(as)->sections) {
        Section *section = *entry;
        if (section->is_code != is_code || section->is_library != is_library ||
            section->is_discarded || section->is_fixed)
            continue;
        uint64_t address = rounded_up(*next, section->alignment);
        has_moved |= address != section->address;
        section->address = address;
        *next = address + section->size;
    }
    return has_moved;
}

static uint64_t after_fixed_sections(const Assembler *as, bool is_code, uint64_t next) {
    array_each (entry, &riscv(as)->sections) {
        uint64_t end = (*entry)->address + (*entry)->size;
        if ((*entry)->is_fixed && (*entry)->is_code == is_code && end > next)
            next = end;
    }
    return next;
}

void riscv_lay_out(Assembler *as) {
    leave_section(as);
    riscv(as)->far_rounds = as->previous ? riscv(as->previous)->far_rounds : 0;
    uint64_t next = after_fixed_sections(as, true, CODE_ADDRESS);
    bool has_code_moved = place_sections(as, true, true, &next);
    has_code_moved |= place_sections(as, true, false, &next);
    if (next > as->options->memory_bytes)
        error_at(as, NULL, (Span){0},
                 "the code ends at 0x%llx, and memory has only %llu bytes (memory_bytes)",
                 (unsigned long long)next, (unsigned long long)as->options->memory_bytes);
    next = data_address_after(after_fixed_sections(as, false, next));
    as->repeat |= has_code_moved;
    as->repeat |= place_sections(as, false, false, &next);
    as->repeat |= place_sections(as, false, true, &next);
    if (!has_code_moved)
        find_far_branches(as);
}
