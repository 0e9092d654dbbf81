// Numbers from a text or CSV file, in reading order.
//
// Blanks, commas, semicolons and brackets separate values, and `#` or `//` starts a comment. Lines
// of words above the first number are headings. If one heading is `column`, only that column is
// read. With semicolons, tabs or quotes around it, a comma may be a decimal point.
#pragma once

#include "isa/element.h"
#include "isa/support/diagnostics.h"

typedef ARRAY(uint64_t) Numbers; // as register bits

bool numbers_parse(const char *path, const char *text, const char *column, ElementType type,
                   Numbers *numbers, Diagnostics *diagnostics);
