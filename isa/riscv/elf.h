// ELF files, which are RISC-V's images. elf_file.c checks a file's tables, and elf.c makes an image
// of what a linker wrote. elf_save.c writes one, with the section that elf_notes.c describes.
#pragma once

#include "isa/image.h"

#include <elf.h>

enum { ELF_PAGE = 4096, ELF_RISCV = 243 };
#define ELF_NOTES_SECTION ".chime"
// As under Linux.
#define ELF_HIGHEST_ADDRESS ((uint64_t)1 << 47)

// Once it is open, all that its tables point to lies in the file, and every address is below
// ELF_HIGHEST_ADDRESS. Those of a position-independent file have had `bias` added.
typedef struct {
    const char *path, *bytes;
    size_t size;
    Diagnostics *diagnostics;
    Arena *arena; // for its tables
    Elf64_Ehdr header;
    uint64_t bias;
    ARRAY(Elf64_Phdr) loads; // by rising address, without overlap, and at least one
    ARRAY(Elf64_Shdr) sections;
} ElfFile;

// The first five fields are given.
bool elf_open(ElfFile *file);
// Reports it, and returns false.
bool elf_damaged(const ElfFile *file, const char *problem);
// What the file loads at these addresses, or NULL.
const char *elf_bytes_at(const ElfFile *file, uint64_t address, uint64_t size);
// From the table of strings in that section, or NULL.
const char *elf_string(const ElfFile *file, size_t section, uint64_t offset);

void elf_save(const Image *image, Buffer *out);
void elf_put_notes(const Image *image, Buffer *out);
bool elf_load_notes(const ElfFile *file, const Elf64_Shdr *notes, Image *image);
// Whether it can be shown as a label.
bool elf_is_label(const char *name);
