// Results for people, and as our own JSON and CSV.
#pragma once

#include "emu/grade/results/results.h"
#include "emu/render/json.h"
#include "emu/render/report.h"
#include "emu/render/shard.h"

// feedback.c
// What one student is told.
void write_feedback(const Results *results, const Graded *graded, Report *report);
// Whether it can begin with this line, in any language. `title` is a shell pattern.
bool is_feedback_heading(const char *line, const char *title, bool has_mark);
// "Name (id)", or the id alone.
const char *student_label(Report *report, const Student *student);
const char *points_text(Report *report, double score);
// A line end in a name would pass for a line of ours, so it becomes a blank.
void write_one_line(Report *report, const char *indent, const char *text, const char *ending);

// text.c
// How these begin, by which an earlier output is known.
#define CLASS_HEADING(title, count, plural, full)                                                  \
    title ": " count " submission" plural ", out of " full
#define SCORES_OPENING "id,name,late,score,"
// A row for each student, and the class's summary.
void write_class(const Results *results, Report *report);
// The list of what needs a human, if anything does.
void write_needs(const Results *results, Report *report);
void write_scores_csv(const Results *results, Buffer *out);

// json.c
// Everything but the submissions.
json_t *results_heading(const Results *results);
json_t *graded_as_json(const Results *results, const Graded *graded);
// Appends the heading with the submissions added, and frees it. `drain`, unless NULL, may empty
// `out` after each one, so that a class of any size takes little memory.
void write_results_json(const Results *results, json_t *heading, Buffer *out,
                        void (*drain)(Buffer *out));
json_t *skipped_as_json(const Results *results);

// feedback_zip.c
// A file for each submission whose mark and student are certain. Where the platform takes none
// back, it has the submission's entry in `usual_names`. Returns NULL, or the cause of a failure.
const char *write_feedback_zip(const Results *results, const char *const *usual_names,
                               Language language, Buffer *out);
// What such a zip ends with.
extern const char feedback_zip_comment[];

// shards.c
json_t *results_as_shard(const Results *results, Shard shard, size_t class_size,
                         uint64_t fingerprint);
// The results borrow the merge's strings. The caller frees them even after a failure.
bool results_from_shards(const Merge *merge, Results *results, Diagnostics *diagnostics);
