#include "tests/property/generate/generate.h"

#include "isa/dlxv/encoding.h"

// Positive zero, the denormals' ends, the normals' ends, one, infinity, and both kinds of NaN.
static const uint64_t double_edges[] = {0,
                                        1,
                                        0x000fffffffffffff,
                                        0x0010000000000000,
                                        0x7fefffffffffffff,
                                        0x3ff0000000000000,
                                        0x7ff0000000000000,
                                        0x7ff8000000000000,
                                        0x7ff0000000000001,
                                        0x7fffffffffffffff};
static const uint32_t float_edges[] = {0,          1,          0x007fffff, 0x00800000, 0x7f7fffff,
                                       0x3f800000, 0x7f800000, 0x7fc00000, 0x7f800001, 0x7fffffff};
static const int64_t integer_edges[] = {0,         1,          -1,        31,         32,
                                        63,        64,         INT16_MIN, UINT16_MAX, INT32_MIN,
                                        INT32_MAX, UINT32_MAX, INT64_MIN, INT64_MAX};

static uint64_t edge_element(Random *random, ElementType type) {
    uint64_t sign = one_in(random, 2);
    switch (type) {
    case TYPE_DOUBLE: return PICK(random, double_edges) | sign << 63;
    case TYPE_FLOAT: return PICK(random, float_edges) | sign << 31;
    default: return (uint64_t)PICK(random, integer_edges);
    }
}

uint64_t random_element(Random *random, ElementType type) {
    uint64_t bits = 0;
    switch (random_between(random, 0, 2)) {
    case 0: bits = edge_element(random, type); break;
    case 1: bits = element_from_integer(type, random_between(random, -9, 40)); break;
    default: bits = random_next(random); break;
    }
    return type_size(type) == 4 ? widen32(bits) : bits;
}

static int64_t random_constant(Random *random, OperandKind kind, ElementType type) {
    switch (kind) {
    case OPERAND_TARGET: return random_between(random, 0, 1);
    case OPERAND_FUNCTION: return random_between(random, 1, 1 << 20);
    case OPERAND_TRAP_CODE: return random_between(random, 0, 6);
    case OPERAND_FLOAT: return (int64_t)random_element(random, TYPE_FLOAT);
    case OPERAND_DOUBLE: return (int64_t)random_element(random, TYPE_DOUBLE);
    case OPERAND_ANY_B: return (int64_t)random_element(random, type);
    default: return (int64_t)random_element(random, one_in(random, 2) ? TYPE_INT32 : TYPE_INT64);
    }
}

static void fill_operand(Random *random, Instruction *instruction, OperandKind kind,
                         int registers) {
    bool has_choice = kind >= OPERAND_ANY_D && kind <= OPERAND_RB_LONG_SHIFT;
    if (has_choice)
        instruction->source = (uint8_t)random_between(random, SOURCE_R, SOURCE_CONSTANT);
    bool is_constant = has_choice && instruction->source == SOURCE_CONSTANT;
    uint8_t *field = operand_field(instruction, kind);
    if (field && !is_constant)
        *field = (uint8_t)random_between(random, 0, registers - 1);
    if (is_constant || (kind >= OPERAND_HALF && kind <= OPERAND_TARGET))
        instruction->constant = random_constant(random, kind, instruction->type);
    if (kind == OPERAND_ANY_B)
        instruction->reversed = one_in(random, 3);
}

// Guesses until the decoder's own check agrees, so that every form it accepts can come up.
Instruction random_instruction(Random *random, Opcode opcode, int registers) {
    for (;;) {
        Instruction instruction = {.opcode = (uint8_t)opcode,
                                   .type = (uint8_t)random_between(random, 0, TYPE_COUNT - 1)};
        for (size_t i = 0; i < MOST_OPERANDS; i++)
            fill_operand(random, &instruction, instruction_table[opcode].operands[i], registers);
        if (!instruction_flaw(&instruction))
            return instruction;
    }
}

// Low values are the likeliest, since ties and zero latencies are where rules meet.
static int64_t random_setting(Random *random, const Setting *setting) {
    if (setting->words)
        return random_between(random, 0, setting_word_count(setting) - 1);
    if (setting->takes_auto && one_in(random, 2))
        return AUTO;
    static const int64_t spans[] = {0, 1, 2, 4, 12};
    int64_t value = (int64_t)setting->low + random_between(random, 0, PICK(random, spans));
    return value < (int64_t)setting->high ? value : (int64_t)setting->high;
}

static void choose_chain_pairs(Random *random, Settings *settings) {
    static const char *const classes[] = {"load", "store", "add", "mul", "logic", "compare"};
    Buffer list = {0};
    for (int64_t left = random_between(random, 1, 15); left; left--) {
        buffer_printf(&list, "%s:", PICK(random, classes));
        buffer_printf(&list, "%s%s", PICK(random, classes), left > 1 ? "," : "");
    }
    setting_parse(setting_find("chain_pairs", NULL), list.data, settings, NULL);
    buffer_free(&list);
}

Settings random_machine(Random *random, int64_t mvl) {
    Settings settings = settings_default();
    // Most people use machines close to the default.
    bool near_default = random_between(random, 0, 3) == 0;
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        bool is_length_of_time = strncmp(setting->key, "latency.", 8) == 0 ||
                                 strstr("transfer writeback dead_time scalar.load", setting->key);
        if (setting->kind != SETTING_REAL && setting->kind != SETTING_TEXT &&
            !setting->is_in_bits && !setting_is_of_language(setting) &&
            strncmp(setting->key, "net.", 4) != 0 && strncmp(setting->key, "conv.", 5) != 0 &&
            setting->offset != offsetof(Settings, memory_bytes) &&
            (!near_default || is_length_of_time || random_between(random, 0, 30) == 0))
            setting_put(setting, &settings, random_setting(random, setting));
    }
    if (one_in(random, 2))
        settings.bank_bytes = 8;
    if (one_in(random, 2))
        settings.bank_row_words = settings.bank_ports = settings.masked_elements = 0;
    if (!near_default && one_in(random, 3))
        choose_chain_pairs(random, &settings);
    settings.clock_mhz = (double)random_between(random, 1, 4000);
    settings.mvl = mvl;
    return settings;
}
