#include "emu/service/nyu/outputs.h"

#include "isa/nyu/nyu.h"

enum { CELL_WIDTH = 13 };

const char *const nyu_output_names[NYU_OUTPUT_COUNT] = {"SDMEMOP.txt", "VDMEMOP.txt", "SRF.txt",
                                                        "VRF.txt"};

// With printf, the two memories would take longer than most runs.
static void add_word_line(Buffer *out, int32_t word) {
    char digits[sizeof "-2147483648\n"];
    char *first = digits + sizeof digits;
    *--first = '\n';
    uint32_t rest = word < 0 ? -(uint32_t)word : (uint32_t)word;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (word < 0)
        *--first = '-';
    buffer_append(out, first, (size_t)(digits + sizeof digits - first));
}

static bool add_memory(Machine *machine, const WordMemory *memory, Buffer *out) {
    int32_t *words = allocate(memory->words, sizeof *words);
    bool read = machine_read(machine, 0, memory->address, words, memory->words * sizeof *words);
    for (size_t i = 0; read && i < memory->words; i++)
        add_word_line(out, words[i]);
    free(words);
    return read;
}

static void add_registers(const Machine *machine, bool vectors, uint32_t columns, Buffer *out) {
    for (uint32_t i = 0; i < columns; i++)
        buffer_printf(out, "%-*u", CELL_WIDTH, i);
    buffer_add_char(out, '\n');
    buffer_repeat(out, '-', (size_t)columns * CELL_WIDTH);
    buffer_add_char(out, '\n');
    for (unsigned number = 0; number < NYU_REGISTERS; number++) {
        Register id = vectors ? (Register)(REGISTER_V0 + number) : nyu_scalar(number);
        for (uint32_t i = 0; i < columns; i++)
            buffer_printf(out, "%-*d", CELL_WIDTH, (int32_t)machine_register(machine, 0, id, i));
        buffer_add_char(out, '\n');
    }
}

bool nyu_outputs(Machine *machine, uint32_t mvl, Buffer texts[NYU_OUTPUT_COUNT]) {
    add_registers(machine, false, 1, &texts[2]);
    add_registers(machine, true, mvl, &texts[3]);
    return add_memory(machine, &nyu_memories[NYU_SDMEM], &texts[0]) &&
           add_memory(machine, &nyu_memories[NYU_VDMEM], &texts[1]);
}
