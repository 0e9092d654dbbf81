// LV and SV do not say how wide their elements are, and many courses assume 4 bytes. A fragment's
// loop shows it: its pointers advance by the size of a strip. A .D or .L, or another pointer that
// steps by 8, keeps 8 bytes.
#include "asm/dlxv/dlxv.h"

// What is known of an R register, reading straight down the listing.
typedef struct {
    bool is_constant;
    int64_t constant;
    int64_t lengths; // it holds so many times the vector length; 0 if not known
} Amount;

typedef struct {
    bool is_pointer[REGISTER_COUNT];
    Amount amounts[REGISTER_COUNT];
    int64_t length; // MVL where it is not known
    bool has_loop, needs_eight;
    const Pending *steps_by[sizeof(double) + 1]; // an instruction for each size of element
} Survey;

static bool adds_or_subtracts(const Instruction *instruction) {
    int opcode = instruction->opcode;
    return opcode == OP_ADD || opcode == OP_DADD || opcode == OP_SUB || opcode == OP_DSUB;
}

// An index that is added to a base advances as a pointer does.
static void find_pointers(const Assembler *as, Survey *survey) {
    for (size_t i = as->image.code.count; i--;) {
        const Instruction *instruction = &as->image.code.items[i];
        const Mnemonic *mnemonic = dlxv(as)->pending.items[i].mnemonic;
        RegisterUse use = instruction_registers(instruction);
        bool has_suffix = mnemonic && mnemonic->forms[0].has_suffix;
        survey->has_loop |= instruction_info(instruction)->unit_class == CLASS_BRANCH;
        survey->needs_eight |=
            has_suffix && instruction_is_vector(instruction) && type_size(instruction->type) == 8;
        if ((instruction->opcode == OP_LV || instruction->opcode == OP_SV) && !has_suffix)
            survey->is_pointer[use.a] = true;
        else if (adds_or_subtracts(instruction) && survey->is_pointer[use.written] &&
                 use.written != use.a && use.written != use.b)
            survey->is_pointer[use.a] = survey->is_pointer[use.b] = true;
    }
    survey->is_pointer[REGISTER_R0] = false;
}

static Amount scaled(Amount amount, Amount factor) {
    if (!factor.is_constant || factor.constant != (int16_t)factor.constant ||
        amount.constant != (int32_t)amount.constant || amount.lengths != (int32_t)amount.lengths)
        return (Amount){0};
    return (Amount){amount.is_constant, amount.constant * factor.constant,
                    amount.lengths * factor.constant};
}

static Amount result_of(const Instruction *instruction, Amount a, Amount b) {
    switch (instruction->opcode) {
    case OP_LI: return b;
    case OP_MFVL:
    case OP_SETVL: return (Amount){.lengths = 1};
    case OP_ADD:
    case OP_DADD:
    case OP_OR: return !instruction->a ? b : b.is_constant && !b.constant ? a : (Amount){0};
    case OP_MUL:
    case OP_DMUL: return b.lengths ? scaled(b, a) : scaled(a, b);
    case OP_SLL:
    case OP_DSLL:
        return scaled(a, (Amount){b.is_constant, (int64_t)1 << ((uint64_t)b.constant % 32)});
    default: return (Amount){0};
    }
}

static void note_step(Survey *survey, const Pending *pending, Amount step) {
    int64_t size = step.lengths;
    if (!size && step.is_constant && step.constant % survey->length == 0)
        size = step.constant / survey->length;
    if (size > -(int64_t)COUNT_OF(survey->steps_by) && size < (int64_t)COUNT_OF(survey->steps_by))
        survey->steps_by[llabs(size)] = pending;
}

static void follow_steps(const Assembler *as, Survey *survey) {
    for (size_t i = 0; i < as->image.code.count; i++) {
        const Instruction *instruction = &as->image.code.items[i];
        const Pending *pending = &dlxv(as)->pending.items[i];
        RegisterUse use = instruction_registers(instruction);
        survey->amounts[REGISTER_R0] = (Amount){.is_constant = true};
        Amount a = survey->amounts[use.a];
        Amount b = instruction->source == SOURCE_CONSTANT
                       ? (Amount){!pending->unknown, instruction->constant}
                       : survey->amounts[use.b];
        if (adds_or_subtracts(instruction) && survey->is_pointer[use.written] &&
            (use.written == use.a || use.written == use.b))
            note_step(survey, pending, use.written == use.a ? b : a);
        if (instruction->opcode == OP_MTVL || instruction->opcode == OP_SETVL) {
            bool is_known = b.is_constant && b.constant > 0 && b.constant <= as->options->mvl;
            survey->length = is_known ? b.constant : as->options->mvl;
            // A short first strip's register may go on to hold a constant of any meaning.
            if (instruction->opcode == OP_MTVL)
                survey->amounts[use.b].lengths = 1;
        }
        survey->amounts[use.written] = result_of(instruction, a, b);
    }
}

// Instructions without a suffix agree with those that have one.
static ElementType narrow_type(const Assembler *as) {
    array_each (instruction, &as->image.code)
        if (instruction->type == TYPE_INT32 &&
            !(instruction_info(instruction)->traits & TRAIT_BITS))
            return TYPE_INT32;
    return TYPE_FLOAT;
}

static void doubt_step(Assembler *as, const Pending *step) {
    warn_at(as, step->statement.line, step->statement.span,
            "this advances a pointer by 2 bytes an element, so the strips overlap");
    hint(as, "is the listing meant for a machine whose MVL is below %u?", as->options->mvl);
}

bool take_element_size_from_steps(Assembler *as) {
    Survey survey = {.length = as->options->mvl};
    find_pointers(as, &survey);
    if (!survey.has_loop || spelling_of(as)->refuses)
        return false;
    follow_steps(as, &survey);
    if (survey.steps_by[2] && !survey.steps_by[4] && !survey.steps_by[8])
        doubt_step(as, survey.steps_by[2]);
    if (!survey.steps_by[4] || survey.steps_by[8] || survey.needs_eight)
        return false;
    ElementType type = narrow_type(as);
    array_each (pending, &dlxv(as)->pending)
        pending->usual_type = (uint8_t)type;
    as->image.stepped_size = (uint8_t)type_size(type);
    return true;
}
