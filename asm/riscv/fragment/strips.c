// Runs a few loose vector lines over n elements, as a book's listing is run.
//
// The loop's instructions take no time and no addresses. When every base is an input register the
// loop advances those; else each access gets the strip's offset added just before it.
#include "asm/riscv/fragment/parts.h"

typedef struct {
    const Fragment *fragment;
    const Image *image;
    RvDecoder decoder;
    Image mined; // only its code, lines and code_ends
    uint32_t begin, end;
    bool is_taken[REGISTER_COUNT], is_input[REGISTER_COUNT], is_written[REGISTER_COUNT];
    bool adds_offsets;
    Register left, length, scratch, finished;
} Miner;

// It ends at the return, if there is one.
static uint32_t end_of_body(const Flow *flow) {
    uint32_t end = flow->blocks.items[0].end;
    return end - (flow->described[end - 1].flow != FLOW_NEXT);
}

bool riscv_is_loose(const Flow *flow) {
    if (flow->blocks.count != 1 || flow->blocks.items[0].next[0] != NO_BLOCK)
        return false;
    bool needs_length = false;
    for (uint32_t i = flow->blocks.items[0].first; i < end_of_body(flow); i++) {
        if (instruction_writes(&flow->described[i], REGISTER_VLR) ||
            flow->described[i].service == SERVICE_ALL_GATHER ||
            flow->described[i].unit_class == CLASS_CONV)
            return false;
        needs_length |= instruction_reads(&flow->described[i], REGISTER_VLR);
    }
    return needs_length;
}

static bool ask_for_vsetvli(Assembler *as) {
    diagnose_hint(&as->diagnostics, "begin with a line like `vsetvli t0, a0, e32, m1, ta, ma`");
    return false;
}

static bool has_width_of_its_own(const Instruction *instruction) {
    return riscv_row(instruction)->shape == RV_UNIT_STRIDE ||
           riscv_row(instruction)->shape == RV_STRIDED;
}

// The width of all its loads and stores, or 64 bits if it has none.
static bool find_width(const Fragment *fragment, unsigned *size) {
    const Flow *flow = &fragment->flow;
    *size = 0;
    for (uint32_t i = flow->blocks.items[0].first; i < end_of_body(flow); i++) {
        unsigned own = flow->described[i].item_size;
        if (!has_width_of_its_own(&flow->image->code.items[i]))
            continue;
        if (*size && own != *size)
            return diagnose_error(&fragment->as->diagnostics, image_place(flow->image, i),
                                  "no vsetvli sets the element width, and these lines move "
                                  "elements of both %u and %u bits",
                                  *size * 8, own * 8);
        *size = own;
    }
    *size = *size ? *size : 8;
    return true;
}

static bool suits_mode(Assembler *as, size_t index, uint8_t mode) {
    const Instruction *instruction = &as->image.code.items[index];
    uint8_t shape = riscv_row(instruction)->shape;
    if (shape == RV_MASK_ACCESS || shape == RV_WHOLE_ACCESS)
        return diagnose_error(&as->diagnostics, image_place(&as->image, index),
                              "no vsetvli sets the length, and this access would not follow "
                              "one that was made up");
    FREED_BY(buffer_free) Buffer why = {0};
    return riscv_is_legal(instruction, mode, &why) ||
           diagnose_error(&as->diagnostics, image_place(&as->image, index),
                          "no vsetvli sets the element width, and at e%u, m1 this is illegal: %s",
                          mode_sew(mode), why.data);
}

bool riscv_choose_mode(Fragment *fragment, uint8_t *mode) {
    Assembler *as = fragment->as;
    Flow *flow = &fragment->flow;
    unsigned size = 0;
    if (!find_width(fragment, &size))
        return ask_for_vsetvli(as);
    *mode = (uint8_t)(__builtin_ctz(size) << 3);
    for (uint32_t i = flow->blocks.items[0].first; i < end_of_body(flow); i++) {
        if (!flow->described[i].is_vector)
            continue;
        if (!suits_mode(as, i, *mode))
            return ask_for_vsetvli(as);
        as->image.code.items[i].mode = *mode;
        flow->described[i] = image_describe(&as->image, i);
    }
    return true;
}

// Its operands come in the order that they are written.
static Instruction *generate(Miner *miner, RvOpcode opcode, int32_t first, int32_t second,
                             int32_t third) {
    const RvSyntax *syntax = &riscv_rows[opcode].syntax;
    uint32_t word = syntax->match | riscv_place_operand(syntax->operands[0], first) |
                    riscv_place_operand(syntax->operands[1], second) |
                    riscv_place_operand(syntax->operands[2], third);
    Instruction instruction = riscv_decode_word(&miner->decoder, word, 0);
    instruction.untimed = true;
    uint32_t end = miner->mined.code.count ? *array_last(&miner->mined.code_ends) : 0;
    riscv_append(&miner->mined, instruction, (SourceLine){0}, end);
    return array_last(&miner->mined.code);
}

static void generate_number(Miner *miner, Register d, uint32_t number) {
    int32_t low = sign_extend(number, 12);
    uint32_t high = (number - (uint32_t)low) >> 12;
    if (high)
        generate(miner, RV_lui, d, (int32_t)high, 0);
    generate(miner, high ? RV_addiw : RV_addi, d, high ? d : 0, low);
}

// A base that the lines read and then change is one that they advance themselves.
static bool needs_advancing(const Miner *miner, uint32_t index) {
    const Instruction *instruction = &miner->image->code.items[index];
    return has_width_of_its_own(instruction) &&
           !(miner->is_input[instruction->a] && miner->is_written[instruction->a]);
}

static void bytes_into_scratch(Miner *miner, uint32_t index, Register elements) {
    const Description *access = &miner->fragment->flow.described[index];
    if (!access->is_strided)
        generate_number(miner, miner->scratch, access->item_size * access->fields);
    generate(miner, RV_mul, miner->scratch, elements,
             access->is_strided ? access->b : miner->scratch);
}

static void advance_bases(Miner *miner) {
    bool is_advanced[REGISTERS_PER_FILE] = {false};
    for (uint32_t i = miner->begin; i < miner->end; i++) {
        Register base = miner->image->code.items[i].a;
        if (!needs_advancing(miner, i) || is_advanced[base])
            continue;
        is_advanced[base] = true;
        bytes_into_scratch(miner, i, miner->length);
        generate(miner, RV_add, base, base, miner->scratch);
    }
}

static size_t open_loop(Miner *miner, uint8_t mode) {
    const Assembler *as = miner->fragment->as;
    uint32_t n = miner->fragment->n;
    uint32_t vlmax = mode_vlmax(mode, as->options->mvl * 8);
    bool is_short_first = !as->options->short_strip_last;
    generate_number(miner, miner->left, n);
    if (miner->adds_offsets)
        generate_number(miner, miner->finished, 0);
    if (is_short_first)
        generate_number(miner, miner->length, n ? (n - 1) % vlmax + 1 : 0);
    generate(miner, RV_vsetvli, miner->length, is_short_first ? miner->length : miner->left, mode);
    return miner->mined.code.count - 1;
}

static void close_loop(Miner *miner, size_t top) {
    if (miner->adds_offsets)
        generate(miner, RV_add, miner->finished, miner->finished, miner->length);
    else
        advance_bases(miner);
    generate(miner, RV_sub, miner->left, miner->left, miner->length);
    if (!miner->fragment->as->options->short_strip_last)
        generate(miner, RV_addi, miner->length, miner->left, 0);
    const uint32_t *ends = miner->mined.code_ends.items;
    int32_t back = (int32_t)(ends[top] - ends[miner->mined.code.count - 1]);
    generate(miner, RV_bne, miner->left, 0, back)->constant = (int64_t)top;
}

static void copy_instruction(Miner *miner, uint32_t index) {
    Instruction instruction = miner->image->code.items[index];
    if (miner->adds_offsets && index >= miner->begin && index < miner->end &&
        needs_advancing(miner, index)) {
        bytes_into_scratch(miner, index, miner->finished);
        generate(miner, RV_add, miner->scratch, miner->scratch, instruction.a);
        instruction.a = miner->scratch;
        instruction.word =
            (instruction.word & ~FIELD_1) | riscv_place_operand(ARG_RS1, miner->scratch);
    }
    // The entry reaches no branch, and others' targets have moved.
    if (riscv_has_target(&instruction))
        instruction.constant = NO_TARGET;
    riscv_append(&miner->mined, instruction, miner->image->lines.items[index],
                 miner->image->code_ends.items[index]);
}

static void survey(Miner *miner) {
    array_each (input, &miner->image->inputs)
        miner->is_input[input->target] = true;
    for (uint32_t i = miner->begin; i < miner->end; i++) {
        const Description *instruction = &miner->fragment->flow.described[i];
        miner->is_written[instruction->written] = true;
        for (Register id = 0; register_is_r(id); id++)
            miner->is_taken[id] |=
                instruction_reads(instruction, id) || instruction_writes(instruction, id);
        miner->adds_offsets |=
            has_width_of_its_own(&miner->image->code.items[i]) && !miner->is_input[instruction->a];
    }
}

static Register take_spare_register(Miner *miner) {
    for (Register id = REGISTERS_PER_FILE - 1; id >= X_T0; id--)
        if (!miner->is_taken[id]) {
            miner->is_taken[id] = true;
            return id;
        }
    return REGISTER_SINK;
}

void riscv_strip_mine(const Fragment *fragment, uint8_t mode) {
    Image *image = &fragment->as->image;
    Miner miner = {fragment, image, .begin = image->entry, .end = end_of_body(&fragment->flow)};
    survey(&miner);
    miner.left = take_spare_register(&miner);
    miner.length = take_spare_register(&miner);
    miner.scratch = take_spare_register(&miner);
    miner.finished = take_spare_register(&miner);
    if (miner.finished == REGISTER_SINK) {
        error_at(fragment->as, NULL, (Span){0},
                 "strip-mining this fragment needs four unused x registers");
        return;
    }
    riscv_start_decoder(&miner.decoder);
    size_t top = 0;
    for (uint32_t i = 0; i <= image->code.count; i++) {
        if (i == miner.end)
            close_loop(&miner, top);
        if (i == miner.begin)
            top = open_loop(&miner, mode);
        if (i < image->code.count)
            copy_instruction(&miner, i);
    }
    array_free(&image->code);
    array_free(&image->lines);
    array_free(&image->code_ends);
    image->code = miner.mined.code;
    image->lines = miner.mined.lines;
    image->code_ends = miner.mined.code_ends;
    image->mvl = fragment->as->options->mvl;
    image->uses_length = true;
}
