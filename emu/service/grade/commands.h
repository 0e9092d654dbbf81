// The commands for assignments and classes, and the steps that they share. Start at grade.c's run.
#pragma once

#include "emu/analysis/sweep.h"
#include "emu/grade/assignment/assignment.h"
#include "emu/grade/export/export.h"
#include "emu/grade/gradebook/gradebook.h"
#include "emu/service/output_files.h"
#include "isa/support/names.h"

extern const OptionRow OPTION_STUDENT[], OPTION_SETTLE[], OPTION_FEEDBACK[], OPTION_COLUMN[],
    OPTION_ID_COLUMN[], OPTION_GROUPS[], OPTION_OUT_OF[], OPTION_FILLED[], OPTION_FORMAT[],
    OPTION_CHECK[], OPTION_PUBLISHED[];

#define GRADE_RESULT_OPTIONS                                                                       \
    OPTION_FEEDBACK, OPTION_GRADEBOOK, OPTION_COLUMN, OPTION_ID_COLUMN, OPTION_GROUPS,             \
        OPTION_OUT_OF, OPTION_FILLED, OPTION_FORMAT, OPTION_CHECK, OPTION_FORCE, OPTION_PUBLISHED, \
        OPTION_HTML

// Where a class's results go.
typedef struct {
    const Exporter *exporter; // or NULL
    Buffer gradebook_bytes, groups_bytes;
    Gradebook gradebook, groups;
    Matching matching;
    double out_of;           // or 0
    const char *filled_path; // NULL without a gradebook
} Delivery;

// delivery.c. Planning finds what would be refused before any time goes into grading.
ExitStatus plan_delivery(Invocation *call, const char *assignment, Delivery *delivery);
ExitStatus deliver_results(Invocation *call, Delivery *delivery, Results *results);
void delivery_free(Delivery *delivery);

// gradebook.c
ExitStatus load_gradebook(Invocation *call, const char *assignment, Delivery *delivery);
ExitStatus plan_gradebook(Invocation *call, const char *assignment, Delivery *delivery);
bool match_gradebook(Invocation *call, Delivery *delivery, Results *results);
// Says what it did in `json` and in `*summary`.
ExitStatus fill_gradebook(Invocation *call, Delivery *delivery, const Results *results,
                          json_t *json, const char **summary);

// feedback.c
ExitStatus plan_feedback(Invocation *call);
ExitStatus deliver_feedback(Invocation *call, const Results *results);

// settle.c. The first checks them all; `roster` is NULL in a merge.
ExitStatus settle_before_grading(Invocation *call, Roster *roster);
ExitStatus settle_after_grading(Invocation *call, Results *results);
void suggest_settling(Invocation *call, const Results *results);

// files.c
// The first operand, or assignment.yaml if that is a folder.
const char *operand_assignment(Invocation *call);
ExitStatus load_assignment(Invocation *call, Assignment *assignment);
// The files in a folder whose first line begins as those written for students do, with the
// assignment's name.
Names files_headed(Invocation *call, const char *folder, const char *assignment);
bool is_headed(Invocation *call, const char *path, const char *assignment);
// A path in `folder` for a student's text file, which `taken` has not seen before.
const char *student_file_path(Invocation *call, const char *folder, const char *id,
                              NameTable *taken);
