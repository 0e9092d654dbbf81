// An instruction in the neutral words of isa/instruction.h.
#include "isa/riscv/riscv.h"

#include "isa/riscv/code.h"
#include "isa/riscv/groups.h"
#include "isa/riscv/names.h"

static RegisterSpan one(Register id) {
    return (RegisterSpan){id, id != REGISTER_R0, 0};
}

// An illegal group is cut short at the last register.
static RegisterSpan span_of(RvGroup group) {
    unsigned room = REGISTERS_PER_FILE - group.first;
    return (RegisterSpan){REGISTER_V0 + group.first,
                          (uint8_t)(group.count < room ? group.count : room), (uint8_t)group.bits};
}

static ElementType type_of(bool is_real, unsigned bits) {
    if (is_real)
        return bits == 32 ? TYPE_FLOAT : TYPE_DOUBLE;
    return bits == 64 ? TYPE_INT64 : TYPE_INT32;
}

// rs1 is `a` and rs2 `b`, but in vector arithmetic vs2 is the first source.
static void add_scalar_operands(const Instruction *instruction, Description *out) {
    bool is_arithmetic = out->is_vector && !out->access;
    bool stores = !out->is_vector && out->access == ACCESS_STORE;
    for (const uint8_t *operand = riscv_row(instruction)->syntax.operands; *operand; operand++) {
        const RvOperandInfo *info = &riscv_operands[*operand];
        if (*operand == ARG_LOAD_ADDRESS || *operand == ARG_STORE_ADDRESS || *operand == ARG_BASE)
            out->reads[READ_A] = one(instruction->a);
        else if (info->file != FILE_X && info->file != FILE_F)
            continue;
        else if (info->fields == FIELD_D)
            out->writes[0] = one(info->file + instruction->d);
        else if (info->fields == FIELD_1)
            out->reads[is_arithmetic ? READ_B : READ_A] = one(info->file + instruction->a);
        else if (info->fields == FIELD_2)
            out->reads[stores ? READ_STORED : READ_B] = one(info->file + instruction->b);
        else
            out->reads[READ_C] = one(info->file + instruction->c);
    }
}

static unsigned widest_of(const RvGroups *groups) {
    unsigned widest = groups->vd.bits > groups->vs2.bits ? groups->vd.bits : groups->vs2.bits;
    return groups->vs1.bits > widest ? groups->vs1.bits : widest;
}

static uint8_t at_width(ValueKind kind, unsigned bits) {
    return kind == VALUE_BITS || bits < 32 ? VALUE_BITS : type_of(kind == VALUE_DOUBLE, bits);
}

// A slide by a register's value may need any element.
static void describe_slide(const Instruction *instruction, Description *out) {
    switch (instruction->opcode) {
    case RV_vslideup_vi: out->slide = (int8_t) - (instruction->word >> 15 & 31); break;
    case RV_vslidedown_vi: out->slide = (int8_t)(instruction->word >> 15 & 31); break;
    case RV_vslide1up_vx:
    case RV_vfslide1up_vf: out->slide = -1; break;
    case RV_vslide1down_vx:
    case RV_vfslide1down_vf: out->slide = 1; break;
    case RV_vslideup_vx:
    case RV_vslidedown_vx: out->reads_anywhere = true; break;
    default: break;
    }
}

static void describe_vector(const Instruction *instruction, Description *out) {
    const RvRow *row = riscv_row(instruction);
    RvGroups groups = riscv_groups(instruction, instruction->mode);
    if (groups.vs2.count)
        out->reads[out->access ? READ_B : READ_A] = span_of(groups.vs2);
    if (groups.vs1.count)
        out->reads[READ_B] = span_of(groups.vs1);
    if (groups.traits & READS_VD)
        out->reads[READ_C] = span_of(groups.vd);
    if (groups.vd.count)
        *(out->access == ACCESS_STORE ? &out->reads[READ_STORED] : out->writes) =
            span_of(groups.vd);
    if (groups.vd.width != WIDTH_WHOLE)
        out->reads[READ_LENGTH] = one(REGISTER_VLR);
    if (groups.reads_v0)
        out->reads[READ_MASK] = (RegisterSpan){REGISTER_V0, 1, 1};

    unsigned result_bits = groups.vd.count ? groups.vd.bits : groups.vs2.bits;
    unsigned source_bits = groups.vs2.count ? groups.vs2.bits : result_bits;
    bool is_real = row->values.reads == VALUE_DOUBLE || row->values.makes == VALUE_DOUBLE;
    out->type = type_of(is_real, result_bits == 1 ? source_bits : result_bits);
    out->values.reads = at_width(row->values.reads, source_bits);
    out->values.makes = at_width(row->values.makes, result_bits);
    out->item_size = (uint8_t)((result_bits + 7) / 8);
    out->element_bits = (uint8_t)widest_of(&groups);
    out->fields = groups.fields;
    out->is_masked = groups.is_masked;
    out->is_strided = row->shape == RV_STRIDED;
    out->looks_ahead = row->shape == RV_UNIT_STRIDE && instruction->b; // fault-only-first
    out->is_bitwise = row->values.result == RESULT_BITWISE;
    out->reads_anywhere = groups.traits & READS_ANYWHERE;
    describe_slide(instruction, out);
    out->reduction = groups.traits & IN_ORDER  ? REDUCTION_ORDERED
                     : groups.traits & REDUCES ? REDUCTION_ANY_ORDER
                                               : REDUCTION_NONE;
    out->reach = is_one_element(groups.vd)        ? REACH_FIRST
                 : groups.vd.width == WIDTH_WHOLE ? REACH_ALL
                 : groups.traits & PACKS          ? REACH_PACKED
                 : out->is_masked                 ? REACH_ACTIVE
                                                  : REACH_LENGTH;
}

static void describe_scalar(const Instruction *instruction, Description *out) {
    const RvRow *row = riscv_row(instruction);
    if (out->access) {
        out->item_size = (uint8_t)riscv_encoded_size(row->syntax.match);
        Register moved =
            out->access == ACCESS_LOAD ? out->writes[0].first : out->reads[READ_STORED].first;
        out->type = type_of(register_is_f(moved), out->item_size * 8U);
    } else {
        out->type = row->values.makes < VALUE_SUFFIX ? row->values.makes : TYPE_INT64;
    }
    switch (instruction->opcode) {
    case RV_vsetvli:
    case RV_vsetivli:
    case RV_vsetvl: out->writes[out->writes[0].count] = one(REGISTER_VLR); break;
    case RV_csrrs:
        if (instruction->word >> 20 == CSR_vl)
            out->reads[READ_LENGTH] = one(REGISTER_VLR);
        break;
    case RV_ecall:
        out->reads[READ_A] = one(X_A7);
        out->reads[READ_B] = out->writes[0] = one(X_A0);
        break;
    default: break;
    }
}

static ControlFlow flow_of(const Instruction *instruction) {
    switch (instruction->opcode) {
    case RV_jal: return instruction->d ? FLOW_CALL : FLOW_BRANCH;
    case RV_jalr: return instruction->d ? FLOW_CALL : FLOW_INDIRECT;
    case RV_mret: return FLOW_INDIRECT;
    case RV_illegal:
    case RV_ecall:
    case RV_ebreak: return FLOW_HOST;
    case RV_sendam: return FLOW_NEXT;
    default: return riscv_has_target(instruction) ? FLOW_BRANCH : FLOW_NEXT;
    }
}

// Sums, products, quotients and reciprocals of reals count, but not all else that their units do.
static bool counts_flops(const Instruction *instruction) {
    static const uint16_t others[] = {
        RV_fsqrt_s,     RV_fsqrt_d,      RV_vfsqrt_v,     RV_fmin_s,
        RV_fmin_d,      RV_vfmin_vv,     RV_vfmin_vf,     RV_vfredmin_vs,
        RV_fmax_s,      RV_fmax_d,       RV_vfmax_vv,     RV_vfmax_vf,
        RV_vfredmax_vs, RV_vfwcvt_f_f_v, RV_vfncvt_f_f_w, RV_vfncvt_rod_f_f_w};
    const RvRow *row = riscv_row(instruction);
    if (row->unit_class < CLASS_ADD || row->unit_class > CLASS_RECIP ||
        row->values.reads > VALUE_FLOAT || row->values.makes > VALUE_FLOAT)
        return false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (instruction->opcode == others[i])
            return false;
    return true;
}

// Moves the operands to where a Service expects them.
static void describe_service(const Instruction *instruction, Description *out) {
    RegisterSpan *reads = out->reads;
    switch (instruction->opcode) {
    case RV_vsend_v:
        reads[READ_B] = reads[READ_A];
        reads[READ_A] = one(instruction->a);
        break;
    case RV_vrecv_v:
    case RV_vbcast_v:
    case RV_vmcast_v:
        reads[READ_A] = one(instruction->a);
        reads[READ_B] = one(instruction->b);
        if (instruction->opcode != RV_vrecv_v)
            reads[READ_STORED] = out->writes[0];
        break;
    case RV_vallgather_v:
        reads[READ_STORED] = out->writes[0];
        out->writes[0] = (RegisterSpan){0};
        break;
    default: break;
    }
}

// CSRs, fences and atomics.
static bool has_hidden_effects(const Instruction *instruction) {
    enum { FENCES = 0x0f, ATOMICS = 0x2f, SYSTEM = 0x73 };
    uint32_t major = riscv_row(instruction)->syntax.match & 0x7f;
    return major == FENCES || major == ATOMICS || major == SYSTEM;
}

// An atomic update takes a load's time, but memory's order and its watchers must see a store.
static Access access_of(const RvRow *row) {
    if (row->unit_class != CLASS_LOAD)
        return row->unit_class == CLASS_STORE ? ACCESS_STORE : ACCESS_NONE;
    return row->shape == RV_SCALAR && riscv_takes(&row->syntax, ARG_RS2) ? ACCESS_STORE
                                                                         : ACCESS_LOAD;
}

Description riscv_describe(const Instruction *instruction) {
    const RvRow *row = riscv_row(instruction);
    bool has_target = riscv_has_target(instruction) && instruction->constant != NO_TARGET;
    Description out = {.unit_class = row->unit_class,
                       .flow = flow_of(instruction),
                       .access = access_of(row),
                       .service = row->service,
                       .values = row->values,
                       .is_vector = row->shape != RV_SCALAR,
                       .is_idle = instruction->opcode == RV_addi && !instruction->d,
                       .counts_flops = counts_flops(instruction),
                       .has_hidden_effects = has_hidden_effects(instruction),
                       .has_target = has_target,
                       .target = has_target ? (uint32_t)instruction->constant : 0};
    add_scalar_operands(instruction, &out);
    if (out.is_vector)
        describe_vector(instruction, &out);
    else
        describe_scalar(instruction, &out);
    describe_service(instruction, &out);
    if (out.looks_ahead)
        out.writes[1] = one(REGISTER_VLR);
    out.a = out.reads[READ_A].first;
    out.b = out.reads[READ_B].first;
    out.c = out.reads[READ_C].first;
    out.stored = out.reads[READ_STORED].first;
    out.written = out.writes[0].count ? out.writes[0].first : REGISTER_SINK;
    return out;
}
