// Writes an image as a static ELF program, which Linux can run and binutils can read.
#include "isa/riscv/elf.h"

#include "isa/riscv/code.h"
#include "isa/riscv/names.h"
#include "isa/support/bounds.h"

enum { FLAGS_RVC_DOUBLE = 5, CALL_EXIT = 93, MOST_WRITTEN_LOADS = 60 };
enum { TEXT = 1, DATA, NOTES, SYMBOLS, NAMES, SECTION_COUNT };

typedef struct {
    const Image *image;
    Buffer file, names;
    ARRAY(Elf64_Phdr) loads;
    Elf64_Shdr sections[SECTION_COUNT];
} Writer;

static void pad_to(Buffer *out, uint64_t length) {
    buffer_extend(out, (size_t)(length - out->length));
}

// Zeros fill memory from each load to the next, so none is begun for a short gap.
static void add_bytes(Writer *writer, uint64_t address, const void *bytes, size_t size) {
    Elf64_Phdr *last = writer->loads.count ? array_last(&writer->loads) : NULL;
    uint64_t page = address - address % ELF_PAGE;
    if (!last || (page > rounded_up(last->p_vaddr + last->p_filesz, ELF_PAGE) &&
                  writer->loads.count < MOST_WRITTEN_LOADS)) {
        if (last)
            last->p_memsz = page - last->p_vaddr;
        Elf64_Phdr load = {.p_type = PT_LOAD,
                           .p_flags = PF_R | PF_W | PF_X,
                           .p_offset = rounded_up(writer->file.length, ELF_PAGE),
                           .p_vaddr = page,
                           .p_paddr = page,
                           .p_align = ELF_PAGE};
        array_push(&writer->loads, load);
        last = array_last(&writer->loads);
    }
    pad_to(&writer->file, last->p_offset + (address - last->p_vaddr));
    buffer_append(&writer->file, bytes, size);
    last->p_filesz = last->p_memsz = address + size - last->p_vaddr;
}

// Linux gives a program nowhere to return to. This code, which lies after all else and is no part
// of the image, calls the entry with argc and argv and exits with what it returns.
static uint64_t add_starter(Writer *writer) {
    const Image *image = writer->image;
    uint64_t entry = riscv_code_address(image, image->entry);
    uint64_t address = rounded_up(image_memory_needed(image), ELF_PAGE) + ELF_PAGE;
    uint32_t distance = (uint32_t)(entry - address);
    const uint32_t words[] = {riscv_word_of(RV_auipc, X_RA, 0, 0) | ((distance + 0x800) & ~0xfffU),
                              riscv_word_of(RV_ld, X_A0, X_SP, 0),
                              riscv_word_of(RV_addi, X_A1, X_SP, 0) | 8 << 20,
                              riscv_word_of(RV_jalr, X_RA, X_RA, 0) | distance << 20,
                              riscv_word_of(RV_addi, X_A7, 0, 0) | CALL_EXIT << 20,
                              riscv_word_of(RV_ecall, 0, 0, 0)};
    add_bytes(writer, address, words, sizeof words);
    const ImageSymbol *start = image_find_symbol(image, "_start");
    return image->is_linked || (start && start->address == entry) ? entry : address;
}

static uint32_t add_name(Writer *writer, const char *name) {
    size_t offset = writer->names.length;
    buffer_append(&writer->names, name, strlen(name) + 1);
    return (uint32_t)offset;
}

static void describe_memory(Writer *writer) {
    const Image *image = writer->image;
    uint64_t end = riscv_code_address(image, image->code.count);
    uint64_t needed = image_memory_needed(image);
    Elf64_Shdr *text = &writer->sections[TEXT];
    *text = (Elf64_Shdr){add_name(writer, ".text"), SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR,
                         image->code_address, .sh_addralign = 2};
    array_each (load, &writer->loads) {
        uint64_t offset = image->code_address - load->p_vaddr;
        if (offset >= load->p_filesz)
            continue;
        uint64_t size = end - image->code_address;
        text->sh_offset = load->p_offset + offset;
        text->sh_size = size < load->p_filesz - offset ? size : load->p_filesz - offset;
    }
    // It only gives the data's symbols a home.
    writer->sections[DATA] = (Elf64_Shdr){add_name(writer, ".data"),
                                          SHT_NOBITS,
                                          SHF_WRITE,
                                          end,
                                          .sh_size = needed > end ? needed - end : 0,
                                          .sh_addralign = 1};
}

static Elf64_Shdr *begin_section(Writer *writer, size_t index, const char *name, uint32_t type) {
    pad_to(&writer->file, (writer->file.length + 7) / 8 * 8);
    writer->sections[index] = (Elf64_Shdr){add_name(writer, name), type,
                                           .sh_offset = writer->file.length, .sh_addralign = 8};
    return &writer->sections[index];
}

static void end_section(const Writer *writer, Elf64_Shdr *section) {
    section->sh_size = writer->file.length - section->sh_offset;
}

static void add_tables(Writer *writer) {
    Elf64_Shdr *section = begin_section(writer, NOTES, ELF_NOTES_SECTION, SHT_PROGBITS);
    elf_put_notes(writer->image, &writer->file);
    end_section(writer, section);

    section = begin_section(writer, SYMBOLS, ".symtab", SHT_SYMTAB);
    section->sh_link = NAMES;
    section->sh_info = 1;
    section->sh_entsize = sizeof(Elf64_Sym);
    buffer_extend(&writer->file, sizeof(Elf64_Sym));
    array_each (symbol, &writer->image->symbols) {
        bool is_code = symbol->kind == SYMBOL_CODE;
        Elf64_Sym entry = {add_name(writer, symbol->name),
                           ELF64_ST_INFO(STB_GLOBAL, is_code ? STT_NOTYPE : STT_OBJECT),
                           .st_shndx = is_code ? TEXT : DATA, symbol->address, symbol->size};
        buffer_append(&writer->file, &entry, sizeof entry);
    }
    end_section(writer, section);

    section = begin_section(writer, NAMES, ".strtab", SHT_STRTAB);
    buffer_append(&writer->file, writer->names.data, writer->names.length);
    end_section(writer, section);
}

static void add_header(Writer *writer, uint64_t entry) {
    pad_to(&writer->file, (writer->file.length + 7) / 8 * 8);
    Elf64_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = ELF_RISCV,
        .e_version = EV_CURRENT,
        .e_entry = entry,
        .e_phoff = sizeof header,
        .e_shoff = writer->file.length,
        .e_flags = FLAGS_RVC_DOUBLE,
        .e_ehsize = sizeof header,
        .e_phentsize = sizeof(Elf64_Phdr),
        .e_phnum = (uint16_t)writer->loads.count,
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = SECTION_COUNT,
        .e_shstrndx = NAMES};
    buffer_append(&writer->file, writer->sections, sizeof writer->sections);
    memcpy(writer->file.data, &header, sizeof header);
    memcpy(writer->file.data + sizeof header, writer->loads.items,
           writer->loads.count * sizeof(Elf64_Phdr));
}

void elf_save(const Image *image, Buffer *out) {
    Writer writer = {image};
    buffer_extend(&writer.file, ELF_PAGE);
    add_name(&writer, "");
    array_each (segment, &image->segments)
        add_bytes(&writer, segment->address, segment->bytes.data, segment->bytes.length);
    uint64_t entry = add_starter(&writer);
    describe_memory(&writer);
    add_tables(&writer);
    add_header(&writer, entry);
    buffer_append(out, writer.file.data, writer.file.length);
    buffer_free(&writer.file);
    buffer_free(&writer.names);
    array_free(&writer.loads);
}
