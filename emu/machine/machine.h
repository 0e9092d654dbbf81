// A program running on a machine: the simulator's front door.
//
// A machine is its nodes on one clock. Each node executes an instruction (core), then times it
// (timing), then tells the listener. Machines share nothing, so many can run on threads.
#pragma once

#include "emu/config/settings.h"
#include "emu/core/kernels.h"
#include "emu/net/engine/network.h"
#include "emu/timing/timing.h"
#include "isa/image.h"
#include "isa/item.h"
#include "isa/support/host.h"

#include <signal.h>

typedef struct {
    uint32_t node;
    uint32_t number;      // among this node's events, from 0
    uint32_t instruction; // its index in the image
    uint32_t length;      // VL, for a vector instruction
    bool accesses;        // it is a load, store or stream
    bool goes_back;       // it is a branch, taken to itself or an earlier instruction
    bool begins_call;     // of RunOptions.function, and so a strip
    uint64_t low, high;   // first and last byte accessed; low > high for none
    Schedule schedule;
    const Effect *effect; // in full; valid only during the call to the listener
    // For a receive: the send that it took its message from, unless `sender_event` is NO_EVENT.
    uint32_t sender, sender_event;
} Event;

#define NO_EVENT UINT32_MAX

// Hears every executed instruction, in each node's program order, until it returns false. A
// network instruction has an event for each message. Handlers have none.
typedef bool (*Listener)(void *context, const Event *event);

// Hears every range of memory that is written, by handlers and the coprocessor too. Masked-off
// elements are left out.
typedef void (*StoreListener)(void *context, uint32_t node, uint32_t instruction, uint64_t address,
                              uint64_t size);

// Roughly seconds of host time each: an endless loop stops soon, and real programs finish.
#define DEFAULT_INSTRUCTION_LIMIT 1000000000ULL
#define DEFAULT_ELEMENT_LIMIT 4000000000ULL

// Bytes that one node's memory starts with, over the image's own.
typedef struct {
    uint32_t node;
    uint64_t address;
    const void *bytes;
    size_t size;
} Preload;

// Zeroed, these are the defaults.
typedef struct {
    uint64_t max_instructions; // when set, elements are not limited unless max_elements is too
    uint64_t max_elements;
    uint64_t max_memory_bytes, max_output_bytes; // by all nodes together
    const volatile sig_atomic_t *interrupt;      // the run stops soon after this becomes non-zero
    Listener listener;
    void *listener_context;
    StoreListener store_listener;
    void *store_context;
    bool *executed; // one for each instruction, set once any node or handler has run it
    KernelSet kernels;
    bool remembers_at_once; // every trip round a loop (memo.h), whether that pays or not
    const Host *host;       // for an edge list, and progress
    bool is_graded;         // as in a Core
    bool shows_progress;    // towards the limit
    bool predicts_deadlock; // warn beforehand if the network's routing allows one
    const Preload *preloads;
    size_t preload_count;
    const char *function; // the label of all that is to be counted and heard (focus.h), or NULL
} RunOptions;

typedef enum {
    STATUS_HALTED,
    STATUS_FAULT,
    STATUS_LIMIT,
    STATUS_INTERRUPTED,
    STATUS_DEADLOCK
} RunStatus;

// The two-dimensional array's work. The last three are cycles.
typedef struct {
    int64_t layers, macs, compute, fill_drain, memory_wait;
} Offloaded;

static inline Offloaded offloaded_sum(Offloaded a, Offloaded b, int64_t times) {
    return (Offloaded){a.layers + times * b.layers, a.macs + times * b.macs,
                       a.compute + times * b.compute, a.fill_drain + times * b.fill_drain,
                       a.memory_wait + times * b.memory_wait};
}

// A node's handlers count towards it.
typedef struct {
    uint64_t instructions, flops;
    Offloaded offloaded;
    TimingSummary timing;
} NodeResult;

// Counts are totals over the nodes, and `timing` is that of the slowest.
typedef struct {
    RunStatus status;
    bool scalars_folded;
    bool has_exit_code;    // its instruction set has them
    uint64_t instructions; // without those of a generated loop
    uint64_t vector_instructions;
    uint64_t flops;
    TimingSummary timing;
    const Buffer *output, *error_output; // node by node
    int64_t exit_code;                   // the first that is not 0
    const char *function;                // as in the options
    uint64_t left_out;                   // instructions that ran outside it
    uint64_t calls;                      // of the function
    uint32_t node_count, slowest_node;
    const NodeResult *nodes;
    NetworkTotals network;
    const char *network_trouble; // "deadlock" or "livelock" when packets were stuck
    bool refused;                // the settings describe no machine, so nothing ran
    bool left_array; // a warning says that an access left its array, or all declared data
    // Warnings, and for any status but halted an error that says where and why it stopped.
    Diagnostics diagnostics;
} RunResult;

typedef struct Machine Machine;

// Whether the settings of the network and the coprocessor make sense together. If not, reports why.
bool machine_check_settings(const Settings *settings, const Host *host, Diagnostics *diagnostics);
// Whether the image can run on these settings. If not, `problem` says why.
bool machine_accepts(const Image *image, const Settings *settings, Buffer *problem);
// The image must be one that machine_accepts, and must outlive the machine.
Machine *machine_create(const Image *image, const Settings *settings, const RunOptions *options);
// Runs to the end, once. The result lives as long as the machine.
const RunResult *machine_run(Machine *machine);
uint32_t machine_node_count(const Machine *machine);
void machine_destroy(Machine *machine);

// Memory and registers, before or after the run. False for a range outside memory.
bool machine_read(Machine *machine, uint32_t node, uint64_t address, void *bytes, size_t size);
bool machine_write(Machine *machine, uint32_t node, uint64_t address, const void *bytes,
                   size_t size);
// `element` picks from a V register or VM, and is ignored otherwise.
uint64_t machine_register(const Machine *machine, uint32_t node, Register id, uint32_t element);
// Sets the first elements of a V register in every node, before the run.
void machine_fill_register(Machine *machine, Register id, ElementType type, const uint64_t *bits,
                           uint32_t count);
// What it holds, as in register_view.h. Where that is not known, the likeliest type.
ItemType machine_register_type(const Machine *machine, uint32_t node, Register id);

const char *status_name(RunStatus status);

static inline double mflops_of(uint64_t flops, int64_t cycles, const Settings *settings) {
    return cycles ? (double)flops * settings->clock_mhz / (double)cycles : 0;
}
