// Checks an ELF file's header and tables, and says what is wrong with one that cannot run.
#include "isa/riscv/elf.h"

#include "isa/support/limits.h"

enum { USUAL_BIAS = 0x10000, MOST_LOADS = 4096, FLAG_RVE = 8 };

static bool refuse(const ElfFile *file, const char *problem, const char *hint) {
    diagnose_error(file->diagnostics, (Place){.file = file->path}, "%s", problem);
    diagnose_hint(file->diagnostics, "%s", hint);
    return false;
}

bool elf_damaged(const ElfFile *file, const char *problem) {
    return diagnose_error(file->diagnostics, (Place){.file = file->path},
                          "the ELF file is damaged: %s", problem);
}

static bool holds(const ElfFile *file, uint64_t offset, uint64_t size, const char *what) {
    if (offset <= file->size && size <= file->size - offset)
        return true;
    diagnose_error(file->diagnostics, (Place){.file = file->path},
                   "the ELF file is cut short: it ends after %zu bytes, before the end of %s",
                   file->size, what);
    diagnose_hint(file->diagnostics, "copy it again, as a binary file");
    return false;
}

static const char *machine_name(unsigned machine) {
    switch (machine) {
    case EM_386: return "x86";
    case EM_X86_64: return "x86-64";
    case EM_ARM:
    case EM_AARCH64: return "Arm";
    case EM_MIPS: return "MIPS";
    case EM_PPC:
    case EM_PPC64: return "PowerPC";
    default: return "another processor";
    }
}

// These fields lie at the same places in every class of file.
static bool check_machine(const ElfFile *file) {
    static const char hint[] = "build it with `--target=riscv64-linux-gnu -march=rv64gcv -static`";
    const Elf64_Ehdr *header = &file->header;
    bool is_big = header->e_ident[EI_DATA] == ELFDATA2MSB;
    unsigned machine = is_big ? __builtin_bswap16(header->e_machine) : header->e_machine;
    if (machine != ELF_RISCV) {
        diagnose_error(file->diagnostics, (Place){.file = file->path},
                       "this program is for %s, not RISC-V", machine_name(machine));
        diagnose_hint(file->diagnostics, hint);
        return false;
    }
    if (header->e_ident[EI_CLASS] == ELFCLASS32)
        return refuse(file, "this program is for RV32, and chime runs RV64", hint);
    if (is_big)
        return refuse(file, "this program is big-endian", hint);
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_ident[EI_DATA] != ELFDATA2LSB ||
        header->e_ident[EI_VERSION] != EV_CURRENT || header->e_version != EV_CURRENT)
        return elf_damaged(file, "its class, byte order or version is unknown");
    return !(header->e_flags & FLAG_RVE) ||
           refuse(file, "this program is for RV64E, which has other system calls", hint);
}

static bool read_header(ElfFile *file) {
    const Elf64_Ehdr *header = &file->header;
    if (!holds(file, 0, sizeof *header, "its header"))
        return false;
    memcpy(&file->header, file->bytes, sizeof *header);
    if (!check_machine(file))
        return false;
    if (header->e_type == ET_REL)
        return refuse(file, "this is an object file, which has not been linked",
                      "link it with -static, or give chime the assembly that -S writes");
    if (header->e_type != ET_EXEC && header->e_type != ET_DYN)
        return refuse(file, "this ELF file is not a program",
                      "give the file that the linker wrote");
    if ((header->e_phnum && header->e_phentsize != sizeof(Elf64_Phdr)) ||
        (header->e_shnum && header->e_shentsize != sizeof(Elf64_Shdr)))
        return elf_damaged(file, "the entries of its tables have the wrong size");
    file->bias = header->e_type == ET_DYN ? USUAL_BIAS : 0;
    return true;
}

static bool place(const ElfFile *file, Elf64_Addr *address, uint64_t size) {
    uint64_t room = ELF_HIGHEST_ADDRESS - file->bias;
    if (*address >= room || size >= room - *address)
        return refuse(file, "this program is linked at an address of more than 47 bits",
                      "link it lower, as at 0x10000 or 0x80000000");
    *address += file->bias;
    return true;
}

static bool add_load(ElfFile *file, Elf64_Phdr load) {
    if (load.p_filesz > load.p_memsz)
        return elf_damaged(file, "a segment is larger in the file than in memory");
    if ((load.p_filesz && !holds(file, load.p_offset, load.p_filesz, "a segment")) ||
        !place(file, &load.p_vaddr, load.p_memsz))
        return false;
    arena_push(file->arena, &file->loads, load);
    return true;
}

static int by_address(const void *left, const void *right) {
    return ORDER_OF(((const Elf64_Phdr *)left)->p_vaddr, ((const Elf64_Phdr *)right)->p_vaddr);
}

static bool check_loads(ElfFile *file) {
    if (!file->loads.count || file->loads.count > MOST_LOADS)
        return elf_damaged(file, "it has no segments to load, or far too many");
    array_sort(&file->loads, by_address);
    uint64_t end = 0;
    uint64_t filled = 0;
    array_each (load, &file->loads) {
        if (load->p_vaddr < end)
            return elf_damaged(file, "its segments overlap");
        end = load->p_vaddr + load->p_memsz;
        filled += load->p_filesz;
    }
    if (filled > LIMIT_FILE_BYTES)
        return elf_damaged(file, "its segments hold more than a file can");
    return end - file->loads.items[0].p_vaddr <= LIMIT_MEMORY_BYTES + ELF_PAGE ||
           refuse(file, "this program spreads over more than the 2 GiB that a memory can have",
                  "use smaller arrays, or link its parts closer together");
}

static bool read_loads(ElfFile *file) {
    const Elf64_Ehdr *header = &file->header;
    if (!holds(file, header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr), "its segment table"))
        return false;
    for (size_t i = 0; i < header->e_phnum; i++) {
        Elf64_Phdr entry;
        memcpy(&entry, file->bytes + header->e_phoff + i * sizeof entry, sizeof entry);
        if (entry.p_type == PT_INTERP)
            return refuse(file, "this program is dynamically linked", "link it with -static");
        if (entry.p_type == PT_LOAD && entry.p_memsz && !add_load(file, entry))
            return false;
    }
    if (file->bias && !header->e_entry)
        return refuse(file, "this is a shared library, not a program",
                      "link it with a `main` and -static");
    return check_loads(file) && place(file, &file->header.e_entry, 0);
}

static bool read_sections(ElfFile *file) {
    const Elf64_Ehdr *header = &file->header;
    if (header->e_shnum &&
        !holds(file, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), "its section table"))
        return false;
    for (size_t i = 0; i < header->e_shnum; i++) {
        Elf64_Shdr entry;
        memcpy(&entry, file->bytes + header->e_shoff + i * sizeof entry, sizeof entry);
        if (entry.sh_type != SHT_NOBITS &&
            !holds(file, entry.sh_offset, entry.sh_size, "a section"))
            return false;
        if (entry.sh_flags & SHF_ALLOC && !place(file, &entry.sh_addr, entry.sh_size))
            return false;
        arena_push(file->arena, &file->sections, entry);
    }
    return true;
}

bool elf_open(ElfFile *file) {
    return read_header(file) && read_loads(file) && read_sections(file);
}

static int against_load(const void *key, const void *item) {
    uint64_t address = *(const uint64_t *)key;
    const Elf64_Phdr *load = item;
    return address < load->p_vaddr ? -1 : address - load->p_vaddr >= load->p_filesz;
}

const char *elf_bytes_at(const ElfFile *file, uint64_t address, uint64_t size) {
    const Elf64_Phdr *load =
        bsearch(&address, file->loads.items, file->loads.count, sizeof *load, against_load);
    if (!load || size > load->p_filesz - (address - load->p_vaddr))
        return NULL;
    return file->bytes + load->p_offset + (address - load->p_vaddr);
}

const char *elf_string(const ElfFile *file, size_t section, uint64_t offset) {
    if (section >= file->sections.count)
        return NULL;
    const Elf64_Shdr *table = &file->sections.items[section];
    if (table->sh_type != SHT_STRTAB || offset >= table->sh_size ||
        file->bytes[table->sh_offset + table->sh_size - 1])
        return NULL;
    return file->bytes + table->sh_offset + offset;
}
