// RV64V, of Hennessy and Patterson's sixth edition. `vsetdcfg` gives each register a type, which is
// then that of the instructions on it. A compare masks whatever follows.
#include "asm/dlxv/notations/rv64.h"

typedef struct {
    Rv64State scalars;
    uint8_t types[REGISTERS_PER_FILE]; // ElementType
} State;

static uint8_t *types(const Assembler *as) {
    return ((State *)dlxv(as)->state)->types;
}

static bool read_type(Assembler *as, const Expr *name, uint8_t *type) {
    static const char *const names[TYPE_COUNT] = {"FP64|F64|DP", "FP32|F32|SP", "X32|I32|INT32",
                                                  "X64|I64|INT64"};
    const char *typed = span_text(as, name->line, name->span);
    for (*type = 0; *type < TYPE_COUNT; ++*type)
        if (text_is_one_of(typed, names[*type]))
            return true;
    error_in(as, name, "'%s' is not an element type", typed);
    return hint(as, "write as in `vsetdcfg 4*FP64`; the types are FP64, FP32, I64 and I32");
}

// `2*FP32, 1*FP64` or `2 DP FP`. The last type also serves for the registers that are left.
static bool configure(Assembler *as, Pending *pending) {
    int64_t first = 0;
    for (const Expr *group = operand_at(pending, 0); group; group = group->next) {
        bool is_product = group->kind == EXPR_BINARY && group->op == '*';
        const Expr *count = is_product ? group->left : group;
        const Expr *name = is_product ? group->right : group->next ? group->next : group;
        uint8_t type = 0;
        int64_t registers = 0;
        if (!read_type(as, name, &type) ||
            !evaluate_now(as, count, 0, REGISTERS_PER_FILE - first, "this count", &registers))
            return false;
        memset(types(as) + first, type, (size_t)(REGISTERS_PER_FILE - first));
        first += registers;
        group = is_product ? group : name;
        group = group->next && is_named(group->next, "FP") ? group->next : group;
    }
    return rewrite_as(as, pending, NULL, NULL, NULL, NULL);
}

static bool enable_predicates(Assembler *as, Pending *pending) {
    return has_operands(as, pending, 1, "1") && rewrite_as(as, pending, NULL, NULL, NULL, NULL);
}

static bool compare(Assembler *as, Pending *pending) {
    const Expr *predicate = operand_at(pending, 0);
    if (!has_operands(as, pending, 3, "p0, v0, f0"))
        return false;
    if (!is_register(predicate, REGISTER_VM))
        return error_in(as, predicate, "expected a predicate register, such as p0");
    return rewrite_as(as, pending, NULL, predicate->next, predicate->next->next, NULL);
}

static bool take_type(Assembler *as, Pending *pending) {
    const Expr *typed = NULL;
    for (const Expr *operand = operand_at(pending, 0); operand; operand = operand->next) {
        if (!is_vector_register(operand))
            continue;
        typed = typed ? typed : operand;
        pending->usual_type = types(as)[typed->id - REGISTER_V0];
        if (types(as)[operand->id - REGISTER_V0] == pending->usual_type ||
            pending->mnemonic->is_indexed)
            continue;
        warn_at(as, operand->line, operand->span,
                "this register's elements are not converted to the type of %s, so only the timing "
                "is right",
                image_register_name(&as->image, typed->id));
        break;
    }
    return true;
}

// The book prints its gather as `vldx v1, x5, v0)`.
static void drop_unopened_bracket(Assembler *as, const Line *line, size_t first) {
    Token *end = array_last(&as->scanned);
    for (const Token *token = as->scanned.items + first; token < end; token++)
        if (token->kind == '(')
            return;
    if (as->scanned.count < first + 3 || end[-1].kind != ')')
        return;
    const Mnemonic *mnemonic =
        find_mnemonic(as, span_text(as, line, as->scanned.items[first].span));
    if (mnemonic && mnemonic->is_indexed) {
        end[-1] = *end;
        as->scanned.count--;
    }
}

static const Word words[] = {
    {"VSETDCFG", "NOP", configure, 1},
    {"VSETPCFGI VSETPCFG", "CVM", enable_predicates, 1},
    {"VDISABLE", "NOP"},
    {"VPDISABLE", "CVM"},
    {"VLD", "LV"},
    {"VST", "SV"},
    {"VLDS", "LVWS"},
    {"VSTS", "SVWS"},
    {"VLDX VLDI", "LVI"},
    {"VSTX VSTI", "SVI"},
    {"VADD", "ADDV"},
    {"VSUB", "SUBV"},
    {"VMUL", "MULV"},
    {"VDIV", "DIVV"},
    {"VAND", "ANDV"},
    {"VOR", "ORV"},
    {"VXOR", "XORV"},
    {"VSLL", "SLLV"},
    {"VSRL", "SRLV"},
    {"VSRA", "SRAV"},
    {"VFADD", "ADDV", .is_shared = true},
    {"VFSUB", "SUBV", .is_shared = true},
    {"VFMUL", "MULV", .is_shared = true},
    {"VFDIV", "DIVV", .is_shared = true},
    {"VMIN VFMIN", "MINV", .is_shared = true},
    {"VMAX VFMAX", "MAXV", .is_shared = true},
    {"VPEQ", "SEQV", compare, 3},
    {"VPNE", "SNEV", compare, 3},
    {"VPLT", "SLTV", compare, 3},
    {"VPGT", "SGTV", compare, 3},
    {"VPLE", "SLEV", compare, 3},
    {"VPGE", "SGEV", compare, 3},
};

static const Spelling spelling = {RV64_SPELLING(words, State), .endings = ".VV .VS .SV .VX .VF",
                                  .rescan = drop_unopened_bracket, .prepare = take_type,
                                  .lower = rv64_lower};

// The scalar loop that a book sets beside its vector code: a bare listing, with no vector mnemonic.
static bool is_scalar_listing(const Vocabulary *vocabulary) {
    bool has_own_word = false;
    array_each (used, vocabulary) {
        Mnemonic mnemonic = forms_of(used->name);
        bool is_own = own_word(&rv64_spelling, used->name, NULL);
        if (mnemonic.count ? rv64_refuses(first_row(&mnemonic)) : !is_own)
            return false;
        has_own_word |= !mnemonic.count;
    }
    return has_own_word;
}

// VLD, VST and VADD are Patt's too, so the scalar registers decide.
static size_t weigh(const FrontEnd *self, const Vocabulary *vocabulary) {
    size_t weight = weigh_words(self, vocabulary);
    return uses_rv64_registers(vocabulary) && (weight || is_scalar_listing(vocabulary)) ? weight + 1
                                                                                        : weight;
}

const FrontEnd hp6_front_end = {"hp6", RV64_NOTATION(&spelling), .weigh = weigh,
                                .title = "Hennessy and Patterson, 6th edition"};
