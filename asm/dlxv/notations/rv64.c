#include "asm/dlxv/notations/rv64.h"

#include <ctype.h>
#include <strings.h>

static const char *const abi_names[2 * REGISTERS_PER_FILE] = {
    "zero", "ra",  "sp",  "gp",  "tp",  "t0",  "t1",   "t2",   "s0",  "s1",  "a0",   "a1",  "a2",
    "a3",   "a4",  "a5",  "a6",  "a7",  "s2",  "s3",   "s4",   "s5",  "s6",  "s7",   "s8",  "s9",
    "s10",  "s11", "t3",  "t4",  "t5",  "t6",  "ft0",  "ft1",  "ft2", "ft3", "ft4",  "ft5", "ft6",
    "ft7",  "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",  "fa4",  "fa5", "fa6", "fa7",  "fs2", "fs3",
    "fs4",  "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};

// -1 unless the word is the letter and a number.
static long number_after(char letter, const char *word, size_t length) {
    bool matches = length > 1 && length < 4 && tolower((unsigned char)*word) == letter &&
                   digits_at(word + 1) >= length - 1;
    return matches ? strtol(word + 1, NULL, 10) : -1;
}

// A predicate register is the mask.
static Register own_register(const char *word, size_t length) {
    long number = number_after('x', word, length);
    if (number >= 0)
        return number < REGISTERS_PER_FILE ? (Register)number : REGISTER_SINK;
    if (number_after('p', word, length) >= 0)
        return REGISTER_VM;
    // In capitals, A1 and S1 are likelier to be arrays.
    for (size_t id = 0; id < COUNT_OF(abi_names); id++)
        if (*abi_names[id] == *word && strncmp(abi_names[id], word, length) == 0 &&
            !abi_names[id][length])
            return (Register)id;
    return REGISTER_SINK;
}

// A call links in x1, where DLXV's links in R31, so those two change places.
static Register placed(Register id) {
    return id == 1 ? REGISTER_LINK : id == REGISTER_LINK ? 1 : id;
}

bool names_rv64_register(const char *word, size_t length) {
    return own_register(word, length) != REGISTER_SINK || names_dlxv_register(word, length);
}

bool read_rv64_word(Assembler *as, int kind, Expr *leaf) {
    const char *typed = leaf->text;
    Register id = kind == TOKEN_REGISTER ? own_register(typed, strlen(typed)) : REGISTER_SINK;
    if (id == REGISTER_SINK && !read_dlxv_word(as, kind, leaf))
        return false;
    if (kind != TOKEN_REGISTER)
        return true;
    leaf->kind = EXPR_REGISTER;
    leaf->id = placed(id == REGISTER_SINK ? leaf->id : id);
    dlxv(as)->named_registers[leaf->id] = true;
    spell_register(as, leaf->id, typed);
    return true;
}

bool uses_rv64_registers(const Vocabulary *vocabulary) {
    array_each (used, vocabulary)
        for (const char *at = used->operands; *at && *at != '#';) {
            size_t length = identifier_length(at);
            if (length && (own_register(at, length) < REGISTER_V0 ||
                           (*at == 'f' && number_after('f', at, length) >= 0)))
                return true;
            at += length ? length : 1;
        }
    return false;
}

bool rv64_refuses(const InstructionInfo *info) {
    return info->traits & TRAIT_VECTOR;
}

void rv64_begin(Assembler *as) {
    spell_register(as, REGISTER_VLR, "vl");
}

static bool has_abi_name(const Expr *leaf) {
    return leaf->kind == EXPR_REGISTER && register_is_r(leaf->id) &&
           strcmp(leaf->text, abi_names[placed(leaf->id)]) == 0;
}

static const Expr *base_register(const Pending *pending) {
    const Expr *address = operand_at(pending, 1);
    if (!address || !pending->mnemonic || first_row(pending->mnemonic)->unit_class > CLASS_STORE)
        return NULL;
    address = address->indexed ? address->right : address;
    return address->kind == EXPR_REGISTER && register_is_r(address->id) ? address : NULL;
}

// The sixth edition's strip-mined loop points with x5 and x6, and counts in t0 and t1, which are
// the same two registers. A fragment that does so can only mean four.
void rv64_review(Assembler *as) {
    const Expr *pointers[REGISTERS_PER_FILE] = {NULL};
    bool points_by_abi_name[REGISTERS_PER_FILE] = {false};
    bool is_reported[REGISTERS_PER_FILE] = {false};
    array_each (pending, &dlxv(as)->pending) {
        const Expr *base = as->is_fragment ? base_register(pending) : NULL;
        if (base && has_abi_name(base))
            points_by_abi_name[base->id] = true;
        else if (base && base->id != REGISTER_R0)
            pointers[base->id] = base;
    }
    array_each (pending, &dlxv(as)->pending)
        for (Expr *leaf = pending->statement.operands; leaf; leaf = leaf->next) {
            if (!has_abi_name(leaf) || !pointers[leaf->id] || points_by_abi_name[leaf->id])
                continue;
            const char *pointer = pointers[leaf->id]->text;
            if (!is_reported[leaf->id])
                warn_at(
                    as, leaf->line, leaf->span,
                    "%s is %s in RISC-V, but is read as another register, since %s is a pointer",
                    leaf->text, pointer, pointer);
            is_reported[leaf->id] = true;
            as->image.register_names[leaf->id] = arena_string(&as->image.strings, pointer);
            leaf->id = REGISTER_SINK;
        }
}

static bool load_upper(Assembler *as, Pending *pending) {
    enum { UPPER_SHIFT = 12 };
    if (!has_operands(as, pending, 2, "rd, constant"))
        return false;
    const Expr *target = operand_at(pending, 0);
    add_helper(as, pending, "DLI", target, target->next, NULL);
    return rewrite_as(as, pending, NULL, target, target, number_operand(as, pending, UPPER_SHIFT));
}

// DLXV converts within the F registers.
static bool convert_to_real(Assembler *as, Pending *pending) {
    if (!has_operands(as, pending, 2, "fd, rs"))
        return false;
    const Expr *target = operand_at(pending, 0);
    add_helper(as, pending, "MOVI2FP", target, target->next, NULL);
    return rewrite_as(as, pending, NULL, target, target, NULL);
}

static bool jump_and_link(Assembler *as, Pending *pending) {
    const Expr *link = operand_at(pending, 0);
    bool is_written_out = pending->statement.operand_count == 2;
    if (is_written_out && is_register(link, REGISTER_R0))
        return rewrite_as(as, pending, "J", link->next, NULL, NULL);
    ((Rv64State *)dlxv(as)->state)->has_calls = true;
    return !is_written_out || !is_register(link, REGISTER_LINK) ||
           rewrite_as(as, pending, NULL, link->next, NULL, NULL);
}

// A listing that is one function ends at its `ret`.
void rv64_lower(Assembler *as, Pending *pending) {
    lower_arrow(as, pending);
    if (pending->mnemonic && strcasecmp(pending->statement.name, "ret") == 0 &&
        !pending->statement.operands && ((Rv64State *)dlxv(as)->state)->has_calls)
        rewrite_as(as, pending, "JR", register_operand(as, pending, REGISTER_LINK), NULL, NULL);
}

#define REAL(suffix)                                                                               \
    {"FADD." suffix, "ADD." suffix}, {"FSUB." suffix, "SUB." suffix},                              \
        {"FMUL." suffix, "MUL." suffix}, {"FDIV." suffix, "DIV." suffix},                          \
        {"FSQRT." suffix, "SQRT." suffix}, {"FNEG." suffix, "NEG." suffix},                        \
        {"FABS." suffix, "ABS." suffix}, {                                                         \
        "FMV." suffix, "MOV." suffix                                                               \
    }

// The table's own LD, SW, AND, SLT, BNE and the like mean the same in RV64.
static const Word words[] = {
    {"ADD ADDI", "DADD"},
    {"SUB SUBI", "DSUB"},
    {"MUL", "DMUL"},
    {"MULH", "DMULH"},
    {"MULHU", "DMULHU"},
    {"DIV", "DDIV"},
    {"DIVU", "DDIVU"},
    {"REM", "DREM"},
    {"REMU", "DREMU"},
    {"SLL SLLI", "DSLL"},
    {"SRL SRLI", "DSRL"},
    {"SRA SRAI", "DSRA"},
    {"ADDW ADDIW", "ADD"},
    {"SUBW", "SUB"},
    {"MULW", "MUL"},
    {"DIVW", "DIV"},
    {"REMW", "REM"},
    {"SLLW SLLIW", "SLL"},
    {"SRLW SRLIW", "SRL"},
    {"SRAW SRAIW", "SRA"},
    {"MV", "DLI"},
    {"LUI", "SLL", load_upper, 2},
    {"JAL CALL", "JAL", jump_and_link},
    {"RET", "HALT"},
    {"FLD", "L.D"},
    {"FSD", "S.D"},
    {"FLW", "L.S"},
    {"FSW", "S.S"},
    REAL("D"),
    REAL("S"),
    {"FMV.D.X FMV.W.X FMV.S.X", "MOVI2FP"},
    {"FMV.X.D FMV.X.W FMV.X.S", "MOVFP2I"},
    {"FCVT.D.L", "CVT.D.L", convert_to_real},
    {"FCVT.D.W", "CVT.D.W", convert_to_real},
    {"FCVT.S.W", "CVT.S.W", convert_to_real},
    {"FCVT.D.S", "CVT.D.S"},
    {"FCVT.S.D", "CVT.S.D"},
};

const Spelling rv64_spelling = {WORDS(words), .parent = &dlxv_spelling};
