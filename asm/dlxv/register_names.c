// Operands that stand for registers: R1 itself, the Cray's S1 and A1, and a fragment's Rx.
#include "asm/dlxv/terms.h"

#include "isa/support/limits.h"

#include <ctype.h>
#include <strings.h>

static bool spells(const char *word, size_t length, const char *name) {
    return length == strlen(name) && strncasecmp(word, name, length) == 0;
}

// R1, F1, V1, VM and VLR, with or without a dollar, and $1, $zero and $vl.
bool names_dlxv_register(const char *word, size_t length) {
    bool has_dollar = *word == '$';
    word += has_dollar;
    length -= has_dollar;
    int letter = length ? *word | 0x20 : 0;
    size_t first_digit = letter == 'r' || letter == 'f' || letter == 'v';
    if (!first_digit && !has_dollar)
        return false;
    size_t end = first_digit;
    while (end < length && isdigit((unsigned char)word[end]))
        end++;
    if (end > first_digit)
        return end == length;
    return spells(word, length, "vm") || spells(word, length, "vlr") ||
           (has_dollar && (spells(word, length, "vl") || spells(word, length, "zero")));
}

static bool read_register(Assembler *as, Expr *operand) {
    const char *text = operand->text;
    operand->kind = EXPR_REGISTER;
    text += *text == '$';
    int letter = isdigit((unsigned char)*text) ? 'R' : toupper((unsigned char)*text++);
    if (!isdigit((unsigned char)*text)) {
        operand->id = letter == 'Z'           ? REGISTER_R0
                      : toupper(*text) == 'L' ? REGISTER_VLR
                                              : REGISTER_VM;
        return true;
    }
    unsigned number = 0;
    for (; isdigit((unsigned char)*text) && number < REGISTERS_PER_FILE; text++)
        number = number * 10 + (unsigned)(*text - '0');
    if (number >= REGISTERS_PER_FILE)
        return error_in(as, operand, "there is no register %s; they run from %c0 to %c31",
                        operand->text, letter, letter);
    operand->id = (Register)(number + (letter == 'R'   ? REGISTER_R0
                                       : letter == 'F' ? REGISTER_F0
                                                       : REGISTER_V0));
    dlxv(as)->named_registers[operand->id] = true;
    return true;
}

bool read_dlxv_word(Assembler *as, int kind, Expr *leaf) {
    if (kind == TOKEN_NAME)
        dlxv(as)->named_registers[cray_register(leaf->text)] = true;
    else if (read_register(as, leaf))
        leaf->text = register_name(leaf->id);
    else
        return false;
    return true;
}

static size_t file_index(Register file) {
    return file == REGISTER_SINK ? 3 : file / REGISTERS_PER_FILE;
}

static const char *without_dollar(const char *name) {
    return name + (name[0] == '$' && name[1]);
}

// `RX`, `rx` and `$rx` are all recorded as `Rx`, so that they give one image.
static const char *usual_spelling(Assembler *as, const char *name) {
    name = without_dollar(name);
    char *spelling = arena_allocate(&as->arena, strlen(name) + 1);
    for (size_t i = 0; name[i]; i++)
        spelling[i] = (char)(i ? tolower((unsigned char)name[i]) : toupper((unsigned char)name[i]));
    return spelling;
}

Unknown *find_unknown(Assembler *as, const char *name, Register file) {
    return names_find(&dlxv(as)->unknown_names[file_index(file)], name);
}

Unknown *add_unknown(Assembler *as, const char *name, Register target) {
    Unknown *unknown = arena_allocate(&as->arena, sizeof *unknown);
    *unknown = (Unknown){.name = name, .target = target, .value = 1};
    names_set(&dlxv(as)->unknown_names[file_index(target)], name, unknown);
    array_push(&dlxv(as)->unknowns, unknown);
    return unknown;
}

// S0 to S7 are F0 to F7, and A1 to A7 are R1 to R7. R0 cannot stand in for A0, which is not zero.
Register cray_register(const char *name) {
    int letter = toupper((unsigned char)name[0]);
    if ((letter != 'S' && letter != 'A') || name[1] < '0' || name[1] > '7' || name[2])
        return REGISTER_SINK;
    Register id = (Register)((letter == 'S' ? REGISTER_F0 : REGISTER_R0) + name[1] - '0');
    return id == REGISTER_R0 ? REGISTER_SINK : id;
}

Register numbered_register(const char *name) {
    static const char files[] = "RFV";
    const char *file = *name ? strchr(files, toupper((unsigned char)*name)) : NULL;
    size_t digits = file ? digits_at(name + 1) : 0;
    if (!digits || digits > 2 || name[1 + digits])
        return cray_register(name);
    long number = strtol(name + 1, NULL, 10);
    return number < REGISTERS_PER_FILE ? (Register)((file - files) * REGISTERS_PER_FILE + number)
                                       : REGISTER_SINK;
}

static bool refuse_undefined(Assembler *as, const Expr *name) {
    bool like_register = !as->is_fragment && strchr("RFV", name->text[0]);
    if (!report_undefined(as, name, (char)(like_register ? name->text[0] : 0)) || !like_register)
        return false;
    return as->options->sandbox
               ? hint(as, "a graded program is never a fragment, so its registers have numbers")
               : hint(as, "registers have names like %s only in a fragment, which has no .data",
                      name->text);
}

bool evaluate_input(Assembler *as, const Expr *name, Value *value) {
    if (strcasecmp(name->text, "VL") == 0 ||
        (cray_register(name->text) != REGISTER_SINK && isupper((unsigned char)name->text[0])))
        return error_in(as, name, "expected a number or an address, but %s is a register",
                        name->text);
    if (!as->is_fragment || !as->binding || names_find(&as->symbols, name->text))
        return refuse_undefined(as, name);
    Unknown *unknown = find_unknown(as, name->text, REGISTER_SINK);
    if (!unknown && dlxv(as)->unknowns.count >= LIMIT_INPUTS - REGISTER_VM)
        return !as->quiet &&
               stop_at_limit(as, name->line, "this fragment has too many undeclared symbols",
                             LIMIT_INPUTS - REGISTER_VM);
    unknown = unknown ? unknown : add_unknown(as, name->text, REGISTER_SINK);
    unknown->use = unknown->use ? unknown->use : name;
    *value = (Value){.integer = unknown->value, .unknown = unknown};
    return true;
}

bool is_symbolic_register(const char *name) {
    return *name && strchr("RFV", name[0]) && islower((unsigned char)name[1]) && !name[2];
}

static Register file_of(Register id) {
    return id < REGISTER_VM ? (Register)(id - id % REGISTERS_PER_FILE) : id;
}

static bool is_undeclared_name(Assembler *as, const Expr *operand) {
    return operand->kind == EXPR_NAME && !operand->hashed && !is_declared(as, operand->text);
}

bool can_be_any_input(Assembler *as, const Expr *operand) {
    return as->is_fragment && is_undeclared_name(as, operand);
}

bool can_be_register(Assembler *as, const Expr *operand, Register file) {
    if (operand->kind == EXPR_REGISTER)
        return file_of(operand->id) == file;
    if (!is_undeclared_name(as, operand))
        return false;
    if (strcasecmp(operand->text, "VL") == 0 && file == REGISTER_VLR)
        return true;
    if (strcasecmp(operand->text, "A0") == 0)
        return as->is_fragment && file == REGISTER_R0;
    if (cray_register(operand->text) != REGISTER_SINK)
        return file_of(cray_register(operand->text)) == file;
    return as->is_fragment && file < REGISTER_VM &&
           toupper((unsigned char)*without_dollar(operand->text)) == register_name(file)[0];
}

Register take_spare_register(Assembler *as, Register file) {
    for (int id = file + REGISTERS_PER_FILE - 1; id >= file && id != REGISTER_R0; id--)
        if (!dlxv(as)->named_registers[id] && id != REGISTER_LINK && id != REGISTER_PRINTF) {
            dlxv(as)->named_registers[id] = true;
            return (Register)id;
        }
    return REGISTER_SINK;
}

bool bind_register(Assembler *as, const Expr *operand, Register file, uint8_t *number) {
    Register id = operand->kind == EXPR_REGISTER ? operand->id : cray_register(operand->text);
    if (file_of(id) != file) {
        const char *name = usual_spelling(as, operand->text);
        if (*name != register_name(file)[0])
            name = operand->text;
        const Unknown *unknown = find_unknown(as, name, file);
        id = unknown ? unknown->target : take_spare_register(as, file);
        if (id == REGISTER_SINK)
            return error_in(as, operand, "no %c register is left for '%s'", register_name(file)[0],
                            operand->text);
        if (!unknown)
            add_unknown(as, name, id)->use = operand;
    }
    *number = id % REGISTERS_PER_FILE;
    return true;
}

static void rename_mask(Expr *expression) {
    if (is_register(expression, REGISTER_VM)) {
        expression->kind = EXPR_NAME;
        expression->text = "Vm";
        expression->symbol = NULL;
    } else if (expression->kind >= EXPR_BINARY) {
        rename_mask(expression->left);
        rename_mask(expression->right);
    }
}

void tell_vm_from_mask(Assembler *as) {
    bool is_vector = false;
    array_each (pending, &dlxv(as)->pending) {
        const Mnemonic *mnemonic = pending->mnemonic;
        if (!mnemonic || mnemonic_has_operand(mnemonic, OPERAND_SETS_VM) ||
            mnemonic_has_operand(mnemonic, OPERAND_READS_VM))
            continue;
        is_vector |= mnemonic_has_operand(mnemonic, OPERAND_VD) &&
                     is_register(pending->statement.operands, REGISTER_VM) && mnemonic->loads;
        for (Expr *operand = pending->statement.operands; operand; operand = operand->next)
            if (is_vector || mnemonic->is_indexed)
                rename_mask(operand);
    }
}
