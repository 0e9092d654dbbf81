// A small ELF program as a linker would write it, for tests to fill in and to damage.
#pragma once

#include "isa/riscv/elf.h"

typedef struct {
    Elf64_Ehdr header;
    Elf64_Phdr loads[2];
    uint32_t code[64];
    char data[64];
    Elf64_Sym symbols[8];
    char names[128];
    Elf64_Shdr sections[5];
} ElfProgram;

enum { ELF_TEXT = 1, ELF_DATA, ELF_SYMBOLS, ELF_NAMES, ELF_ZEROS = 0x2000 };

// The file is loaded whole at `base`, with ELF_ZEROS more bytes after its data. `_start` is its
// first word.
ElfProgram elf_program(uint64_t base, const uint32_t *code, size_t size);
// `offset` is from the start of the section.
void elf_program_name(ElfProgram *program, const char *name, uint16_t section, uint64_t offset,
                      unsigned type, uint64_t size);
