// The sheet of questions that a student is given, fills in and hands back.
#pragma once

#include "emu/grade/judge/judge.h"

void write_sheet(const Assignment *assignment, const char *id, Buffer *out);
// Appends the id that the submitted sheet was written for, if there is a sheet. False if there are
// sheets for several.
bool sheet_owner(const Assignment *assignment, const Bundle *bundle, Buffer *id);
// Whether the text is a sheet on which nobody has answered.
bool sheet_is_blank(const char *text);

// marking.c. The mark's message is appended to `message`.
Mark judge_answer(const Assignment *assignment, const Question *question, const char *id,
                  const Bundle *bundle, Judging judging, Buffer *message);

// fingerprint.c: the print of a submission, by which copies/copies.h compares it with others.
typedef ARRAY(uint32_t) Pieces;
// Sorted. The image is the program's for the first test, and is empty if it does not assemble.
Pieces cut_image(const Image *image, const Test *test);
Pieces cut_starter(const Assignment *assignment);
// `given` are the starter's pieces, which say nothing about a student.
void submission_print(const Assignment *assignment, const Pieces *own, const Pieces *given,
                      const Bundle *bundle, Buffer *out);
