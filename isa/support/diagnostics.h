// Errors and warnings about users' files, collected so that one run can report them all.
#pragma once

#include "isa/support/arena.h"
#include "isa/support/array.h"
#include "isa/support/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

// What is at fault: a file, the request as a whole, or one of the request's defines.
typedef enum { BLAME_FILE, BLAME_REQUEST, BLAME_DEFINE } Blame;

// Only `file` is required.
typedef struct {
    const char *file;
    uint32_t line;       // from 1
    const char *text;    // that line, ended by LF or NUL
    uint32_t begin, end; // bytes of `text` to point at
    uint32_t order;      // diagnostics are shown by rising order
    Blame blame;
    // In a program without lines: the address, unless it is 0, and how far it is into a function.
    uint64_t address;
    const char *function;
    uint32_t offset;
} Place;

#define IN_REQUEST ((Place){.file = "chime", .blame = BLAME_REQUEST})

typedef struct {
    Severity severity;
    const char *file;
    uint32_t line, column; // from 1; 0 when unknown
    const char *message;
    const char *excerpt; // the line, shortened and safe to print, or NULL
    uint32_t caret_at, caret_width;
    const char *hint, *note, *detail; // or NULL
    uint32_t order, arrival;
    Blame blame;
} Diagnostic;

// A zeroed list is empty and ready to use.
typedef struct {
    ARRAY(Diagnostic) list;
    size_t errors;
    size_t omitted;      // past LIMIT_DIAGNOSTICS
    size_t bytes_quoted; // of the lines that were searched for excerpts
    bool last_was_kept;
    Arena arena;
} Diagnostics;

// A repeat of the same message at the same place, as from a macro, is reported once.
PRINTF_LIKE(4, 0)
void diagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
              va_list arguments);
// Returns false, so that a failing reader can end with `return diagnose_error(...)`.
PRINTF_LIKE(3, 4)
bool diagnose_error(Diagnostics *diagnostics, Place place, const char *format, ...);
PRINTF_LIKE(3, 4)
void diagnose_warning(Diagnostics *diagnostics, Place place, const char *format, ...);
// These add to the latest diagnostic.
PRINTF_LIKE(2, 3) void diagnose_hint(Diagnostics *diagnostics, const char *format, ...);
PRINTF_LIKE(2, 3) void diagnose_note(Diagnostics *diagnostics, const char *format, ...);
// Lines of any length, shown indented below the rest.
void diagnose_detail(Diagnostics *diagnostics, const char *lines);

// Appends copies of another list's diagnostics.
void diagnostics_adopt(Diagnostics *diagnostics, const Diagnostics *other);
void diagnostics_sort(Diagnostics *diagnostics);
void diagnostics_render(const Diagnostics *diagnostics, bool colour, Buffer *out);
void diagnostics_free(Diagnostics *diagnostics);
