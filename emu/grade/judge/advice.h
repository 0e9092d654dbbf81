// Messages that teach. With `secret`, for a hidden test, they hold no values, sizes or indices.
#pragma once

#include "emu/grade/judge/watch.h"

void advise_on_mismatch(const Watch *watch, const Mismatch *mismatch, bool secret, Buffer *out);
void advise_on_overrun(const Watch *watch, bool secret, Buffer *out);
// The first few errors of an assembly or a run.
void advise_on_errors(const Diagnostics *diagnostics, bool secret, Buffer *out);
// "daxpy.s:12 `SV V4,R2`"
void cite_instruction(const Image *image, uint32_t instruction, Buffer *out);
