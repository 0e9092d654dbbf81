#include "isa/riscv/names.h"

#include "isa/riscv/groups.h"

#include <ctype.h>
#include <strings.h>

// clang-format off
static const char register_names[REGISTER_VM][5] = {
    "zero", "ra",  "sp",   "gp",   "tp",  "t0",  "t1",   "t2",
    "s0",   "s1",  "a0",   "a1",   "a2",  "a3",  "a4",   "a5",
    "a6",   "a7",  "s2",   "s3",   "s4",  "s5",  "s6",   "s7",
    "s8",   "s9",  "s10",  "s11",  "t3",  "t4",  "t5",   "t6",
    "ft0",  "ft1", "ft2",  "ft3",  "ft4", "ft5", "ft6",  "ft7",
    "fs0",  "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
    "fa6",  "fa7", "fs2",  "fs3",  "fs4", "fs5", "fs6",  "fs7",
    "fs8",  "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
    "v0",   "v1",  "v2",   "v3",   "v4",  "v5",  "v6",   "v7",
    "v8",   "v9",  "v10",  "v11",  "v12", "v13", "v14",  "v15",
    "v16",  "v17", "v18",  "v19",  "v20", "v21", "v22",  "v23",
    "v24",  "v25", "v26",  "v27",  "v28", "v29", "v30",  "v31",
};
// clang-format on

static const struct {
    char name[12];
    uint16_t number;
} csrs[] = {
#define CSR(name, number) {#name, number},
#include "isa/riscv/csrs.def"
#undef CSR
};

const char riscv_rounding_names[8][4] = {"rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"};
const char riscv_ordering_names[4][6] = {"", ".rl", ".aq", ".aqrl"};
const char riscv_lmul_names[8][4] = {"m1", "m2", "m4", "m8", "", "mf8", "mf4", "mf2"};

const char *riscv_register_name(Register id) {
    if (id < REGISTER_VM)
        return register_names[id];
    return id == REGISTER_VM ? "v0.t" : id == REGISTER_VLR ? "vl" : register_name(id);
}

// As x10 or f3. The word is in lower case.
static Register numbered_register(const char *word) {
    const char *file = strchr("xfv", word[0]);
    if (!file || !isdigit((unsigned char)word[1]) || (word[1] == '0' && word[2]))
        return REGISTER_SINK;
    char *end = NULL;
    long number = strtol(word + 1, &end, 10);
    Register first = *file == 'x' ? REGISTER_R0 : *file == 'f' ? REGISTER_F0 : REGISTER_V0;
    return *end || number >= REGISTERS_PER_FILE ? REGISTER_SINK : (Register)(first + number);
}

Register riscv_register_named(const char *word, size_t length) {
    char lower[sizeof register_names[0]] = "";
    if (length < 2 || length >= sizeof lower)
        return REGISTER_SINK;
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)word[i]);
    for (size_t id = 0; id < REGISTER_V0; id++)
        if (memcmp(lower, register_names[id], sizeof lower) == 0)
            return (Register)id;
    return strcmp(lower, "fp") == 0 ? X_FP : numbered_register(lower);
}

const char *riscv_csr_name(unsigned number) {
    for (size_t i = 0; i < COUNT_OF(csrs); i++)
        if (csrs[i].number == number)
            return csrs[i].name;
    return NULL;
}

int riscv_csr_named(const char *word) {
    for (size_t i = 0; i < COUNT_OF(csrs); i++)
        if (strcasecmp(csrs[i].name, word) == 0)
            return csrs[i].number;
    return -1;
}

void riscv_print_mode(uint8_t mode, Buffer *out) {
    buffer_printf(out, "e%u, %s", mode_sew(mode), riscv_lmul_names[mode & 7]);
}
