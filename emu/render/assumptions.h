// What a fragment was given for the values that it reads without setting them.
#pragma once

#include "emu/render/json.h"
#include "emu/render/report.h"
#include "isa/image.h"

// A report on runs of many lengths cannot give one value for a loop's count or end.
typedef enum { AT_ONE_LENGTH, AT_MANY_LENGTHS } Lengths;

// A blank line, a heading and a row for each input; nothing if there are none.
void assumptions_as_text(Report *report, const Image *image, Lengths lengths);
void assumed_table(Report *report, const Assumption *rows, size_t count);
// The same for a picture or a page.
void add_assumption_lines(Report *report, const Image *image, Lengths lengths, Names *lines);
// The key "assumed", which is always in English.
void put_assumptions(json_t *json, const Image *image, Lengths lengths);
