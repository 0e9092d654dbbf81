// An instruction as an image holds it, and as everything outside its own set sees it.
//
// The set describes an instruction's registers, memory access and flow in the words below. What is
// known only as it runs, such as addresses and lengths, is in its Effect (effect.h).
#pragma once

#include "isa/element.h"
#include "isa/registers.h"

enum { MOST_OPCODES = 1024 }; // in any set

// Only its set knows what the numbers mean. Others may copy and compare them, and read the flags
// and the constant.
typedef struct {
    uint16_t opcode;
    uint8_t type;       // ElementType
    uint8_t d, a, b, c; // register numbers within their files
    uint8_t source;     // which kind of operand, below 8, where the opcode leaves a choice
    bool reversed : 1;  // computes b op a
    bool untimed : 1;   // part of a generated strip-mining loop
    bool labelled : 1;  // the constant was written as a label, perhaps with an offset
    bool delayed : 1;   // a branch that takes effect after the next instruction
    // Where a set chooses element widths at run time: the choice that it is described for, which is
    // the likeliest. Effect.mode has the true one. Always 0 in any other set.
    uint8_t mode;
    uint32_t word; // in a set whose code lies in memory
    int64_t constant;
} Instruction;

// The kind of hardware that an instruction needs. The first nine are the vector classes.
typedef enum {
    CLASS_LOAD,
    CLASS_STORE,
    CLASS_ADD,
    CLASS_MUL,
    CLASS_DIV,
    CLASS_RECIP,
    CLASS_SHIFT,
    CLASS_LOGIC,
    CLASS_COMPARE,
    VECTOR_CLASS_COUNT,
    CLASS_ALU = VECTOR_CLASS_COUNT,
    CLASS_BRANCH,
    CLASS_NET,
    CLASS_CONV,
} UnitClass;

// A stream goes from memory to memory.
typedef enum { ACCESS_NONE, ACCESS_LOAD, ACCESS_STORE, ACCESS_STREAM } Access;

typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH,   // may go to its target
    FLOW_CALL,     // to its target or, without one, to the address in `a`
    FLOW_INDIRECT, // to the address in `a`, as a return does
    FLOW_HOST,     // prints, or stops the program
} ControlFlow;

// What the machine carries out for a core, with the network or the coprocessor.
typedef enum {
    SERVICE_NONE,
    SERVICE_SEND,          // `b` to node `a`
    SERVICE_RECEIVE,       // from node `a`
    SERVICE_START_HANDLER, // at its target, on node `a`, with the value of `b`
    SERVICE_END_HANDLER,
    SERVICE_ROUTE,      // `a`, by the Interconnection in its constant
    SERVICE_BROADCAST,  // `stored`, from node `a`
    SERVICE_MULTICAST,  // the same, to the nodes whose bit is set in `b`
    SERVICE_REDUCE,     // `a`, to node `b`
    SERVICE_ALL_REDUCE, // `a`
    SERVICE_ALL_GATHER, // `stored`, to the address `a` plus its constant
    SERVICE_BARRIER,
    SERVICE_CONVOLVE,       // `a` with the first `c` elements of `b`
    SERVICE_LAYER,          // whose descriptor is at `a`
    SERVICE_OPTIONED_LAYER, // the same, with options at `b`
    SERVICE_AWAIT_LAYERS,
} Service;

// Which elements of a vector or mask an instruction writes.
typedef enum {
    REACH_ACTIVE, // those below VL that the mask allows
    REACH_LENGTH, // those below VL
    REACH_PAIRS,  // the same, but for an odd one at the end
    REACH_PACKED, // as many as are active, from the first
    REACH_WORD,   // the first 64
    REACH_FIRST,
    REACH_ALL,
} Reach;

// Whether an instruction folds its elements into one, and whether it may do so as a tree.
typedef enum { REDUCTION_NONE, REDUCTION_ANY_ORDER, REDUCTION_ORDERED } Reduction;

// What an instruction takes a value for. The first four are the ElementTypes.
typedef enum {
    VALUE_DOUBLE,
    VALUE_FLOAT,
    VALUE_INT32,
    VALUE_INT64,
    VALUE_SUFFIX,    // the instruction's own element type
    VALUE_BITS,      // any type will do
    VALUE_FORMATTED, // in memory, of the types that a printf format names
} ValueKind;

// How a result follows from the sources. Sums, differences and copies can be addresses.
typedef enum {
    RESULT_NEW,
    RESULT_SUM,
    RESULT_DIFFERENCE,
    RESULT_COPY,
    RESULT_BITWISE, // an integer if its sources are, else bits of no known type
    RESULT_CARRIED, // unchanged, to or from memory or another node
} ResultKind;

typedef struct {
    uint8_t reads, makes; // ValueKind
    uint8_t result;       // ResultKind
} ValueRule;

// Neighbouring registers that are one operand.
typedef struct {
    Register first;
    uint8_t count;
    uint8_t bits; // in each element, where they are packed; 0 if an element fills a lane
} RegisterSpan;

enum { READ_A, READ_B, READ_C, READ_STORED, READ_LENGTH, READ_MASK, MOST_READS };
enum { MOST_WRITES = 2 };

typedef struct {
    uint8_t unit_class;   // UnitClass
    uint8_t type;         // ElementType
    uint8_t flow;         // ControlFlow
    uint8_t service;      // Service
    uint8_t reach;        // Reach
    uint8_t access;       // Access
    uint8_t item_size;    // bytes that it loads or stores for each element
    uint8_t upper_shift;  // if its result is only its constant, shifted left by so many bits
    uint8_t element_bits; // the most that any operand's span has
    uint8_t fields;       // items for each element, each in registers of its own; 0 is as 1
    uint8_t reduction;    // Reduction
    int8_t slide;         // element i of its result needs element i + slide of `a`
    ValueRule values;

    // The first register of each operand. A load or store has its base in `a` and its stride or
    // indices in `b`. A stream reads at `a` and `b`, and writes `c` elements at `stored`. An unused
    // source is R0; an unused destination, or R0 as one, is REGISTER_SINK.
    Register a, b, c, stored, written;
    // All that it reads and writes, the length and the mask included. Unused spans are empty.
    RegisterSpan reads[MOST_READS], writes[MOST_WRITES];

    bool is_vector;
    bool is_masked;          // it waits for the mask, and works under it
    bool is_strided;         // `b` is a stride
    bool counts_elements;    // its address does, so each element is one word of a bank
    bool is_bitwise;         // a vector instruction for integer types only
    bool reads_anywhere;     // any element of its result may need any element of `a`
    bool looks_ahead;        // a load that is meant to run past the end of its data
    bool is_idle;            // it does nothing at all
    bool has_hidden_effects; // it uses state that its spans and access do not show
    bool counts_flops;
    bool has_target;
    uint32_t target; // an instruction's index
} Description;

static inline bool spans_hold(const RegisterSpan *spans, size_t count, Register id) {
    for (size_t i = 0; i < count; i++)
        if ((unsigned)(id - spans[i].first) < spans[i].count)
            return true;
    return false;
}

static inline bool instruction_reads(const Description *instruction, Register id) {
    return spans_hold(instruction->reads, MOST_READS, id);
}

static inline bool instruction_writes(const Description *instruction, Register id) {
    return spans_hold(instruction->writes, MOST_WRITES, id);
}

// The bits of a lane that one element, or one field of it, takes. A service's take all.
static inline unsigned item_bits_of(const Description *instruction) {
    return instruction->element_bits && !instruction->service ? instruction->element_bits : 64;
}

static inline const char *class_name(UnitClass unit_class) {
    static const char *const names[] = {"load",   "store", "add",   "mul",     "div",
                                        "recip",  "shift", "logic", "compare", "alu",
                                        "branch", "net",   "conv"};
    return names[unit_class];
}
