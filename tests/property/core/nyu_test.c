// Random programs in the NYU dialect leave what a plain interpreter of the course's rules leaves.
#include "isa/image_file.h"
#include "isa/nyu/nyu.h"
#include "tests/property/generate/runs.h"

enum { LINES = 70, FILLED = 300, SCALAR_WORDS = 8192, VECTOR_WORDS = 131072 };

typedef struct {
    const NyuMnemonic *mnemonic;
    int operands[3];
} Line;

typedef struct {
    int32_t scalars[NYU_REGISTERS], vectors[NYU_REGISTERS][NYU_MVL], length;
    bool mask[NYU_MVL], floors;
    int32_t sdmem[SCALAR_WORDS], vdmem[VECTOR_WORDS];
} Model;

static bool starts(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static bool holds(const char *relation, int64_t a, int64_t b) {
    if (starts(relation, "EQ") || starts(relation, "NE"))
        return (a == b) == starts(relation, "EQ");
    return a == b ? relation[1] == 'E' : (a > b) == (relation[0] == 'G');
}

static int32_t compute(const Model *model, const char *name, int64_t a, int64_t b) {
    if (starts(name, "DIV"))
        return (int32_t)(a / b - (model->floors && a % b && (a < 0) != (b < 0)));
    return (int32_t)(starts(name, "ADD")   ? a + b
                     : starts(name, "SUB") ? a - b
                     : starts(name, "MUL") ? a * b
                     : starts(name, "AND") ? a & b
                     : starts(name, "OR")  ? a | b
                     : starts(name, "XOR") ? a ^ b
                     : starts(name, "SLL") ? (uint32_t)a << (b & 31)
                     : starts(name, "SRL") ? (uint32_t)a >> (b & 31)
                                           : a >> (b & 31));
}

// The last operand's element i, whether it is a vector or a scalar.
static int64_t last_operand(const Model *model, const Line *line, int i) {
    size_t last = strlen(line->mnemonic->operands) - 1;
    int number = line->operands[last];
    return line->mnemonic->operands[last] == 'B' ? model->vectors[number][i]
                                                 : model->scalars[number];
}

static bool access_vector(Model *model, const Line *line) {
    const char *name = line->mnemonic->name;
    int64_t addresses[NYU_MVL];
    for (int i = 0; i < model->length; i++) {
        int64_t other = last_operand(model, line, i);
        addresses[i] = model->scalars[line->operands[1]] + (name[2] == 'I'   ? other
                                                            : name[2] == 'W' ? i * other
                                                                             : i);
        if (model->mask[i] && (addresses[i] < 0 || addresses[i] >= VECTOR_WORDS))
            return false;
    }
    int32_t *vector = model->vectors[line->operands[0]];
    for (int i = 0; i < model->length; i++)
        if (model->mask[i] && name[0] == 'L')
            vector[i] = model->vdmem[addresses[i]];
        else if (model->mask[i])
            model->vdmem[addresses[i]] = vector[i];
    return true;
}

static bool compute_vector(Model *model, const Line *line) {
    const char *name = line->mnemonic->name;
    const int32_t *a = model->vectors[line->operands[1]];
    const int32_t *b = model->vectors[line->operands[2]];
    int32_t result[NYU_MVL];
    memcpy(result, model->vectors[line->operands[0]], sizeof result);
    int half = model->length / 2;
    int high = strstr(name, "HI") != NULL;
    for (int i = 0; i < (strstr(name, "PACK") ? 2 * half : model->length); i++)
        if (starts(name, "UNPACK"))
            result[i] = (i % 2 ? b : a)[high * half + i / 2];
        else if (starts(name, "PACK"))
            result[i] = i < half ? a[2 * i + high] : b[2 * (i - half) + high];
        else if (model->mask[i] && starts(name, "DIV") && !last_operand(model, line, i))
            return false;
        else if (model->mask[i])
            result[i] = compute(model, name, a[i], last_operand(model, line, i));
    memcpy(model->vectors[line->operands[0]], result, sizeof result);
    return true;
}

static bool run_vector(Model *model, const Line *line) {
    const NyuMnemonic *mnemonic = line->mnemonic;
    if (model->length < 0 || model->length > NYU_MVL)
        return false;
    if (mnemonic->operands[0] == 'D')
        return mnemonic->name[1] == 'V' ? access_vector(model, line) : compute_vector(model, line);
    for (int i = 0; i < model->length; i++)
        model->mask[i] = holds(mnemonic->name + 1, model->vectors[line->operands[0]][i],
                               last_operand(model, line, i));
    return true;
}

// Returns how far to move on, or 0 for a fault, which changes nothing.
static int run_line(Model *model, const Line *line) {
    const char *name = line->mnemonic->name;
    const char *shape = line->mnemonic->operands;
    int32_t *first = &model->scalars[line->operands[0]];
    int64_t second = model->scalars[line->operands[1]];
    int64_t address = second + line->operands[2];
    if (strpbrk(shape, "DA"))
        return run_vector(model, line);
    if (name[0] == 'B')
        return holds(name + 1, *first, second) ? line->operands[2] : 1;
    if (strchr(shape, 'i') && (address < 0 || address >= SCALAR_WORDS))
        return 0;
    if (starts(name, "LS"))
        *first = model->sdmem[address];
    else if (starts(name, "SS"))
        model->sdmem[address] = *first;
    else if (starts(name, "MTCL"))
        model->length = *first;
    else if (starts(name, "MFCL"))
        *first = model->length;
    else if (starts(name, "CVM"))
        memset(model->mask, true, sizeof model->mask);
    else if (starts(name, "POP"))
        for (int i = *first = 0; i < NYU_MVL; i++)
            *first += model->mask[i];
    else
        *first = compute(model, name, second, model->scalars[line->operands[2]]);
    return 1;
}

// Mostly small, so that it can be a length or an address; some lie at a memory's or page's end.
static int32_t random_word(Random *random) {
    static const int32_t edges[] = {INT32_MIN, INT32_MAX, -1, 65, 4090, VECTOR_WORDS - 40};
    return one_in(random, 12) ? PICK(random, edges) : (int32_t)random_between(random, -3, NYU_MVL);
}

static Line random_line(Random *random, bool loads) {
    Line line = {0};
    do
        line.mnemonic = &nyu_mnemonics[random_between(random, 0, (int64_t)nyu_mnemonic_count - 1)];
    while (line.mnemonic->opcode == OP_HALT ||
           (loads && line.mnemonic->opcode != OP_LW && line.mnemonic->opcode != OP_LV));
    for (size_t i = 0; line.mnemonic->operands[i]; i++) {
        char letter = line.mnemonic->operands[i];
        line.operands[i] = (int)(letter == 't'   ? random_between(random, 1, 3)
                                 : letter == 'i' ? random_between(random, -2, FILLED - NYU_MVL)
                                                 : random_between(random, 0, NYU_REGISTERS - 1));
    }
    return line;
}

static void write_line(const Line *line, Buffer *source) {
    buffer_add(source, line->mnemonic->name);
    for (size_t i = 0; line->mnemonic->operands[i]; i++) {
        char letter = line->mnemonic->operands[i];
        buffer_printf(source, " %s%d",
                      strchr("it", letter) ? ""
                      : letter < 'a'       ? "VR"
                                           : "SR",
                      line->operands[i]);
    }
    buffer_add_char(source, '\n');
}

// Runs each line as it is written. One that would fault is dropped, or now and then ends the run.
static RunStatus write_program(Random *random, Model *model, Buffer *source) {
    for (int written = 0, next = 0; written < LINES || written < next;) {
        Line line = random_line(random, written < LINES / 4);
        int advance = written == next ? run_line(model, &line) : 0;
        bool faults = written == next && !advance;
        if (faults && !one_in(random, 25))
            continue;
        write_line(&line, source);
        if (faults)
            return STATUS_FAULT;
        next += advance;
        written++;
    }
    return STATUS_HALTED;
}

static void assert_same_state(Machine *machine, const Model *model) {
    Model *actual = allocate(1, sizeof *actual);
    for (unsigned id = 0; id < NYU_REGISTERS; id++) {
        ck_assert_int_eq((int64_t)machine_register(machine, 0, nyu_scalar(id), 0),
                         model->scalars[id]);
        for (uint32_t i = 0; i < NYU_MVL; i++)
            actual->vectors[id][i] =
                (int32_t)machine_register(machine, 0, (Register)(REGISTER_V0 + id), i);
    }
    machine_read(machine, 0, nyu_memories[NYU_SDMEM].address, actual->sdmem, sizeof actual->sdmem);
    machine_read(machine, 0, nyu_memories[NYU_VDMEM].address, actual->vdmem, sizeof actual->vdmem);
    ck_assert(memcmp(actual->vectors, model->vectors, sizeof model->vectors) == 0);
    ck_assert(memcmp(actual->sdmem, model->sdmem, sizeof model->sdmem) == 0);
    ck_assert(memcmp(actual->vdmem, model->vdmem, sizeof model->vdmem) == 0);
    free(actual);
}

static void assert_disassembles_to(const Image *image, const char *source) {
    Buffer text = {0};
    image_isa(image)->disassemble_image(image, &text);
    ck_assert_str_eq(strchr(text.data, '\n') + 1, source);
    buffer_free(&text);
}

TEST_EACH(random_programs_match_the_model, 150) {
    Random random = {(uint64_t)_i};
    int32_t words[FILLED];
    for (size_t i = 0; i < FILLED; i++)
        words[i] = random_word(&random);
    Model *model = allocate(1, sizeof *model);
    model->length = NYU_MVL;
    model->floors = _i % 2;
    memset(model->mask, true, sizeof model->mask);
    memcpy(model->sdmem, words, sizeof words);
    memcpy(model->vdmem, words, sizeof words);
    Buffer source = {0};
    RunStatus status = write_program(&random, model, &source);
    buffer_add(&source, "HALT\nHALT\nHALT\n");

    Settings settings = random_machine(&random, NYU_MVL);
    settings_choose_isa(&settings, &nyu_isa);
    settings.nyu_division = model->floors ? DIVISION_FLOORS : DIVISION_TRUNCATES;
    Experiment experiment = {"Code.asm", source.data,
                             .memories = {{words, FILLED}, {words, FILLED}}};
    Image image = {0};
    Image loaded = {0};
    Buffer saved = {0};
    Diagnostics diagnostics = {0};
    ck_assert(experiment_assemble(&experiment, &settings, OWN_LENGTH, &image, &diagnostics));
    image_save(&image, &saved);
    ck_assert(image_load("saved", saved.data, saved.length, &loaded, &diagnostics));
    assert_disassembles_to(&loaded, source.data);
    Finished run = run_image(&loaded, &settings, (RunOptions){0});
    ck_assert_int_eq(run.result->status, status);
    assert_same_state(run.machine, model);

    machine_destroy(run.machine);
    diagnostics_free(&diagnostics);
    image_free(&image);
    image_free(&loaded);
    buffer_free(&saved);
    buffer_free(&source);
    free(model);
}
