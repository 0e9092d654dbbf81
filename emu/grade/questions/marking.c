// Finds a student's answer to a question, and compares it with that student's key.
#include "emu/grade/questions/sheet.h"

#include "emu/grade/assignment/key.h"
#include "emu/grade/judge/advice.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

enum { LONGEST_ANSWER_LINE = 400 };

static const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 ? text + length + strspn(text + length, " \t")
                                                : NULL;
}

// What follows `Answer 2:` or `answer NAME =`, also inside a comment; or NULL. In a file of nothing
// but answers, the word Answer may be left out before a number.
static const char *answer_text(const char *line, const char *name, size_t number, bool is_sheet) {
    static const char *const openers[] = {"answer", "答案", "答"};
    line += strspn(line, " \t;#/*");
    const char *opened = NULL;
    for (size_t i = 0; i < COUNT_OF(openers) && !opened; i++)
        opened = after_word(line, openers[i]);
    if (!opened && !is_sheet)
        return NULL;
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", number);
    const char *const labels[] = {name, digits};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *rest = after_word(opened ? opened : line, labels[i]);
        bool is_list_item =
            rest && (*rest == ')' || (*rest == '.' && isblank((unsigned char)rest[1])));
        if (!rest || !(*rest == ':' || *rest == '=' || is_list_item))
            continue;
        rest += 1 + strspn(rest + 1, " \t_");
        if (opened ? *rest : isdigit((unsigned char)*rest))
            return rest;
    }
    return NULL;
}

// A unit may follow. Working such as `12 + 3`, or `1,234`, could mean several things.
static bool read_number(const char *text, double *value) {
    size_t length = digits_at(text);
    if (length && text[length] == '.')
        length += 1 + digits_at(text + length + 1);
    *value = strtod(text, NULL);
    return length && !strpbrk(text + length, "0123456789");
}

typedef struct {
    size_t count;
    double value;
} Found;

static bool search_file(const BundledFile *file, const char *name, size_t number, bool is_sheet,
                        Found *found, Report *out) {
    FREED_BY(buffer_free) Buffer line = {0};
    uint32_t line_number = 0;
    for (TextLine typed = {0};
         !out->text.length && text_next_line(buffer_text(&file->text), &typed);) {
        line_number++;
        buffer_truncate(&line, 0);
        text_fold(&line, typed.text,
                  typed.length > LONGEST_ANSWER_LINE ? LONGEST_ANSWER_LINE : (size_t)typed.length);
        const char *text = answer_text(buffer_text(&line), name, number, is_sheet);
        double value = 0;
        if (!text)
            continue;
        if (!read_number(text, &value))
            tell(out, MESSAGE_NOT_A_NUMBER, file->name, whole(out, line_number), text);
        else if (found->count++ && value != found->value)
            tell(out, MESSAGE_SECOND_ANSWER, file->name, whole(out, line_number));
        found->value = value;
    }
    return !out->text.length;
}

// False if what is written could mean several things.
static bool find_answer(const Assignment *assignment, const Question *question,
                        const Bundle *bundle, Found *found, Report *out) {
    size_t number = (size_t)(question - assignment->questions.items) + 1;
    if (bundle->problem || (bundle->files.count == 1 && bundle->files.items[0].problem)) {
        bundle_choose(bundle, (Sought){0}, &out->text);
        return true;
    }
    array_each (file, &bundle->files) {
        bool is_sheet = starts_in_any_case(base_name(file->name), "answers") ||
                        (bundle->files.count == 1 && !assignment->tests.count);
        if (!file->problem && !search_file(file, question->task.name, number, is_sheet, found, out))
            return false;
    }
    if (!found->count)
        tell(out, MESSAGE_NO_ANSWER_FOUND, whole(out, (int64_t)number));
    return true;
}

// A key that is not whole is met to two decimals.
static bool matches(double answer, double key) {
    return fabs(answer - key) <= (key == floor(key) ? 0 : 0.005001);
}

// Tries the slips that change a count most often.
static void guess_slip(const Assignment *assignment, const Question *question,
                       const Variant *variant, double answer, Report *out) {
    static const struct {
        const char *key, *value;
        Message words;
    } slips[] = {{"chaining", "none", MESSAGE_SLIP_UNCHAINED},
                 {"chaining", "flexible", MESSAGE_SLIP_CHAINED},
                 {"tloop", "0", MESSAGE_SLIP_NO_TLOOP},
                 {"units.mem", "3", MESSAGE_SLIP_MEMORY_PIPES},
                 {"mvl", "65536", MESSAGE_SLIP_ONE_STRIP}};
    FREED_BY(buffer_free) Buffer problem = {0};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        Variant other = *variant;
        double key = 0;
        bool is_cheap = strcmp(slips[i].key, "mvl") != 0 ||
                        (question->ask == ASK_CYCLES && variant->length != OWN_LENGTH);
        if (is_cheap && settings_set(&other.settings, slips[i].key, slips[i].value, &problem) &&
            !settings_equal(&other.settings, &variant->settings) &&
            question_key(assignment, question, &other, &key, NULL) && matches(answer, key)) {
            tell_cause(out, slips[i].words);
            break;
        }
    }
}

static void advise_on_answer(const Assignment *assignment, const Question *question,
                             const Variant *variant, double answer, double key, bool secret,
                             Report *out) {
    tell(out,
         secret                   ? MESSAGE_YOU_ANSWERED
         : question->varied.count ? MESSAGE_VARIANTS_KEY_IS
                                  : MESSAGE_KEY_IS,
         formatted(out, "%.15g", answer), formatted(out, "%.15g", round(key * 100) / 100),
         describe_variant(&out->arena, question, variant));
    guess_slip(assignment, question, variant, answer, out);
}

static Mark unmarked(Obstacle obstacle) {
    return (Mark){VERDICT_ERROR, 0, NO_CYCLES, .obstacle = obstacle};
}

static Mark mark_variant(const Assignment *assignment, const Question *question, const char *id,
                         const Bundle *bundle, bool secret, Report *out) {
    Variant variant = question_variant(assignment, question, id);
    double key = 0;
    if (!question_key(assignment, question, &variant, &key, NULL)) {
        tell(out, MESSAGE_VARIANT_HAS_NO_KEY);
        return unmarked(OBSTACLE_NO_KEY);
    }
    Found answer = {0};
    if (!find_answer(assignment, question, bundle, &answer, out))
        return unmarked(OBSTACLE_UNCLEAR_ANSWER);
    if (!answer.count)
        return NO_MARK;
    if (matches(answer.value, key))
        return (Mark){VERDICT_PASSED, question->task.points, NO_CYCLES};
    advise_on_answer(assignment, question, &variant, answer.value, key, secret, out);
    return (Mark){VERDICT_WRONG, 0, NO_CYCLES};
}

// A sheet may have been written for another of the student's ids than the submission has.
Mark judge_answer(const Assignment *assignment, const Question *question, const char *id,
                  const Bundle *bundle, Judging judging, Buffer *message) {
    FREED_BY(report_free) Report out = {.language = judging.language};
    FREED_BY(buffer_free) Buffer owner = {0};
    Mark mark = unmarked(OBSTACLE_UNCLEAR_ANSWER);
    if (sheet_owner(assignment, bundle, &owner))
        mark = mark_variant(assignment, question, owner.length ? owner.data : id, bundle,
                            question->task.hidden && !judging.reveal, &out);
    else
        tell(&out, MESSAGE_SEVERAL_SHEETS);
    buffer_add(message, buffer_text(&out.text));
    return mark;
}
