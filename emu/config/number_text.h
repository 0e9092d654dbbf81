// One number as some country writes it: 1234.5, 1234,5, 1,234.5, 1.234,5 or 1 234,5.
#pragma once

#include "isa/element.h"

// Which decimal marks a file's numbers show beyond doubt. They settle 1,234 and 1.234.
typedef struct {
    bool point, comma;
} DecimalMarks;

void number_note_marks(const char *text, size_t length, DecimalMarks *marks);
// Returns NULL, or words that follow the number in a message.
const char *number_read(const char *text, size_t length, DecimalMarks marks, ElementType type,
                        uint64_t *bits);
