// The options of more than one family, and the reading of options' values.
#include "emu/service/service.h"

#include "emu/render/shard.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <strings.h>

OPTION(MACHINE, "machine", 'm', "PRESET|FILE",
       "The machine: a preset or a YAML file (default: pipeline)", .names_input = true);
OPTION(SET, "set", 0, "KEY=VALUE", "Change one setting; `chime machine` lists them");
OPTION(DEFINE, "define", 'D', "NAME=VALUE", "Define a symbol, overriding its .equ");
OPTION(LENGTH, "n", 'n', "N", "The constant N, or a fragment's vector length (default: MVL)");
OPTION(SCALARS, "scalars", 0, "NAMES", "In a formula, the capitals that are scalars");
OPTION(IN_REGISTERS, "in-registers", 0, "NAMES",
       "The arrays of a formula or loop that are in vector registers");
OPTION(OUTPUT, "output", 'o', "FILE", "Write the result to FILE");
OPTION(LOAD, "load", 0, "LABEL[:TYPE]=FILE",
       "Fill an array from a text or CSV file before the run");
OPTION(FUNCTION, "function", 0, "NAME",
       "Count only the calls of this function, and what they call");
OPTION(MAX_INSTRUCTIONS, "max-instructions", 0, "N", "Stop a run after N instructions");
OPTION(IODIR, "iodir", 0, "DIR",
       "Take the program, memories and settings from a folder in the NYU course's layout");
OPTION(SHARD, "shard", 0, "I/N", "Do part I of N, counted from 1, and print it for `chime merge`");
OPTION(GRADEBOOK, "gradebook", 0, "FILE", "Your platform's gradebook, exported as CSV");
OPTION(FORCE, "force", 0, NULL, "Replace files that exist");
OPTION(TEST, "test", 0, "NAME",
       "Take the machine, constants and data from this test of an assignment");
OPTION(ASSIGNMENT, "assignment", 0, "FILE",
       "The assignment that has the test (default: assignment.yaml)");
OPTION(HTML, "html", 0, "FILE", "Also write a self-contained page, into FILE");
OPTION(ENCODING, "encoding", 0, "NAME",
       "The encoding of text files without a byte order mark (default: UTF-8)");
OPTION(SVG, "svg", 0, "FILE", "Also draw a picture, into FILE");
OPTION(LANGUAGE, "lang", 0, "en|zh", "The report's language: English or Chinese");
OPTION(CSV, "csv", 0, NULL, "Print CSV");
OPTION(JSON, "json", 0, NULL, "Print one JSON object");
OPTION(HELP, "help", 'h', NULL, "Show this help");

const Names *option_values(const Invocation *call, Option option) {
    return request_values(call->request, option);
}

const char *option_value(const Invocation *call, Option option) {
    const Names *values = option_values(call, option);
    return values->count ? *array_last(values) : NULL;
}

const char *plain_text(Invocation *call, const char *typed) {
    Buffer folded = {0};
    text_fold(&folded, typed, strlen(typed));
    return report_keep(&call->report, &folded);
}

ExitStatus option_integer(Invocation *call, Option option, int64_t low, int64_t high,
                          int64_t *value) {
    const char *text = option_value(call, option);
    if (!text)
        return EXIT_DONE;
    if (text_to_integer(plain_text(call, text), value) && *value >= low && *value <= high)
        return EXIT_DONE;
    return usage_error(call, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                       option->spelling, low, high, text);
}

ExitStatus choose_language(Invocation *call) {
    const char *name = option_value(call, OPTION_LANGUAGE);
    // A region may follow, as in zh-CN or en_US.
    size_t length = name ? strcspn(name, "-_") : 0;
    if (length == 2 && strncasecmp(name, "zh", length) == 0)
        call->report.language = LANGUAGE_CHINESE;
    else if (name && (length != 2 || strncasecmp(name, "en", length) != 0))
        return usage_error(call, "--lang takes en or zh, not '%s'", name);
    return EXIT_DONE;
}

void split_at(Invocation *call, const char *text, char separator, const char **left,
              const char **right) {
    *left = text;
    *right = NULL;
    FREED_BY(buffer_free) Buffer plain = {0};
    for (size_t at = 0, size = 0; text[at]; at += size) {
        int32_t character = 0;
        size = text_next(text + at, strnlen(text + at, sizeof character), &character);
        buffer_truncate(&plain, 0);
        text_fold_character(&plain, character);
        if (plain.length == 1 && *plain.data == separator) {
            *left = arena_copy(&call->report.arena, text, at);
            *right = text + at + size;
            return;
        }
    }
}

const char *first_given(Invocation *call, const Option *options) {
    for (; *options; options++)
        if (option_value(call, *options))
            return formatted(&call->report, "--%s", (*options)->spelling);
    return NULL;
}

ExitStatus read_shard(Invocation *call, const Option *merge_options, Shard *shard) {
    const char *text = option_value(call, OPTION_SHARD);
    *shard = WHOLE_SHARD;
    if (!text)
        return EXIT_DONE;
    const char *left = NULL;
    const char *right = NULL;
    int64_t index = 0;
    int64_t count = 0;
    split_at(call, plain_text(call, text), '/', &left, &right);
    if (!right || !text_to_integer(left, &index) || !text_to_integer(right, &count) || index < 1 ||
        index > count || count > LIMIT_SHARDS)
        return usage_error(
            call, "--shard takes I/N with I from 1 to N, as in 2/8, and N up to %d, not '%s'",
            LIMIT_SHARDS, text);
    *shard = (Shard){(size_t)index - 1, (size_t)count};
    const char *flag = first_given(call, merge_options);
    return flag ? usage_error(
                      call,
                      "%s needs the whole result, so give it to `chime merge` and not to a shard",
                      flag)
                : EXIT_DONE;
}
