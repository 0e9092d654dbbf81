// The sheet of questions that a student is given, fills in and hands back.
#pragma once

#include "emu/grade/class/bundle.h"
#include "emu/grade/judge/judge.h"

void write_sheet(const Assignment *assignment, const char *id, Buffer *out);

// marking.c. The mark's message is appended to `message`.
Mark judge_answer(const Assignment *assignment, const Question *question, const char *id,
                  const Bundle *bundle, Judging judging, Buffer *message);
