// A report being written: its text, and the pieces that it is put together from.
//
// This folder formats results, and works nothing out. Read this file, table.h and json.h, which all
// the rest use. Then X_report.h leads to the text and JSON of the command X, and svg/ to pictures.
// The words are rows of the tables in wording.def. window.h and trace_file.h listen to a run.
#pragma once

#include "emu/config/settings.h"
#include "emu/timing/schedule.h"
#include "isa/support/arena.h"
#include "isa/support/array.h"
#include "isa/support/host.h"

typedef enum {
#define MESSAGE(name, ...) MESSAGE_##name,
#include "emu/render/wording.def"
#undef MESSAGE
} Message;

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE, LANGUAGE_COUNT } Language;

// A table in a report's text, for a reader that lays tables out itself.
typedef struct {
    size_t start; // in the text, which has a line for each row
    const char *alignment;
    const char **cells;
    size_t cell_count;
} PrintedTable;

// Strings that these functions return live until report_free. Zeroed, it is empty.
typedef struct Report {
    Buffer text;
    Arena arena;
    Language language;
    ARRAY(PrintedTable) tables;
} Report;

// What a report is about.
typedef struct {
    const char *program, *machine;
    const Settings *settings;
    const Host *host;          // for the files that the program includes
    const struct Image *image; // or NULL
} Subject;

// Its sizes, as the program's instruction set names them, and its clock.
const char *machine_facts(Report *report, const Subject *subject);

// The message with its {0}, {1}, ... filled in from the strings that follow it.
#define phrase(report, ...) phrase_from(report, __VA_ARGS__, (const char *)NULL)
// The same, appended as a line.
#define say(report, ...) report_line(report, phrase(report, __VA_ARGS__))

__attribute__((sentinel)) const char *phrase_from(Report *report, Message message, ...);
PRINTF_LIKE(2, 3) const char *formatted(Report *report, const char *format, ...);
// The buffer's text. The buffer is freed.
const char *report_keep(Report *report, Buffer *text);
const char *wait_phrase(Report *report, Wait wait);
// A unit by its key in English, and by its name in other languages.
const char *unit_label(Report *report, unsigned unit);
// "1 strip" or "2 strips", as the count requires.
const char *count_phrase(Report *report, int64_t count, Message one, Message several);
#define counted(report, count, NOUN)                                                               \
    count_phrase(report, (int64_t)(count), MESSAGE_A_##NOUN, MESSAGE_N_##NOUN##S)
const char *whole(Report *report, int64_t number);
// With at most two decimals, or three significant digits below 1.
const char *rounded(Report *report, double number);
// "12.5%" for 0.125.
const char *as_percent(Report *report, double share);

// Control characters in the line are escaped.
void report_line(Report *report, const char *line);
void report_title(Report *report, const Subject *subject);
// Empties its text, and keeps its strings.
void report_clear(Report *report);
void report_free(Report *report);
