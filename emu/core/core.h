// What happens: one node's registers and memory. Nothing here knows about time.
//
// Memory, output and faults are the same for every instruction set. How registers are kept is the
// set's own business, and others reach them only through its Semantics.
#pragma once

#include "emu/core/kernels.h"
#include "emu/core/memory.h"
#include "emu/core/movers.h"
#include "emu/core/sets.h"
#include "isa/effect.h"

// The pieces of code that a set's loop chooses between. Its own follow these.
enum {
    HANDLER_END,        // stands after the last instruction
    HANDLER_YIELD,      // hands the instruction back untouched, with OUTCOME_TRANSFER
    HANDLER_CHECK_TAGS, // the sanitizer looks first, as in a CheckKind
    HANDLER_CHECK_OFFSET,
    HANDLER_CHECK_ALL,
    FIRST_HANDLER,
};

typedef struct Core Core;
typedef struct Operation Operation;

typedef enum {
    OUTCOME_NEXT,
    OUTCOME_ACCESSED, // a scalar load or store; see Core.effect
    OUTCOME_VECTOR,   // see Core.effect, as for the next three
    OUTCOME_VECTOR_LOADED,
    OUTCOME_VECTOR_STORED,
    OUTCOME_STREAMED,
    OUTCOME_BRANCHED, // to Core.target
    OUTCOME_CALLED,   // to Core.target, by a call or return
    OUTCOME_HALTED,   // this and those below stop the node
    OUTCOME_TRANSFER, // left for the machine to carry out (a Service)
    OUTCOME_ENDED,    // ran off the end, which is not an instruction
    OUTCOME_FAULTED,  // see Core.fault; the instruction changed nothing
} Outcome;

typedef Outcome Executor(Core *core, const Operation *operation);

// An instruction decoded once, for execution.
struct Operation {
    uint16_t handler;
    // These are as in its Description.
    uint8_t type, item_size;
    bool is_vector, counts_flops;
    Register d; // written, or read by a store
    Register a, b, c;
    // Only its set reads these.
    uint16_t opcode;
    uint8_t shape; // Shape
    // Its kernel can run on the registers as they are: no constant, conversion, swap or check.
    bool is_plain;
    bool converts_b; // an R register meets real elements
    uint8_t mode;    // in which it is known to be legal
    // An access adds this to its base. A scalar computation adds it to register b, and one of the
    // two is zero.
    uint64_t constant;
    union {
        Kernel kernel;
        Executor *run;
        uint64_t return_address; // of a branch, jump or call
    };
};

static inline bool outcome_jumps(Outcome outcome) {
    return outcome == OUTCOME_BRANCHED || outcome == OUTCOME_CALLED;
}

typedef struct {
    Buffer message;
    const char *hint; // or NULL
    bool is_limit;    // the program was stopped for its size, not for a mistake
} Fault;

// A core knows nothing of time, so it asks the machine (core_reads_clock).
typedef struct {
    bool is_wanted, is_given;
    uint64_t cycles, nanoseconds, instructions;
} ClockReading;

typedef struct {
    ElementType type; // as the format has it
    uint64_t address, bits;
} PrintfArgument;

// What a set's instructions do. Elements are handed over as element.h describes, whatever way the
// set keeps them, and those of the mask as 0 or 1. A scalar register has the one element 0.
typedef struct {
    // Fills in what is the set's own.
    void (*decode)(const Image *image, size_t index, KernelSet kernels, Operation *operation);
    // Sets up the registers, with the mask all ones and the length MVL.
    void (*start)(Core *core);
    // Lists the heap memory that `start` took.
    void (*hold)(Core *core, Holder *holder);
    uint32_t (*length)(const Core *core); // VL
    uint64_t (*read)(const Core *core, Register id, ElementType type, uint32_t element);
    // At least VL of them, which last until the next call. Not for the mask.
    const uint64_t *(*elements)(const Core *core, Register id, ElementType type);
    // The mask as bits (isa/mask.h), at least VL of them. They last until the core changes.
    const uint64_t *(*mask)(const Core *core);
    void (*write)(Core *core, Register id, ElementType type, uint32_t first, const uint64_t *bits,
                  uint32_t count);
    // The first `most` values that printf would print now. Returns how many there are. Only an
    // instruction that reads VALUE_FORMATTED needs it.
    size_t (*printf_arguments)(Core *core, PrintfArgument *arguments, size_t most);
    // Once the program has ended. NULL in a set whose programs give none.
    int64_t (*exit_code)(const Core *core);
    // Before the machine carries out a Service. False, with the fault set, if it may not. May be
    // NULL.
    bool (*may_serve)(Core *core, uint32_t index);
    // As a node's handler begins and as it ends, for what it shares with the program beside memory.
    // May be NULL.
    void (*share)(Core *program, Core *handler, bool begins);
} Semantics;

#define SET(NAME, name, loop) extern const Semantics name##_semantics;
#include "isa/sets.def"
#undef SET

struct Core {
    union {
        REGISTER_FILES
    };
    uint32_t target;
    uint32_t mvl;
    uint32_t vectors_named; // the program uses no V register from this one on
    uint64_t flops;
    uint64_t hidden_work; // elements' worth of host time that no unit's busy cycles show
    Effect effect;
    // Nothing will read Effect.addresses, so an access need not list them if its elements lie side
    // by side, or are evenly spaced and all active.
    bool may_omit_addresses;
    bool is_graded; // so only its own instructions, which are timed and watched, may store
    const Movers *movers;
    Fault fault;
    Diagnostics *diagnostics; // for warnings, or NULL. The machine sets it for each turn.
    uint64_t *warned;         // a bit for each instruction, or NULL before the first warning
    Buffer output, error_output;
    size_t output_limit; // for the two together
    uint64_t printf_work;
    ClockReading clock;
    // What a system call has written. Only one that has read the clock may write.
    struct {
        uint64_t address, size;
    } call_wrote;
    uint32_t node_id, node_count;
    const Semantics *set;
    const Image *image;
    Memory memory;
};

static inline uint32_t core_length(const Core *core) {
    return core->set->length(core);
}

static inline uint64_t core_scalar(const Core *core, Register id) {
    return core->set->read(core, id, TYPE_INT64, 0);
}

static inline const uint64_t *core_mask(const Core *core) {
    return core->set->mask(core);
}

// If this is false the instruction returns OUTCOME_TRANSFER, having changed nothing. The machine
// then fills in Core.clock and runs it again, as the last of its turn.
static inline bool core_reads_clock(Core *core) {
    core->clock.is_wanted = !core->clock.is_given;
    return core->clock.is_given;
}

Operation core_decode(const Image *image, size_t index, const Description *instruction,
                      KernelSet kernels);
// Sets up a zeroed core, with the image's inputs in their registers.
void core_start(Core *core, const Image *image, uint32_t mvl, uint32_t vectors_named,
                uint64_t memory_bytes);
void core_hold(Core *core, Holder *holder);

// Records a fault and returns OUTCOME_FAULTED.
PRINTF_LIKE(3, 4) Outcome core_fault(Core *core, const char *hint, const char *format, ...);
// Warns about the instruction at `index`, unless it has had a warning. `hint` may be NULL.
PRINTF_LIKE(4, 5)
void core_warn(Core *core, uint32_t index, const char *hint, const char *format, ...);

static inline bool core_has_warned(const Core *core, uint32_t index) {
    return core->warned && mask_has(core->warned, index);
}

// The fault for an access that could not be made. `element` is -1 for a scalar.
Outcome core_access_fault(Core *core, const char *verb, uint64_t address, unsigned size,
                          int64_t element);
// The same for `count` items side by side, which are misaligned or leave memory.
Outcome core_block_fault(Core *core, const char *verb, uint64_t address, unsigned size,
                         uint64_t count);
