#include "emu/core/riscv/system.h"

#include "emu/core/printf.h"
#include "isa/riscv/code.h"

#include <elf.h>
#include <inttypes.h>

#define EXTENSION(letter) (1U << ((letter) - 'A'))

// In this letter case, or NULL.
static const ImageSymbol *label_named(const Image *image, const char *name) {
    const ImageSymbol *label = image_find_symbol(image, name);
    return label && strcmp(label->name, name) == 0 ? label : NULL;
}

static uint64_t address_of(const Image *image, const char *name) {
    const ImageSymbol *label = label_named(image, name);
    return label ? label->address : 0;
}

static bool starts_at(const Image *image, const char *name) {
    const ImageSymbol *label = label_named(image, name);
    return label && label->address == riscv_code_address(image, image->entry);
}

static uint64_t push(Core *core, const void *bytes, size_t size) {
    uint64_t *sp = &core->riscv.scalars[X_SP];
    *sp = (*sp - size) & ~(uint64_t)15;
    memory_write(&core->memory, *sp, bytes, size);
    return *sp;
}

// A C library finds its thread-local data through the segment table, which the first segment holds.
static Elf64_Ehdr loaded_header(const Image *image) {
    Elf64_Ehdr header = {0};
    const Segment *first = image->segments.items;
    if (image->segments.count && first->bytes.length >= sizeof header &&
        memcmp(first->bytes.data, ELFMAG, SELFMAG) == 0) {
        memcpy(&header, first->bytes.data, sizeof header);
        header.e_phoff += first->address;
    }
    return header;
}

// As Linux leaves it: argc, argv, an empty environment and the auxiliary vector. The name is always
// the same, so that a file's name cannot move the stack and change the cycles.
static void push_arguments(Core *core) {
    static const char name[] = "program";
    const Image *image = core->image;
    Random *random = &core->riscv.system->random;
    uint64_t noise[2] = {random_next(random)};
    noise[1] = random_next(random);
    uint64_t name_address = push(core, name, sizeof name);
    uint64_t noise_address = push(core, noise, sizeof noise);
    Elf64_Ehdr header = loaded_header(image);
    const uint64_t pairs[][2] = {{1, name_address},
                                 {0, 0},
                                 {AT_PHDR, header.e_phoff},
                                 {AT_PHENT, sizeof(Elf64_Phdr)},
                                 {AT_PHNUM, header.e_phnum},
                                 {AT_PAGESZ, LINUX_PAGE},
                                 {AT_ENTRY, riscv_code_address(image, image->entry)},
                                 {AT_UID, 0},
                                 {AT_EUID, 0},
                                 {AT_GID, 0},
                                 {AT_EGID, 0},
                                 {AT_SECURE, 0},
                                 {AT_HWCAP, EXTENSION('I') | EXTENSION('M') | EXTENSION('A') |
                                                EXTENSION('F') | EXTENSION('D') | EXTENSION('C') |
                                                EXTENSION('V')},
                                 {AT_RANDOM, noise_address},
                                 {AT_EXECFN, name_address},
                                 {AT_NULL, 0}};
    push(core, pairs, sizeof pairs);
}

static void start_stack(Core *core) {
    const Image *image = core->image;
    uint64_t *x = core->riscv.scalars;
    x[X_RA] = riscv_code_address(image, image->code.count);
    x[X_SP] = core->memory.size & ~(uint64_t)15;
    bool is_main = starts_at(image, "main");
    if (x[X_SP] < core->riscv.system->heap_start + LINUX_PAGE ||
        !(image->is_linked || is_main || starts_at(image, "_start")))
        return;
    push_arguments(core);
    if (is_main) {
        x[X_A0] = 1;
        x[X_A1] = x[X_SP] + sizeof(uint64_t);
    }
}

static void guard(Core *core) {
    const Image *image = core->image;
    uint64_t first = image->code_address;
    uint64_t end = riscv_code_address(image, image->code.count);
    uint64_t tohost = core->riscv.system->tohost;
    if (tohost) {
        first = tohost < first ? tohost : first;
        end = tohost + sizeof tohost > end ? tohost + sizeof tohost : end;
    }
    core->riscv.guarded.first = first & ~(uint64_t)7;
    core->riscv.guarded.size = end - core->riscv.guarded.first;
}

void riscv_start_system(Core *core) {
    RvSystem *system = core->riscv.system = allocate(1, sizeof *system);
    system->tohost = address_of(core->image, "tohost");
    system->fromhost = address_of(core->image, "fromhost");
    guard(core);
    riscv_start_heap(core);
    start_stack(core);
}

void riscv_hold_system(Core *core, Holder *holder) {
    if (hold_items(holder, core->riscv.system, 1))
        hold_array(holder, &core->riscv.system->mappings);
}

// As an interrupt does, a handler runs on the program's stack, with its heap and its gp and tp, and
// ends its reservation.
void riscv_share_system(Core *program, Core *handler, bool begins) {
    RvSystem *system = program->riscv.system;
    program->riscv.system = handler->riscv.system;
    handler->riscv.system = system;
    program->riscv.reservation = 0;
    for (Register id = X_SP; begins && id <= X_TP; id++)
        handler->riscv.scalars[id] = program->riscv.scalars[id];
}

// Gaps between the code's sections, and words that are no instruction, are data.
bool riscv_may_store(Core *core, uint64_t address, uint64_t size) {
    const Image *image = core->image;
    if (address + size <= image->code_address ||
        address >= riscv_code_address(image, image->code.count))
        return true;
    uint32_t index = 0;
    if (!riscv_code_index(image, address, &index) && index)
        index--;
    for (; index < image->code.count && riscv_code_address(image, index) < address + size; index++)
        if (image->code.items[index].opcode != RV_illegal) {
            core_fault(core, "data belongs in `.data`",
                       "the store at address 0x%" PRIx64 " would change the program's code",
                       address);
            return false;
        }
    return true;
}

Outcome riscv_exit(Core *core, int64_t code) {
    core->riscv.system->has_exited = true;
    core->riscv.system->exit_code = code;
    return OUTCOME_HALTED;
}

// A `main` that runs off the end of the code has not returned anything.
int64_t riscv_exit_code(const Core *core) {
    if (core->riscv.system->has_exited)
        return core->riscv.system->exit_code;
    bool has_returned = core->target == core->image->code.count && starts_at(core->image, "main");
    return has_returned ? (uint8_t)call_argument(core, 0) : 0;
}

Buffer *riscv_stream(Core *core, uint64_t descriptor) {
    return (uint32_t)descriptor == STANDARD_OUTPUT  ? &core->output
           : (uint32_t)descriptor == STANDARD_ERROR ? &core->error_output
                                                    : NULL;
}

int64_t riscv_write(Core *core, uint64_t descriptor, uint64_t address, uint64_t size) {
    Buffer *out = riscv_stream(core, descriptor);
    if (!out)
        return -ERROR_BAD_DESCRIPTOR;
    if (!size)
        return 0;
    if (!memory_contains(&core->memory, address, size))
        return -ERROR_BAD_ADDRESS;
    size_t kept = size > core->output_limit ? core->output_limit + 1 : (size_t)size;
    memory_peek(&core->memory, address, buffer_extend(out, kept), kept);
    return (int64_t)size;
}

// Linux has other calls at RARS's numbers, so a linked program gets only Linux's. The
// operation's constant is its own address.
Outcome riscv_ecall(Core *core, const Operation *operation) {
    if (*riscv_machine_csr(core, CSR_mtvec))
        return riscv_trap(core, operation->constant);
    return (core->image->is_linked ? riscv_linux_call : riscv_simple_call)(core, operation);
}
