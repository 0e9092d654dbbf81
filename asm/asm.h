// Source text to an image. docs/language.md describes the language.
#pragma once

#include "isa/image.h"

typedef struct {
    const char *name;
    const char *value; // an expression
} Define;

// A graded program. It is never a fragment, cannot use .untimed or .input, and has lower limits.
typedef struct {
    // Data labels that replace the source's own. They lie above AsmOptions.memory_bytes.
    const ImageSymbol *arrays;
    size_t array_count;
    // Appends decoded text, or returns why not. When NULL, includes are the host's files.
    const char *(*read_include)(void *context, const char *path, Buffer *text);
    void *context;
} Sandbox;

typedef struct {
    // Of the machine that will run the program.
    uint32_t mvl;
    uint64_t memory_bytes;
    bool short_strip_last;

    // The constant N, or a fragment's vector length. It wins over a define of N.
    bool has_length;
    uint32_t length;
    const Define *defines; // these override `.equ`
    size_t define_count;
    const Sandbox *sandbox; // or NULL
} AsmOptions;

// `text` is already decoded (isa/support/decode.h); `path` names it and locates its includes.
// Reports every error and warning. Leaves the image empty on failure.
bool assemble(const char *path, const char *text, const AsmOptions *options, Image *image,
              Diagnostics *diagnostics);
