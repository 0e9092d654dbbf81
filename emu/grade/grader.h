// Grades a class on all cores. grader.c joins the folders here, in this order:
//
// assignment/ reads the tests. class/ finds each student's files, with platform/ and names/. stage/
// runs a program on a test, judge/ marks it, and questions/ marks the sheet. results/ holds the
// marks, which copies/, gradebook/ and export/ take further. authoring/ is what comes before.
#pragma once

#include "emu/analysis/shard.h"
#include "emu/grade/judge/judge.h"

// Grades the shard's submissions, in the roster's order. The results borrow the roster's strings.
// After an interrupt they are useless.
void grade_class(const Assignment *assignment, const Roster *roster, Shard shard, Judging judging,
                 Results *results);
// Differs between runs whose shards must not be merged.
uint64_t grading_fingerprint(const Assignment *assignment, const Roster *roster, Judging judging);
