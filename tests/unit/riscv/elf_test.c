// ELF files: those that a linker writes, damaged ones, and chime's own.
#include "isa/image_file.h"
#include "tests/support/elf_program.h"
#include "tests/support/harness.h"

enum { LINUX = 0x10000, LI_A7_EXIT = 0x05d00893, ECALL = 0x73 };
#define BARE 0x80000000U

static ElfProgram greeter(uint64_t base) {
    static const uint32_t code[] = {
        0x00000597, // auipc a1, 0
        0x10058593, // addi a1, a1, 256
        0x00100513, // li a0, 1
        0x00300613, // li a2, 3
        0x04000893, // li a7, 64
        ECALL,
        0x00013503, // ld a0, 0(sp)
        0x10450513, // addi a0, a0, 260
        LI_A7_EXIT, ECALL,
    };
    ElfProgram program = elf_program(base, code, sizeof code);
    memcpy(program.data, "hi\n", 4);
    elf_program_name(&program, "greeting", ELF_DATA, 0, STT_NOTYPE, 0);
    elf_program_name(&program, "rest", ELF_DATA, 8, STT_OBJECT, 4);
    return program;
}

static Run *run_bytes(const void *bytes, size_t size) {
    Run *run = allocate(1, sizeof *run);
    Diagnostics diagnostics = {0};
    run->settings = machine_named("pipeline");
    ck_assert_msg(image_load("a.out", bytes, size, &run->image, &diagnostics), "%s",
                  diagnostics.list.items[0].message);
    Buffer problem = {0};
    ck_assert(machine_accepts(&run->image, &run->settings, &problem));
    run->machine = machine_create(&run->image, &run->settings, &(RunOptions){1000});
    run->result = machine_run(run->machine);
    return run;
}

static void expect_greeting(const void *bytes, size_t size) {
    Run *run = run_bytes(bytes, size);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_str_eq(buffer_text(run->result->output), "hi\n");
    ck_assert_int_eq(run->result->exit_code, 5);
    run_free(run);
}

TEST_EACH(a_program_runs_wherever_it_is_linked, 4) {
    const uint64_t bases[] = {LINUX, BARE, 0x7000000000, 0};
    ElfProgram program = greeter(bases[_i]);
    program.header.e_type = bases[_i] ? ET_EXEC : ET_DYN;
    expect_greeting(&program, sizeof program);
    program.header.e_shnum = 0;
    expect_greeting(&program, sizeof program);
}

TEST(a_label_without_a_size_reaches_the_next) {
    ElfProgram program = greeter(LINUX);
    elf_program_name(&program, "\033[2J", ELF_DATA, 16, STT_OBJECT, 4);
    Run *run = run_bytes(&program, sizeof program);
    ck_assert_uint_eq(run->image.symbols.count, 3);
    ck_assert_uint_eq(image_find_symbol(&run->image, "greeting")->size, 8);
    ck_assert_uint_eq(image_find_symbol(&run->image, "rest")->size, 4);
    run_free(run);
}

// The data's last two bytes look like the first half of a long instruction.
TEST_EACH(data_among_the_code_does_no_harm, 2) {
    const uint16_t halves[] = {0x006f, 0x0060, 0xffff, 0x0513, 0x0090, 0x0893, 0x05d0, ECALL, 0, 0};
    uint32_t code[sizeof halves / 4];
    memcpy(code, halves, sizeof halves);
    ElfProgram program = elf_program(LINUX, code, sizeof code);
    if (_i)
        elf_program_name(&program, "table", ELF_TEXT, 4, STT_OBJECT, 2);
    else
        elf_program_name(&program, "$x", ELF_TEXT, 6, STT_NOTYPE, 0);
    Run *run = run_bytes(&program, sizeof program);
    ck_assert_int_eq(run->result->exit_code, 9);
    run_free(run);
}

TEST(messages_name_the_function_and_rars_calls_are_unknown) {
    const uint32_t code[] = {0x00100893 /* li a7, 1 */, ECALL, 0x00003503 /* ld a0, 0(zero) */};
    ElfProgram program = elf_program(LINUX, code, sizeof code);
    elf_program_name(&program, "peek", ELF_TEXT, 4, STT_FUNC, 8);
    Run *run = run_bytes(&program, sizeof program);
    const Diagnostic *said = run->result->diagnostics.list.items;
    ck_assert_uint_eq(run->result->diagnostics.list.count, 2);
    ck_assert_str_eq(said[0].message,
                     "in peek+0x0 (0x100b4): chime has no system call 1, so it returned ENOSYS");
    ck_assert_ptr_nonnull(
        strstr(said[1].message, "in peek+0x4 (0x100b8): the load at address 0x0"));
    run_free(run);
}

TEST(a_store_to_tohost_ends_the_run) {
    const uint32_t code[] = {
        0x00000297, // auipc t0, 0
        0x00f00313, // li t1, 15
        0x1062b023, // sd t1, 256(t0)
        0x0000006f, // j .
    };
    ElfProgram program = elf_program(BARE, code, sizeof code);
    elf_program_name(&program, "tohost", ELF_DATA, 0, STT_OBJECT, 8);
    Run *run = run_bytes(&program, sizeof program);
    ck_assert_int_eq(run->result->status, STATUS_HALTED);
    ck_assert_int_eq(run->result->exit_code, 7);
    run_free(run);
}

// Returns whether it loads. `says` may be NULL.
static bool try_loading(const void *bytes, size_t size, const char *says) {
    char *exact = memcpy(allocate(size + !size, 1), bytes, size);
    Image image = {0};
    Diagnostics diagnostics = {0};
    bool loaded = image_load("a.out", exact, size, &image, &diagnostics);
    ck_assert_uint_eq(diagnostics.errors, !loaded);
    const char *said = loaded ? "it loads" : diagnostics.list.items[0].message;
    ck_assert_msg(!says || strstr(said, says), "%s", said);
    image_free(&image);
    diagnostics_free(&diagnostics);
    free(exact);
    return loaded;
}

#define FIELD(name) offsetof(ElfProgram, name), sizeof(((ElfProgram *)0)->name)

static const struct {
    size_t offset, size;
    uint64_t value;
    const char *says;
} flaws[] = {
    {FIELD(header.e_ident[EI_CLASS]), ELFCLASS32, "RV32"},
    {FIELD(header.e_machine), EM_X86_64, "for x86-64"},
    {FIELD(header.e_type), ET_REL, "object file"},
    {FIELD(header.e_type), ET_CORE, "not a program"},
    {FIELD(header.e_entry), LINUX, "entry point"},
    {FIELD(header.e_phentsize), 8, "wrong size"},
    {FIELD(header.e_phnum), 0, "no segments"},
    {FIELD(header.e_phoff), UINT64_MAX - 8, "cut short"},
    {FIELD(loads[1].p_type), PT_INTERP, "dynamically linked"},
    {FIELD(loads[1].p_vaddr), LINUX + 8, "overlap"},
    {FIELD(loads[1].p_vaddr), UINT64_MAX - 8, "47 bits"},
    {FIELD(loads[1].p_memsz), 1, "larger in the file"},
    {FIELD(loads[1].p_memsz), 1ULL << 40, "2 GiB"},
    {FIELD(sections[ELF_TEXT].sh_addr), 8, "not loaded"},
    {FIELD(sections[ELF_SYMBOLS].sh_link), 99, "names"},
    {FIELD(symbols[1].st_name), 999, "names"},
};

TEST_EACH(a_flaw_is_named, COUNT_OF(flaws)) {
    ElfProgram program = greeter(LINUX);
    memcpy((char *)&program + flaws[_i].offset, &flaws[_i].value, flaws[_i].size);
    try_loading(&program, sizeof program, flaws[_i].says);
}

TEST(a_file_that_is_cut_short_says_so) {
    ElfProgram program = greeter(LINUX);
    for (size_t size = SELFMAG; size < sizeof program; size++)
        try_loading(&program, size, "cut short");
}

TEST(any_byte_may_be_wrong) {
    size_t loaded = 0;
    for (size_t at = 0; at < sizeof(ElfProgram); at++) {
        ElfProgram program = greeter(LINUX);
        ((uint8_t *)&program)[at] ^= 0xff;
        loaded += try_loading(&program, sizeof program, NULL);
    }
    ck_assert(loaded && loaded < sizeof(ElfProgram));
}

TEST(a_saved_program_runs_and_its_notes_are_checked) {
    ElfProgram program = greeter(LINUX);
    Run *run = run_bytes(&program, sizeof program);
    Buffer saved = {0};
    Buffer notes = {0};
    image_save(&run->image, &saved);
    expect_greeting(saved.data, saved.length);
    elf_put_notes(&run->image, &notes);
    size_t start = 0;
    while (memcmp(saved.data + start, notes.data, notes.length) != 0)
        start++;
    for (size_t at = start; at < start + notes.length; at++) {
        saved.data[at] ^= 2;
        try_loading(saved.data, saved.length, at < start + 4 ? "format version" : "damaged");
        saved.data[at] ^= 2;
    }
    buffer_free(&notes);
    buffer_free(&saved);
    run_free(run);
}
