// However a register is packed, a program sees 64 bits in each element.
#include "emu/core/operations.h"
#include "tests/property/generate/runs.h"

enum { MVL = 70, REGISTERS = 3, STATEMENTS = 40 };

typedef struct {
    Random random;
    Buffer source;
    uint64_t vectors[REGISTERS][MVL], memory[MVL], scalar;
    bool mask[MVL];
    int length;
} Model;

typedef uint64_t Function(uint64_t a, uint64_t b);
static Function *const adders[TYPE_COUNT] = {op_add_double, op_add_float, op_add_int32,
                                             op_add_int64};
static Function *const orders[TYPE_COUNT] = {op_lt_double, op_lt_float, op_lt_int32, op_lt_int64};

typedef struct {
    int d, a, b;
    ElementType type;
} Operands;

static void add(Model *model, Operands of) {
    buffer_printf(&model->source, "ADDV.%c V%d,V%d,V%d\n", type_suffix(of.type), of.d, of.a, of.b);
    for (int i = 0; i < model->length; i++)
        if (model->mask[i])
            model->vectors[of.d][i] =
                adders[of.type](model->vectors[of.a][i], model->vectors[of.b][i]);
}

static void compare(Model *model, Operands of) {
    buffer_printf(&model->source, "SLTVV.%c V%d,V%d\n", type_suffix(of.type), of.a, of.b);
    for (int i = 0; i < model->length; i++)
        model->mask[i] = orders[of.type](model->vectors[of.a][i], model->vectors[of.b][i]);
}

static void copy(Model *model, Operands of) {
    buffer_printf(&model->source, "MOVV.%c V%d,V%d\n", type_suffix(of.type), of.d, of.a);
    for (int i = 0; i < model->length; i++)
        model->vectors[of.d][i] =
            model->mask[i] ? model->vectors[of.a][i] : model->vectors[of.d][i];
}

static void shuffle(Model *model, Operands of) {
    buffer_printf(&model->source, "UNPACKLO V%d,V%d,V%d\n", of.d, of.a, of.b);
    for (int i = model->length - model->length % 2; i--;)
        model->vectors[of.d][i] = model->vectors[i % 2 ? of.b : of.a][i / 2];
}

static void sum(Model *model, Operands of) {
    buffer_printf(&model->source, "SUMV.%c F1,V%d\nMOVFP2I R2,F1\nDADDU R1,R1,R2\n",
                  type_suffix(of.type), of.a);
    uint64_t total = 0;
    for (int i = 0, added = 0; i < model->length; i++)
        if (model->mask[i])
            total =
                added++ ? adders[of.type](total, model->vectors[of.a][i]) : model->vectors[of.a][i];
    model->scalar += total;
}

static void load(Model *model, Operands of) {
    buffer_printf(&model->source, "LV.%c V%d,X\n", type_suffix(of.type), of.d);
    for (int i = 0; i < model->length; i++)
        if (model->mask[i])
            model->vectors[of.d][i] = type_size(of.type) == 8
                                          ? model->memory[i]
                                          : widen32(model->memory[i / 2] >> i % 2 * 32);
}

static void store(Model *model, Operands of) {
    buffer_printf(&model->source, "SV.%c X,V%d\n", type_suffix(of.type), of.a);
    size_t size = type_size(of.type);
    for (int i = 0; i < model->length; i++)
        if (model->mask[i])
            memcpy((char *)model->memory + (size_t)i * size, &model->vectors[of.a][i], size);
}

static void reset(Model *model, Operands of) {
    const int lengths[] = {1, 2, 32, 64, MVL, (int)random_between(&model->random, 0, MVL)};
    model->length = PICK(&model->random, lengths);
    buffer_printf(&model->source, "LI VLR,%d\n%s", model->length, of.d ? "CVM\n" : "");
    if (of.d)
        memset(model->mask, true, sizeof model->mask);
}

static void write_statement(Model *model) {
    static void (*const statements[])(Model *, Operands) = {
        add, add, compare, copy, shuffle, sum, load, load, store, reset, reset};
    Random *random = &model->random;
    Operands of = {0};
    of.d = (int)random_between(random, 0, REGISTERS - 1);
    of.a = (int)random_between(random, 0, REGISTERS - 1);
    of.b = (int)random_between(random, 0, REGISTERS - 1);
    of.type = (ElementType)random_between(random, 0, TYPE_COUNT - 1);
    PICK(random, statements)(model, of);
}

TEST_EACH(mixed_widths_give_what_whole_elements_would, 100) {
    Model model = {{(uint64_t)_i}, .length = MVL};
    memset(model.mask, true, sizeof model.mask);
    buffer_add(&model.source, ".data\nX:\n");
    for (int i = 0; i < MVL; i++) {
        model.memory[i] = random_next(&model.random);
        buffer_printf(&model.source, ".dword %lld\n", (long long)model.memory[i]);
    }
    buffer_add(&model.source, ".text\n");
    for (int i = 0; i < STATEMENTS; i++)
        write_statement(&model);
    Settings settings = settings_default();
    settings.mvl = MVL;
    Image image = assembled("packing.s", model.source.data, &settings, OWN_LENGTH);
    Finished run = run_image(&image, &settings, (RunOptions){0});
    int wrong = 0;
    for (int id = 0; id < REGISTERS; id++)
        for (uint32_t i = 0; i < MVL; i++)
            wrong += machine_register(run.machine, 0, (Register)(REGISTER_V0 + id), i) !=
                     model.vectors[id][i];
    ck_assert_int_eq(wrong, 0);
    ck_assert_uint_eq(machine_register(run.machine, 0, 1, 0), model.scalar);
    machine_destroy(run.machine);
    image_free(&image);
    buffer_free(&model.source);
}
