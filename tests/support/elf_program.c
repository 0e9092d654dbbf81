#include "tests/support/elf_program.h"

#define AT(part) offsetof(ElfProgram, part)

ElfProgram elf_program(uint64_t base, const uint32_t *code, size_t size) {
    ElfProgram program = {
        .header = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                   ET_EXEC,
                   ELF_RISCV,
                   EV_CURRENT,
                   .e_entry = base + AT(code),
                   .e_phoff = AT(loads),
                   .e_shoff = AT(sections),
                   .e_ehsize = sizeof(Elf64_Ehdr),
                   .e_phentsize = sizeof(Elf64_Phdr),
                   .e_phnum = COUNT_OF(program.loads),
                   .e_shentsize = sizeof(Elf64_Shdr),
                   .e_shnum = COUNT_OF(program.sections),
                   .e_shstrndx = ELF_NAMES},
        .loads = {{PT_LOAD, PF_R | PF_X, 0, base, base, AT(data), AT(data)},
                  {PT_LOAD, PF_R | PF_W, AT(data), base + AT(data), base + AT(data),
                   sizeof program.data, sizeof program.data + ELF_ZEROS}},
        .sections = {[ELF_TEXT] = {0, SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, base + AT(code),
                                   AT(code), size},
                     [ELF_DATA] = {0, SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, base + AT(data),
                                   AT(data), sizeof program.data},
                     [ELF_SYMBOLS] = {0, SHT_SYMTAB, 0, 0, AT(symbols), sizeof(Elf64_Sym),
                                      ELF_NAMES, .sh_entsize = sizeof(Elf64_Sym)},
                     [ELF_NAMES] = {0, SHT_STRTAB, 0, 0, AT(names), 1}}};
    memcpy(program.code, code, size);
    elf_program_name(&program, "_start", ELF_TEXT, 0, STT_FUNC, 0);
    return program;
}

void elf_program_name(ElfProgram *program, const char *name, uint16_t section, uint64_t offset,
                      unsigned type, uint64_t size) {
    Elf64_Shdr *names = &program->sections[ELF_NAMES];
    Elf64_Shdr *symbols = &program->sections[ELF_SYMBOLS];
    program->symbols[symbols->sh_size / sizeof(Elf64_Sym)] =
        (Elf64_Sym){(uint32_t)names->sh_size, (uint8_t)ELF64_ST_INFO(STB_GLOBAL, type),
                    .st_shndx = section, program->sections[section].sh_addr + offset, size};
    symbols->sh_size += sizeof(Elf64_Sym);
    memcpy(program->names + names->sh_size, name, strlen(name) + 1);
    names->sh_size += strlen(name) + 1;
}
