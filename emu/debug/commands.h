// What the files that carry out commands share.
#pragma once

#include "emu/debug/session.h"

// `arguments` has no blanks at its ends. False after `refuse`.
typedef bool Action(Session *session, const char *arguments);

#define COMMAND(name, spellings, arguments, function, ...) Action do_##function;
#include "emu/debug/commands.def"
#undef COMMAND

// session.c
PRINTF_LIKE(2, 3) bool refuse(Session *session, const char *format, ...);
// Adds a line to the answer.
PRINTF_LIKE(2, 3) void answer(Session *session, const char *format, ...);
// A new object at the end of the answer's list of that name.
json_t *add_fact(Session *session, const char *list);
// Gives a fact the file and line of an instruction, and returns it.
json_t *place_fact(const Session *session, json_t *fact, uint32_t instruction);
// The next word, or "". Moves `*text` to the one after.
const char *take_word(Session *session, const char **text);
// For an expression at the present instruction, which lasts until the next line.
Vocabulary vocabulary_here(Session *session);
// The value of an expression that must lie from `low` to `high`.
bool read_integer(Session *session, const char *text, const char *what, int64_t low, int64_t high,
                  int64_t *value);
// Reads one word of a list such as `1 3-5`. False if it is no number or rising range.
bool read_range(const char *word, int64_t *low, int64_t *high);
const char *plural(uint64_t count);

// move_commands.c: passes on the program's new output and diagnostics.
void show_news(Session *session);

// point_commands.c
void show_points(Session *session);
void show_watchpoints(Session *session);
void show_alarm(Session *session, Alarm alarm, bool is_ahead);

// values.c: a format is 0 or a letter of "xtouc".
const char *number_text(Session *session, Number number, char format);
// As it would be written between such quotes in C.
void add_character(Buffer *out, uint8_t byte, char quote);
const char *location_text(Session *session, Location location);
// `label` is used if the value is not a location.
void show_value(Session *session, const char *label, Datum value, char format);
// Says so if a linked program's array is only taken to hold doubles.
void note_unknown_type(Session *session, Location location);
void show_registers(Session *session);
bool show_named_registers(Session *session, const char *names);

// data_commands.c
void show_displays(Session *session);
void list_displays(Session *session);

// set_command.c: whether the text is a place, and then `=`, `+=` or the like.
bool is_assignment(Session *session, const char *text);

// examine.c: `count` strings from a place in memory, or instructions from an address.
void show_strings(Session *session, Location from, int64_t count);
bool show_instructions(Session *session, Number address, int64_t count);
// A program without lines lists its instructions, around a place or after the last listed.
bool list_code(Session *session, const char *place);

// places.c
// The line that LINE, FILE:LINE, +N, -N or a label names, whether or not it has code.
bool find_source_line(Session *session, const char *place, SourceLine *line);
// The instructions at which a place begins, or with "" the present one. A line without code stands
// for the next that has some.
bool find_place(Session *session, const char *place, Instructions *found);
// NULL if there is none. An included file is read into `storage`.
const char *source_text(const Session *session, uint32_t file, Buffer *storage);

// views.c
// "main+0x1c"
const char *code_label(Session *session, uint32_t index);
// "14" and "line 14". For a program without lines, both are its code_label.
const char *line_text(Session *session, uint32_t index);
const char *place_text(Session *session, uint32_t index);
// "line 14: LV V1,R1"
const char *instruction_text(Session *session, uint32_t index);
// What a node is blocked by, or NULL.
const char *node_wait_text(Session *session, uint32_t node);
const char *standing_text(Session *session, const Standing *standing);
const char *schedule_wait_text(Session *session, const Schedule *schedule);
void add_schedule_table(Session *session, const Event *events, size_t count);
void show_position(Session *session);
void show_units(Session *session);

// info.c: NULL past the last.
const char *info_topic(size_t index);
