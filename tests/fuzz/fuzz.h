// Fuzz targets that register themselves. libFuzzer drives them (libfuzzer.c), and so does a plain
// program that replays saved inputs (replay.c).
//
// Every target promises that input is refused exactly when there is an error, and that no message
// can steer a terminal; each file adds its own. In an input, `=== NAME` begins a further file. The
// host's files cannot be read, runs stop by 20,000 instructions, and a source's limits are 256
// times lower.
#pragma once

#include "isa/support/host.h"
#include "isa/support/random.h"

#include <string.h>

typedef struct FuzzTarget {
    const char *name;
    void (*run)(const char *bytes, size_t size);
    // Optional. Rewrites the input in a way that random bytes seldom would, or returns false.
    bool (*mutate)(Buffer *input, Random *random);
    struct FuzzTarget *next;
} FuzzTarget;

void register_target(FuzzTarget *target);
// Ends the program if there is none of that name.
const FuzzTarget *target_named(const char *name);

#define FUZZ_TARGET(name, mutate)                                                                  \
    static void fuzz_##name(const char *bytes, size_t size);                                       \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static FuzzTarget target = {#name, fuzz_##name, mutate};                                   \
        register_target(&target);                                                                  \
    }                                                                                              \
    static void fuzz_##name(const char *bytes, size_t size)

_Noreturn void fail(const char *promise, const char *detail);

static inline void expect(bool holds, const char *promise) {
    if (!holds)
        fail(promise, "");
}

// Valid UTF-8 that cannot steer a terminal.
void expect_printable(const Buffer *text);
// A refusal has an error, an acceptance has none, and all are safe to show. Frees the diagnostics.
void expect_explained(bool accepted, Diagnostics *diagnostics);

// files.c
// Until the next call, these are the only files that the host has. A line "=== NAME" begins a
// file, and whatever comes before the first such line is the file `first_name`.
void provide_files(const char *first_name, const char *bytes, size_t size);
const Host *fuzz_host(void);
