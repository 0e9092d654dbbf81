// Messages that teach. With `secret` they hold no values, sizes or indices, and none of the
// program's text, into which a macro could have put any of those.
#pragma once

#include "emu/grade/stage/watch.h"
#include "emu/render/report.h"

// Appends a message to the report's text, in its language.
#define tell(report, ...) buffer_add(&(report)->text, phrase(report, __VA_ARGS__))
#define tell_cause(report, ...) tell(report, MESSAGE_LIKELY_CAUSE, phrase(report, __VA_ARGS__))

// advice.c
// The first few errors of an assembly or a run. `stand_in` replaces what a secret one says.
void advise_on_errors(const Diagnostics *diagnostics, bool secret, Message stand_in, Report *out);
void advise_on_overrun(const Watch *watch, bool secret, Report *out);
void advise_on_speed(const Test *test, const RunResult *result, bool secret, Report *out);
// "daxpy.s:12 `SV V4,R2`"
const char *cite_instruction(const Image *image, uint32_t instruction, bool secret, Report *out);
// "Y[3]", with its node if there are several.
const char *name_element(const Test *test, Spot spot, int64_t index, Report *out);

// Element `index` of bytes laid out as the array is.
const char *quote_element(const DataArray *array, const uint8_t *bytes, size_t index, Report *out);
// Says which instruction last wrote a wrong value, and its likely cause unless that is NULL.
void advise_on_origin(const Watch *watch, uint32_t writer, const char *cause, bool secret,
                      Report *out);

// convention.c
bool breaks_convention(const Watch *watch, bool secret, Report *out);
// The sentence for a register that a function read without setting, or NULL.
const char *unset_read(const Watch *watch, bool secret, Report *out);
void advise_on_result(const Watch *watch, const Mismatch *mismatch, bool secret, Report *out);

// mismatch.c
void advise_on_mismatch(const Watch *watch, const Mismatch *mismatch, bool secret, Report *out);
