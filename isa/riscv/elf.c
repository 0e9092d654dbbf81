// Makes an image of a linked program: its segments, its symbols, and its code, decoded.
//
// Instructions have two lengths, so data among them can put a decoder out of step. It starts afresh
// at every symbol, and leaves out what a symbol says is an object.
#include "isa/riscv/elf.h"

#include "isa/riscv/code.h"
#include "isa/riscv/riscv.h"
#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <ctype.h>

enum { LONGEST_NAME = 1024 };

typedef struct {
    uint64_t address, size;
} Extent;

typedef struct {
    ImageSymbol symbol;
    uint64_t section_end; // if it reaches to the next symbol or there, having no size; else 0
    uint32_t fame;        // of two at one address, messages use the higher
} Found;

typedef struct {
    const ElfFile *file;
    Image *image;
    ARRAY(Found) symbols;
    ARRAY(Extent) runs;  // of code
    ARRAY(Extent) marks; // where decoding starts afresh, after so many bytes of data
    size_t name_bytes;
} Loader;

bool elf_is_label(const char *name) {
    size_t length = strnlen(name, LONGEST_NAME);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)name[i] < 0x80 && !isalnum(name[i]) && !strchr("_.$@", name[i]))
            return false;
    if (!length || length == LONGEST_NAME || text_is_ascii(name, length))
        return length && length < LONGEST_NAME;
    FREED_BY(buffer_free) Buffer shown = {0};
    text_add_visible(&shown, name, length);
    return strcmp(buffer_text(&shown), name) == 0;
}

static bool is_code(const Elf64_Shdr *section) {
    return section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_ALLOC &&
           section->sh_flags & SHF_EXECINSTR && section->sh_size;
}

static uint32_t fame_of(const Elf64_Sym *entry, const char *name) {
    bool is_typed = ELF64_ST_TYPE(entry->st_info) != STT_NOTYPE;
    bool is_global = ELF64_ST_BIND(entry->st_info) != STB_LOCAL;
    return (uint32_t)(is_typed * 4 + is_global * 2 + (*name != '_'));
}

static void add_symbol(Loader *loader, const Elf64_Sym *entry, const char *name) {
    const ElfFile *file = loader->file;
    unsigned type = ELF64_ST_TYPE(entry->st_info);
    if (type > STT_FUNC || !entry->st_shndx || entry->st_shndx >= file->sections.count)
        return;
    const Elf64_Shdr *section = &file->sections.items[entry->st_shndx];
    uint64_t address = entry->st_value + file->bias;
    uint64_t offset = address - section->sh_addr;
    if (!(section->sh_flags & SHF_ALLOC) || section->sh_flags & SHF_TLS ||
        offset > section->sh_size || section->sh_size > LIMIT_MEMORY_BYTES ||
        section->sh_addr < loader->image->lowest_address ||
        section->sh_addr + section->sh_size > loader->image->reserved_end)
        return;
    uint64_t room = section->sh_size - offset;
    uint64_t size = entry->st_size < room ? entry->st_size : room;
    bool names_code = is_code(section) && type != STT_OBJECT;
    if (is_code(section))
        arena_push(file->arena, &loader->marks, (Extent){address, names_code ? 0 : size});
    // `$x` and `$d` only say what follows, and `.L` labels are a compiler's own.
    if (*name == '$' || strncmp(name, ".L", 2) == 0 || !elf_is_label(name))
        return;
    loader->name_bytes += strlen(name);
    Found found = {{.name = arena_string(&loader->image->strings, name),
                    .kind = names_code ? SYMBOL_CODE : SYMBOL_DATA,
                    .size = names_code ? 0 : (uint32_t)size,
                    .address = address},
                   .section_end = names_code || size || *name == '_' ? 0 : address + room,
                   .fame = fame_of(entry, name)};
    arena_push(file->arena, &loader->symbols, found);
}

static bool read_symbols(Loader *loader, const Elf64_Shdr *table) {
    const ElfFile *file = loader->file;
    if (table->sh_entsize != sizeof(Elf64_Sym) || table->sh_size % sizeof(Elf64_Sym))
        return elf_damaged(file, "its symbols have the wrong size");
    for (uint64_t at = 0; at < table->sh_size; at += sizeof(Elf64_Sym)) {
        Elf64_Sym entry;
        memcpy(&entry, file->bytes + table->sh_offset + at, sizeof entry);
        const char *name = elf_string(file, table->sh_link, entry.st_name);
        if (!name || loader->name_bytes > LIMIT_FILE_BYTES)
            return elf_damaged(file, "its symbols' names are not in their table");
        add_symbol(loader, &entry, name);
    }
    return true;
}

static int by_rank(const void *left, const void *right) {
    const Found *a = left;
    const Found *b = right;
    if (a->symbol.kind != b->symbol.kind)
        return ORDER_OF(a->symbol.kind, b->symbol.kind);
    if (a->symbol.address != b->symbol.address)
        return ORDER_OF(a->symbol.address, b->symbol.address);
    return a->fame != b->fame ? ORDER_OF(a->fame, b->fame) : strcmp(b->symbol.name, a->symbol.name);
}

static void keep_symbols(Loader *loader) {
    array_sort(&loader->symbols, by_rank);
    uint64_t next = UINT64_MAX;
    for (size_t i = loader->symbols.count; i--;) {
        Found *found = &loader->symbols.items[i];
        if (i + 1 < loader->symbols.count && found[1].symbol.address > found->symbol.address)
            next = found[1].symbol.address;
        if (found->section_end)
            found->symbol.size =
                (uint32_t)((next < found->section_end ? next : found->section_end) -
                           found->symbol.address);
    }
    array_each (found, &loader->symbols) {
        uint32_t index = 0;
        if (found->symbol.kind == SYMBOL_DATA ||
            riscv_code_index(loader->image, found->symbol.address, &index))
            array_push(&loader->image->symbols, found->symbol);
    }
}

static int by_address(const void *left, const void *right) {
    const Extent *a = left;
    const Extent *b = right;
    return a->address != b->address ? ORDER_OF(a->address, b->address) : ORDER_OF(a->size, b->size);
}

static bool find_runs(Loader *loader) {
    const ElfFile *file = loader->file;
    array_each (section, &file->sections)
        if (is_code(section))
            arena_push(file->arena, &loader->runs, (Extent){section->sh_addr, section->sh_size});
    bool has_sections = loader->runs.count;
    array_each (load, &file->loads)
        if (!has_sections && load->p_flags & PF_X && load->p_filesz)
            arena_push(file->arena, &loader->runs, (Extent){load->p_vaddr, load->p_filesz});
    array_sort(&loader->runs, by_address);
    uint64_t end = 0;
    uint64_t total = 0;
    array_each (run, &loader->runs) {
        if (run->address < end || run->address % 2 || !elf_bytes_at(file, run->address, run->size))
            return elf_damaged(file, "its code overlaps, is misaligned or is not loaded");
        end = run->address + run->size;
        total += run->size;
    }
    return total / 2 <= LIMIT_INSTRUCTIONS ||
           diagnose_error(file->diagnostics, (Place){.file = file->path},
                          "the program has more than the limit of %d bytes of code",
                          2 * LIMIT_INSTRUCTIONS);
}

static void decode_runs(Loader *loader) {
    RvDecoder decoder;
    riscv_start_decoder(&decoder);
    arena_push(loader->file->arena, &loader->marks, (Extent){loader->file->header.e_entry, 0});
    arena_push(loader->file->arena, &loader->marks, (Extent){UINT64_MAX, 0});
    array_sort(&loader->marks, by_address);
    const Extent *mark = loader->marks.items;
    array_each (run, &loader->runs) {
        const char *bytes = elf_bytes_at(loader->file, run->address, run->size);
        uint64_t end = run->address + run->size;
        for (uint64_t at = run->address; at < end;) {
            for (; mark->address <= at; mark++)
                at = mark->address + mark->size > at ? mark->address + mark->size : at;
            uint64_t stop = mark->address < end ? mark->address : end;
            at += at % 2;
            if (at >= stop)
                continue;
            riscv_add_code(loader->image, &decoder, at, bytes + (at - run->address),
                           (size_t)(stop - at), (SourceLine){0});
            at = stop;
        }
    }
    riscv_finish_code(loader->image);
}

static void copy_segments(const ElfFile *file, Image *image) {
    array_each (load, &file->loads) {
        if (!load->p_filesz)
            continue;
        Segment segment = {.address = load->p_vaddr};
        buffer_append(&segment.bytes, file->bytes + load->p_offset, (size_t)load->p_filesz);
        array_push(&image->segments, segment);
    }
    image->lowest_address = file->loads.items[0].p_vaddr / ELF_PAGE * ELF_PAGE;
    image->reserved_end = array_last(&file->loads)->p_vaddr + array_last(&file->loads)->p_memsz;
}

static const Elf64_Shdr *symbol_table(const ElfFile *file) {
    array_each (section, &file->sections)
        if (section->sh_type == SHT_SYMTAB)
            return section;
    return NULL;
}

static bool load_linked(const ElfFile *file, Image *image) {
    Loader *loader = &(Loader){file, image};
    image->is_linked = true;
    array_push(&image->files, arena_string(&image->strings, file->path));
    copy_segments(file, image);
    const Elf64_Shdr *symbols = symbol_table(file);
    if ((symbols && !read_symbols(loader, symbols)) || !find_runs(loader))
        return false;
    decode_runs(loader);
    keep_symbols(loader);
    return (riscv_code_index(image, file->header.e_entry, &image->entry) &&
            image->entry < image->code.count) ||
           diagnose_error(file->diagnostics, (Place){.file = file->path},
                          "the program's entry point is not in its code; does it have a `_start`?");
}

static bool load_open(const ElfFile *file, Image *image) {
    array_each (section, &file->sections) {
        const char *name = elf_string(file, file->header.e_shstrndx, section->sh_name);
        if (name && section->sh_type == SHT_PROGBITS && strcmp(name, ELF_NOTES_SECTION) == 0)
            return elf_load_notes(file, section, image);
    }
    return load_linked(file, image);
}

static bool load(const char *path, const char *bytes, size_t size, Image *image,
                 Diagnostics *diagnostics) {
    FREED_BY(arena_free) Arena arena = {0};
    ElfFile file = {path, bytes, size, diagnostics, &arena};
    *image = (Image){0};
    bool loaded = elf_open(&file) && load_open(&file, image);
    if (!loaded)
        image_free(image);
    return loaded;
}

static bool recognises(const char *bytes, size_t size) {
    return size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0;
}

const ImageFormat riscv_format = {recognises, load, elf_save};
