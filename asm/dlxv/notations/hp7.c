// Hennessy and Patterson's seventh edition: the standard's mnemonics without their endings.
//
// Only an instruction that ends in `v0.t` is masked, where DLXV masks them all. So helpers clear
// the mask before the others, and load it from v0 again when it is next wanted. A compare sets both
// the mask and its own register, so the instruction that follows chains to it.
#include "asm/dlxv/notations/rv64.h"

#include <strings.h>

typedef enum { MASK_CLEAR, MASK_IS_V0, MASK_STALE } MaskState;

typedef struct {
    Rv64State scalars;
    MaskState mask;
    bool is_narrow, has_set_width; // of the elements
    bool has_reals, has_integers;  // arithmetic
} State;

static State *state(const Assembler *as) {
    return dlxv(as)->state;
}

// A register holds MVL elements whatever the grouping, and other elements are always left alone.
static bool read_type_field(Assembler *as, const Expr *field) {
    if (is_named(field, "e32|e64")) {
        state(as)->is_narrow = is_named(field, "e32");
        return state(as)->has_set_width = true;
    }
    return is_named(field, "ta|tu|ma|mu|m1|m2|m4|m8|mf1|mf2|mf4|mf8") ||
           error_in(as, field, "expected e32 or e64, a grouping such as m8, or ta, tu, ma or mu");
}

static bool set_length(Assembler *as, Pending *pending) {
    const Expr *wanted = operand_at(pending, 1);
    if (!wanted)
        return has_operands(as, pending, 2, "rd, rs, e64");
    for (const Expr *field = wanted->next; field; field = field->next)
        if (!read_type_field(as, field))
            return false;
    const Expr *target = operand_at(pending, 0);
    if (!is_register(wanted, REGISTER_R0))
        return rewrite_as(as, pending, NULL, target, wanted, NULL);
    // With x0 for both it keeps the length, and with x0 as the source it asks for all.
    return is_register(target, REGISTER_R0)
               ? rewrite_as(as, pending, "NOP", NULL, NULL, NULL)
               : rewrite_as(as, pending, NULL, target, number_operand(as, pending, INT32_MAX),
                            NULL);
}

static bool compare(Assembler *as, Pending *pending) {
    const Expr *target = operand_at(pending, 0);
    if (!has_operands(as, pending, 3, "v0, v8, f0"))
        return false;
    rewrite_as(as, pending, NULL, target->next, target->next->next, NULL);
    add_instruction(as, pending);
    add_helper(as, pending, "MVFM", target, register_operand(as, pending, REGISTER_VM), NULL);
    state(as)->mask = is_register(target, REGISTER_V0) ? MASK_IS_V0 : MASK_STALE;
    return false;
}

static bool take_mask_operand(Pending *pending) {
    size_t count = pending->statement.operand_count;
    if (count < 2 || !is_named(operand_at(pending, count - 1), "v0.t"))
        return false;
    operand_at(pending, count - 2)->next = NULL;
    pending->statement.operand_count--;
    return true;
}

static void ask_for_mask(Assembler *as, const Pending *pending, MaskState wanted) {
    if (state(as)->mask == wanted)
        return;
    state(as)->mask = wanted;
    dlxv(as)->named_registers[REGISTER_V0] = true;
    if (wanted == MASK_CLEAR)
        add_helper(as, pending, "CVM", NULL, NULL, NULL);
    else
        add_helper(as, pending, "MVTM", register_operand(as, pending, REGISTER_VM),
                   register_operand(as, pending, REGISTER_V0), NULL);
}

// A load or store has its width in its name, but an indexed one has its indices'.
static void take_type(Assembler *as, Pending *pending) {
    const char *name = pending->statement.name;
    bool accesses = first_row(pending->mnemonic)->unit_class <= CLASS_STORE;
    bool has_width = accesses && !(pending->mnemonic->is_indexed && state(as)->has_set_width);
    bool is_narrow = has_width ? strstr(name, "32") != NULL : state(as)->is_narrow;
    bool is_real = accesses || strncasecmp(name, "vf", 2) == 0 || strncasecmp(name, "vmf", 3) == 0;
    state(as)->is_narrow = state(as)->has_set_width ? state(as)->is_narrow : is_narrow;
    state(as)->has_reals |= !accesses && is_real;
    state(as)->has_integers |= !is_real;
    pending->usual_type =
        is_real ? (is_narrow ? TYPE_FLOAT : TYPE_DOUBLE) : (is_narrow ? TYPE_INT32 : TYPE_INT64);
}

// Every branch leaves the mask clear, so at a label it is known only if it is clear from above too.
static bool prepare(Assembler *as, Pending *pending) {
    const InstructionInfo *info = first_row(pending->mnemonic);
    if (as->labelled_code == as->code_size && state(as)->mask == MASK_IS_V0)
        state(as)->mask = MASK_STALE;
    if (info->unit_class == CLASS_BRANCH)
        ask_for_mask(as, pending, MASK_CLEAR);
    if (!(info->traits & TRAIT_VECTOR))
        return true;
    take_type(as, pending);
    if (info->unit_class == CLASS_COMPARE)
        return true;
    ask_for_mask(as, pending, take_mask_operand(pending) ? MASK_IS_V0 : MASK_CLEAR);
    if (state(as)->mask == MASK_IS_V0 && info->unit_class != CLASS_STORE &&
        is_register(operand_at(pending, 0), REGISTER_V0))
        state(as)->mask = MASK_STALE;
    return true;
}

// Loads and stores move integers in a listing that computes nothing else.
static void lower(Assembler *as, Pending *pending) {
    rv64_lower(as, pending);
    if (state(as)->has_integers && !state(as)->has_reals)
        pending->usual_type = type_size(pending->usual_type) == 4 ? TYPE_INT32 : TYPE_INT64;
}

static const Word words[] = {
    {"VSETVL VSETVLI", "SETVL", set_length, .is_shared = true},
    {"VLE64 VLE32", "LV"},
    {"VSE64 VSE32", "SV"},
    {"VLSE64 VLSE32", "LVWS"},
    {"VSSE64 VSSE32", "SVWS"},
    {"VLOXE64 VLOXE32 VLUXE64 VLUXE32 VLOXEI64 VLOXEI32 VLUXEI64 VLUXEI32", "LVI"},
    {"VSOXE64 VSOXE32 VSUXE64 VSUXE32 VSOXEI64 VSOXEI32 VSUXEI64 VSUXEI32", "SVI"},
    {"VFADD VADD", "ADDV"},
    {"VFSUB VSUB", "SUBV"},
    {"VFMUL VMUL", "MULV"},
    {"VFDIV VDIV", "DIVV"},
    {"VFMIN VMIN", "MINV"},
    {"VFMAX VMAX", "MAXV"},
    {"VAND", "ANDV"},
    {"VOR", "ORV"},
    {"VXOR", "XORV"},
    {"VSLL", "SLLV"},
    {"VSRL", "SRLV"},
    {"VSRA", "SRAV"},
    {"VFEQ VMFEQ VSEQ VMSEQ", "SEQV", compare, 3},
    {"VFNE VMFNE VSNE VMSNE", "SNEV", compare, 3},
    {"VFLT VMFLT VSLT VMSLT", "SLTV", compare, 3},
    {"VFGT VMFGT VSGT VMSGT", "SGTV", compare, 3},
    {"VFLE VMFLE VSLE VMSLE", "SLEV", compare, 3},
    {"VFGE VMFGE VSGE VMSGE", "SGEV", compare, 3},
};

static const Spelling spelling = {RV64_SPELLING(words, State), .endings = ".V .VV .VF .VX .VI",
                                  .prepare = prepare, .lower = lower};

// The standard's `vsetvl` takes a register where the book's has e64.
static size_t weigh(const FrontEnd *self, const Vocabulary *vocabulary) {
    size_t weight = weigh_words(self, vocabulary);
    array_each (used, vocabulary)
        weight += strcasecmp(used->name, "vsetvl") == 0 &&
                  (strstr(used->operands, "e64") || strstr(used->operands, "e32"));
    return weight + (weight && uses_rv64_registers(vocabulary));
}

const FrontEnd hp7_front_end = {"hp7", RV64_NOTATION(&spelling), .weigh = weigh,
                                .title = "Hennessy and Patterson, 7th edition"};
