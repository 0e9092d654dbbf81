// A class's marks. Every report and export reads these alone, so merged shards give the same bytes
// as one run. doubts.h has what a person must decide, and views.h the ways to show them.
#pragma once

#include "emu/grade/assignment/late.h"
#include "emu/grade/class/roster.h"

// A test's verdict is the first that applies.
typedef enum {
    VERDICT_ERROR,
    VERDICT_FAULT,
    VERDICT_LIMIT,
    VERDICT_DEADLOCK,
    VERDICT_OVERRUN,
    VERDICT_WRONG,
    VERDICT_RULE,
    VERDICT_SLOW,
    VERDICT_PASSED,
    VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

enum { NO_CYCLES = -1 };

// Why a question is left to a person.
typedef enum { OBSTACLE_NONE, OBSTACLE_NO_KEY, OBSTACLE_UNCLEAR_ANSWER } Obstacle;

typedef struct {
    Verdict verdict;
    double score;
    int64_t cycles;
    const char *message; // empty for a pass
    Obstacle obstacle;
} Mark;

// A test or a question.
typedef struct {
    const char *name;
    double points;
    bool hidden, is_question;
    bool ranked; // its cycles count on the leaderboard
} Item;

// What a person has to decide. Zeroed, there is nothing.
typedef struct {
    const char *cause;
    const char *answer; // what --settle takes after the id
} Doubt;

typedef struct {
    Student student;
    const char *file;     // that was graded; empty if none was
    Mark *marks;          // one for each item
    const char **entries; // of the class; the first holds the file
    size_t entry_count;
    const char *print;      // for the search for copies, or NULL
    Doubt doubt;            // about the mark: then there is none
    Doubt unplaced;         // about its row in the gradebook
    bool is_lateness_known; // from a worksheet or --settle
    // From --settle.
    bool is_marked_by_hand;
    double given_mark;
    const char *named_students; // one on each line, or NULL
} Graded;

// Zeroed, they are empty.
typedef struct {
    const char *assignment;
    ARRAY(Item) items;
    ARRAY(Graded) submissions;
    ARRAY(Skipped) skipped;
    LatePolicy late;
    bool rest_are_on_time; // those of whom nothing says, by --settle
    bool is_revealed;      // the messages hold what students must not see
    Arena arena;
} Results;

static inline bool has_mark(const Graded *graded) {
    return !graded->doubt.cause;
}

static inline bool is_marked_by_tests(const Graded *graded) {
    return has_mark(graded) && !graded->is_marked_by_hand;
}

double earned_score(const Results *results, const Graded *graded);
double late_penalty(const Results *results, const Graded *graded);
// With that taken off.
double score_of(const Results *results, const Graded *graded);
double full_score(const Results *results);
// Over the ranked tests; NO_CYCLES unless the program was right on every test, if perhaps slow.
int64_t ranked_cycles(const Results *results, const Graded *graded);
bool loses_marks(const Results *results, const Graded *graded);
void results_free(Results *results);

enum { SCORE_BANDS = 5, LEADERBOARD_SIZE = 10 };

typedef struct {
    size_t index; // of an item or a submission
    int64_t value;
    size_t rank; // equal values share one
} Standing;

// Of the submissions that have a mark.
typedef struct {
    size_t marked;
    double mean, median;
    // Fifths of the full score, each with its lower end, and then full marks.
    size_t bands[SCORE_BANDS + 1];
    ARRAY(Standing) most_failed, leaderboard;
} Summary;

// Its lists are the arena's.
Summary summarise(const Results *results, Arena *arena);
// Where a band begins. It ends where the next does.
double band_start(const Results *results, size_t band);
