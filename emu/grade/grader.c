#include "emu/grade/grader.h"

#include "emu/formats/machine_file.h"
#include "emu/grade/questions/sheet.h"
#include "isa/support/names.h"
#include "isa/support/text.h"

#include <pthread.h>

typedef struct {
    const Assignment *assignment;
    const Roster *roster;
    Shard shard;
    Judging judging;
    Results *results;
    pthread_mutex_t arena_lock;
    NameTable kept; // many students get the same messages
    Pieces given;   // of the starter
} Batch;

// Results hold only UTF-8, which is all that a shard's JSON can carry.
static const char *valid_copy(Arena *arena, const char *text) {
    Buffer valid = {0};
    text_add_valid(&valid, text, strlen(text));
    return arena_take(arena, &valid);
}

static const char *made_valid(Arena *arena, const char *text) {
    return text_is_utf8(text, strlen(text)) ? text : valid_copy(arena, text);
}

static const char *keep(Batch *batch, const char *text) {
    if (!*text)
        return "";
    pthread_mutex_lock(&batch->arena_lock);
    const char *copy = names_find(&batch->kept, text);
    if (!copy) {
        copy = valid_copy(&batch->results->arena, text);
        names_set(&batch->kept, copy, (void *)copy);
    }
    pthread_mutex_unlock(&batch->arena_lock);
    return copy;
}

// Frees the buffer.
static const char *keep_buffer(Batch *batch, Buffer *text) {
    const char *copy = keep(batch, buffer_text(text));
    buffer_free(text);
    return copy;
}

// The entry that holds the answer goes first.
static void take_answer(Batch *batch, const Submission *submission, const BundledFile *answer,
                        Graded *graded) {
    const char *usual = submission->parts->name;
    graded->file = strcmp(answer->name, usual) == 0 ? usual : keep(batch, answer->name);
    for (size_t i = 1; i < graded->entry_count; i++)
        if (strcmp(graded->entries[i], answer->entry) == 0) {
            const char *own = graded->entries[i];
            graded->entries[i] = graded->entries[0];
            graded->entries[0] = own;
        }
}

// Returns the program's pieces.
static Pieces grade_tests(Batch *batch, Bundle *bundle, const BundledFile *answer, Mark *marks) {
    Program program = {answer->name, buffer_text(&answer->text), bundle_include, bundle};
    program.guess = guess_notation(program.text, &(AsmOptions){0});
    Pieces pieces = {0};
    for (size_t i = 0; i < batch->assignment->tests.count; i++) {
        const Test *test = &batch->assignment->tests.items[i];
        FREED_BY(image_free) Image image = {0};
        Buffer message = {0};
        marks[i] = judge_assembly(&program, test, batch->judging, &image, &message)
                       ? judge_image(&image, test, batch->judging, &message)
                       : NO_MARK;
        marks[i].message = keep_buffer(batch, &message);
        if (!i)
            pieces = cut_image(&image, test);
    }
    return pieces;
}

static void grade_questions(Batch *batch, const Bundle *bundle, const char *id, Mark *marks) {
    const Assignment *assignment = batch->assignment;
    for (size_t i = 0; i < assignment->questions.count; i++) {
        Buffer message = {0};
        marks[i] = judge_answer(assignment, &assignment->questions.items[i], id, bundle,
                                batch->judging, &message);
        marks[i].message = keep_buffer(batch, &message);
    }
}

// One submission alone has nobody to be compared with.
static void take_print(Batch *batch, const Pieces *pieces, const Bundle *bundle, Graded *graded) {
    if (batch->roster->submissions.count < 2)
        return;
    Buffer print = {0};
    submission_print(batch->assignment, pieces, &batch->given, bundle, &print);
    graded->print = keep_buffer(batch, &print);
}

static void grade_submission(void *context, size_t index) {
    Batch *batch = context;
    const Assignment *assignment = batch->assignment;
    if (batch->judging.interrupt && *batch->judging.interrupt)
        return;
    Graded *graded = &batch->results->submissions.items[index];
    const Submission *submission =
        &batch->roster->submissions.items[shard_job(batch->shard, index)];
    Bundle bundle;
    bundle_load(&bundle, batch->roster, submission);
    FREED_BY(buffer_free) Buffer problem = {0};
    Sought sought = {assignment->file, assignment->starter.text, submission->chosen_file};
    bool has_tests = assignment->tests.count;
    Choice choice = has_tests ? bundle_choose(&bundle, sought, &problem) : (Choice){0};
    Pieces pieces = {0};
    if (choice.file) {
        take_answer(batch, submission, choice.file, graded);
        pieces = grade_tests(batch, &bundle, choice.file, graded->marks);
    }
    for (size_t i = 0; !choice.file && i < assignment->tests.count; i++)
        graded->marks[i] = (Mark){VERDICT_ERROR, 0, NO_CYCLES, keep(batch, problem.data)};
    take_print(batch, &pieces, &bundle, graded);
    array_free(&pieces);
    grade_questions(batch, &bundle, submission->number ? submission->number : graded->student.id,
                    graded->marks + assignment->tests.count);
    Doubt doubt = doubt_about(batch->results, graded, &bundle, has_tests ? &choice : NULL,
                              buffer_text(&problem));
    if (doubt.cause)
        graded->doubt = (Doubt){keep(batch, doubt.cause), keep(batch, doubt.answer)};
    bundle_free(&bundle);
}

// The leaderboard counts the speed tests, or every test if none is one.
static void list_items(const Assignment *assignment, Results *results) {
    bool has_speed_test = false;
    array_each (test, &assignment->tests)
        has_speed_test |= test->full.cycles != 0;
    array_each (test, &assignment->tests)
        array_push(&results->items,
                   (Item){arena_string(&results->arena, test->task.name), test->task.points,
                          test->task.hidden, .ranked = test->full.cycles || !has_speed_test});
    array_each (question, &assignment->questions)
        array_push(&results->items, (Item){arena_string(&results->arena, question->task.name),
                                           question->task.points, question->task.hidden, true});
}

static Graded ungraded(const Submission *submission, Mark *marks, Results *results) {
    Arena *arena = &results->arena;
    Graded graded = {submission->student, "", marks};
    Student *student = &graded.student;
    student->id = made_valid(arena, student->id);
    student->name = made_valid(arena, student->name);
    if (results->late.due && student->handed_in > results->late.due) {
        student->late = true;
        student->days_late = (student->handed_in - results->late.due - 1) / SECONDS_IN_A_DAY + 1;
    }
    size_t count = 0;
    for (const Part *part = submission->parts; part; part = part->next)
        count++;
    graded.entries = arena_allocate(arena, count * sizeof *graded.entries);
    for (const Part *part = submission->parts; part; part = part->next)
        graded.entries[graded.entry_count++] = part->entry;
    return graded;
}

void grade_class(const Assignment *assignment, const Roster *roster, Shard shard, Judging judging,
                 Results *results) {
    *results = (Results){.late = assignment->late, .is_revealed = judging.reveal};
    Arena *arena = &results->arena;
    results->assignment = valid_copy(arena, assignment->name);
    list_items(assignment, results);
    size_t count = shard_size(shard, roster->submissions.count);
    // One block of the exact size, with the marks after the submissions, keeps a large class small.
    results->submissions.items =
        allocate(count, sizeof(Graded) + results->items.count * sizeof(Mark));
    Mark *marks = (Mark *)(results->submissions.items + count);
    results->submissions.count = results->submissions.capacity = count;
    for (size_t i = 0; i < count; i++, marks += results->items.count)
        results->submissions.items[i] =
            ungraded(&roster->submissions.items[shard_job(shard, i)], marks, results);
    array_each (skipped, &roster->skipped)
        array_push(&results->skipped, *skipped);
    Batch batch = {assignment,
                   roster,
                   shard,
                   judging,
                   results,
                   PTHREAD_MUTEX_INITIALIZER,
                   {.heeds_case = true},
                   cut_starter(assignment)};
    host_run_jobs(&assignment->host, "submissions", grade_submission, &batch, count);
    array_free(&batch.given);
    names_free(&batch.kept);
    pthread_mutex_destroy(&batch.arena_lock);
}

uint64_t grading_fingerprint(const Assignment *assignment, const Roster *roster, Judging judging) {
    Buffer facts = {0};
    buffer_printf(&facts, "%d%s%s", judging.reveal, assignment->source.text,
                  assignment->reference.text ? assignment->reference.text : "");
    array_each (test, &assignment->tests)
        machine_file_write(&test->task.settings, &facts);
    array_each (question, &assignment->questions)
        buffer_add(&facts, question->listing.text);
    if (judging.language != LANGUAGE_ENGLISH)
        buffer_printf(&facts, "%d", judging.language);
    uint64_t print = seed_from(0, facts.data);
    buffer_free(&facts);
    array_each (test, &assignment->tests) {
        print ^= (uint64_t)test->reference_cycles;
        array_each (array, &test->arrays)
            print = seed_from_bytes(print, array->expected ? array->expected : array->initial,
                                    array_bytes(array) * test->task.nodes);
    }
    array_each (submission, &roster->submissions) {
        Bundle bundle;
        bundle_load(&bundle, roster, submission);
        print = seed_from(print, submission->student.id);
        if (submission->chosen_file)
            print = seed_from(print, submission->chosen_file);
        array_each (file, &bundle.files)
            print = seed_from(seed_from(print, file->name), buffer_text(&file->text));
        bundle_free(&bundle);
    }
    return print;
}
