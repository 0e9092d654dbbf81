// Finds a student's answer to a question, and compares it with that student's key.
#include "emu/grade/questions/sheet.h"

#include "emu/grade/questions/key.h"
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
    size_t length = strspn(text, "0123456789");
    if (length && text[length] == '.')
        length += 1 + strspn(text + length + 1, "0123456789");
    *value = strtod(text, NULL);
    return length && !strpbrk(text + length, "0123456789");
}

typedef struct {
    size_t count;
    double value;
} Found;

static bool search_file(const BundledFile *file, const char *name, size_t number, bool is_sheet,
                        Found *found, Buffer *message) {
    Buffer line = {0};
    uint32_t line_number = 0;
    for (const char *at = buffer_text(&file->text); *at && !message->length; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        line_number++;
        buffer_truncate(&line, 0);
        text_fold(&line, at, length < LONGEST_ANSWER_LINE ? length : LONGEST_ANSWER_LINE);
        at += length;
        const char *text = answer_text(buffer_text(&line), name, number, is_sheet);
        double value = 0;
        if (!text)
            continue;
        if (!read_number(text, &value))
            buffer_printf(message, "%s:%u: '%s' is not one plain number", file->name, line_number,
                          text);
        else if (found->count++ && value != found->value)
            buffer_printf(message, "%s:%u: this is a second, different answer", file->name,
                          line_number);
        found->value = value;
    }
    buffer_free(&line);
    return !message->length;
}

static bool find_answer(const Assignment *assignment, const Question *question,
                        const Bundle *bundle, double *value, Buffer *message) {
    size_t number = (size_t)(question - assignment->questions.items) + 1;
    Found found = {0};
    if (bundle->problem || (bundle->files.count == 1 && bundle->files.items[0].problem))
        return bundle_answer(bundle, NULL, message) != NULL;
    array_each (file, &bundle->files) {
        bool is_sheet = strncasecmp(base_name(file->name), "answers", strlen("answers")) == 0 ||
                        (bundle->files.count == 1 && !assignment->tests.count);
        if (!file->problem &&
            !search_file(file, question->task.name, number, is_sheet, &found, message))
            return false;
    }
    if (!found.count)
        buffer_printf(message,
                      "No answer was found. Write a line `Answer %zu: NUMBER` in answers.txt.",
                      number);
    *value = found.value;
    return found.count;
}

// A key that is not whole is met to two decimals.
static bool matches(double answer, double key) {
    return fabs(answer - key) <= (key == floor(key) ? 0 : 0.005001);
}

// Tries the slips that change a count most often.
static void guess_slip(const Question *question, const Variant *variant, double answer,
                       Buffer *message) {
    static const struct {
        const char *key, *value, *words;
    } slips[] = {{"chaining", "none", "no chaining"},
                 {"chaining", "flexible", "chaining"},
                 {"tloop", "0", "no loop overhead"},
                 {"units.mem", "3", "a memory pipeline for each load and store"},
                 {"mvl", "65536", "no strip-mining"}};
    Diagnostics ignored = {0};
    Buffer problem = {0};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        Variant other = *variant;
        double key = 0;
        bool is_cheap = strcmp(slips[i].key, "mvl") != 0 ||
                        (question->ask == ASK_CYCLES && variant->length != OWN_LENGTH);
        if (is_cheap && settings_set(&other.settings, slips[i].key, slips[i].value, &problem) &&
            !settings_equal(&other.settings, &variant->settings) &&
            question_key(question, &other, &key, &ignored) && matches(answer, key)) {
            buffer_printf(message, "\nLikely cause: that is the answer with %s.", slips[i].words);
            break;
        }
    }
    buffer_free(&problem);
    diagnostics_free(&ignored);
}

Mark judge_answer(const Assignment *assignment, const Question *question, const char *id,
                  const Bundle *bundle, Judging judging, Buffer *message) {
    Variant variant = question_variant(assignment, question, id);
    Diagnostics ignored = {0};
    double key = 0;
    double answer = 0;
    bool has_key = question_key(question, &variant, &key, &ignored);
    diagnostics_free(&ignored);
    if (!has_key)
        buffer_add(message, "Your variant of this question has no answer. Tell your instructor.");
    if (!has_key || !find_answer(assignment, question, bundle, &answer, message))
        return (Mark){VERDICT_ERROR, 0, NO_CYCLES};
    if (matches(answer, key))
        return (Mark){VERDICT_PASSED, question->task.points, NO_CYCLES};
    buffer_printf(message, "You answered %.15g", answer);
    if (!question->task.hidden || judging.reveal) {
        buffer_printf(message, ", and the answer is %.15g%s", round(key * 100) / 100,
                      question->varied.count ? " for " : "");
        describe_variant(question, &variant, message);
    }
    buffer_add_char(message, '.');
    guess_slip(question, &variant, answer, message);
    return (Mark){VERDICT_WRONG, 0, NO_CYCLES};
}
