#include "emu/service/nyu/files.h"

#include "emu/formats/table_reader.h"
#include "isa/support/decode.h"
#include "isa/support/limits.h"
#include "isa/support/suggest.h"
#include "isa/support/word_lines.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

static const struct Key {
    const char *name;
    const char *settings[2];
} keys[] = {
    {"numLanes", {"lanes"}},
    {"vdmNumBanks", {"banks"}},
    {"vdmBankBusyTime", {"bank_busy"}},
    {"vlsPipelineDepth", {"latency.load", "latency.store"}},
    {"pipelineDepthAdd", {"latency.add", "latency.compare"}},
    {"pipelineDepthMul", {"latency.mul"}},
    {"pipelineDepthDiv", {"latency.div"}},
    {"pipelineDepthShuffle", {"latency.shift"}},
    {"dataQueueDepth", {"memory_queue_depth"}},
    {"computeQueueDepth", {"queue_depth"}},
};

static bool next_line(WordLines *lines, Diagnostics *diagnostics) {
    if (!word_lines_next(lines))
        return false;
    if (!text_is_utf8(lines->place.text, lines->end))
        return diagnose_stray_bytes(diagnostics, lines->place);
    return (lines->place.line <= LIMIT_EXPANDED_LINES ||
            diagnose_error(diagnostics, lines->place, "too many lines: the limit is %d",
                           LIMIT_EXPANDED_LINES));
}

static const struct Key *find_key(Word name, Diagnostics *diagnostics) {
    for (const struct Key *key = keys; key < keys + COUNT_OF(keys); key++)
        if (strcasecmp(key->name, name.text) == 0)
            return key;
    diagnose_warning(diagnostics, name.place, "unknown key '%.40s' is ignored", name.text);
    Suggestion nearest = suggestion_for(name.text);
    for (size_t i = 0; diagnostics->last_was_kept && i < COUNT_OF(keys); i++)
        suggestion_offer(&nearest, keys[i].name);
    if (suggestion_likely(&nearest))
        diagnose_hint(diagnostics, "did you mean %s?", nearest.best);
    return NULL;
}

// NumPy and spreadsheets write whole numbers as `3.0` or `3.000e+00`. `1.000` may be a thousand.
static bool read_whole_real(const char *text, int64_t *value) {
    const char *point = strchr(text, '.');
    char *end = NULL;
    double real = strtod(text, &end);
    bool valid = !*end && real == floor(real) && fabs(real) < 0x1p62 &&
                 !(point && strcmp(point, ".000") == 0 && real != 0);
    *value = valid ? (int64_t)real : 0;
    return valid;
}

static void read_value(WordLines *lines, const struct Key *key, Settings *settings,
                       Diagnostics *diagnostics) {
    Word word;
    if (!word_lines_word(lines, &word)) {
        diagnose_error(diagnostics, lines->place, "%s has no value", key->name);
        diagnose_hint(diagnostics, "write `%s = 4`", key->name);
        return;
    }
    FREED_BY(buffer_free) Buffer value = {0};
    int64_t whole = 0;
    if (!text_to_integer(word.text, &whole) && read_whole_real(word.text, &whole))
        buffer_printf(&value, "%" PRId64, whole);
    else
        buffer_add(&value, word.text);
    FREED_BY(buffer_free) Buffer problem = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < COUNT_OF(key->settings) && key->settings[i]; i++)
        valid = settings_set(settings, key->settings[i], buffer_text(&value), &problem);
    if (!valid)
        diagnose_error(diagnostics, word.place, "%s: %s", key->name, problem.data);
    else if (word_lines_word(lines, &word))
        diagnose_error(diagnostics, word.place, "%s takes one whole number", key->name);
}

bool nyu_config_parse(const char *path, const char *text, Settings *settings,
                      Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    uint32_t set_on[COUNT_OF(keys)] = {0};
    WordLines lines = word_lines_of(path, text, " \t=:\"'");
    while (next_line(&lines, diagnostics)) {
        Word name;
        const struct Key *key = word_lines_word(&lines, &name) ? find_key(name, diagnostics) : NULL;
        if (!key)
            continue;
        if (set_on[key - keys])
            diagnose_warning(diagnostics, name.place, "this replaces the %s on line %u", key->name,
                             set_on[key - keys]);
        set_on[key - keys] = name.place.line;
        read_value(&lines, key, settings, diagnostics);
    }
    word_lines_free(&lines);
    return diagnostics->errors == errors;
}

static int32_t read_word(WordLines *lines, Word word, Diagnostics *diagnostics) {
    int64_t value = 0;
    if (!text_to_integer(word.text, &value) && !read_whole_real(word.text, &value))
        diagnose_error(diagnostics, word.place, "expected a whole number, and found '%.40s'",
                       word.text);
    else if (value < INT32_MIN || value > UINT32_MAX)
        diagnose_error(diagnostics, word.place, "%.40s does not fit in a word of 32 bits",
                       word.text);
    else if (value > INT32_MAX && !strpbrk(word.text, "xX"))
        diagnose_error(diagnostics, word.place,
                       "%.40s does not fit in a signed word; write the bits in hexadecimal",
                       word.text);
    else if (word_lines_word(lines, &word))
        diagnose_error(diagnostics, word.place, "a line holds only one word");
    return (int32_t)(uint32_t)value;
}

// Most lines hold a word in plain digits and nothing else, and need no splitting or folding. Reads
// at most `room` such lines, and returns how many.
static size_t read_plain_lines(WordLines *lines, int32_t *words, size_t room) {
    size_t count = 0;
    for (; count < room && lines->place.line < LIMIT_EXPANDED_LINES; count++) {
        bool is_negative = *lines->rest == '-';
        const char *digits = lines->rest + is_negative;
        const char *end = digits;
        int64_t value = 0;
        for (; *end >= '0' && *end <= '9' && value <= UINT32_MAX; end++)
            value = value * 10 + (*end - '0');
        value = is_negative ? -value : value;
        if (end == digits || *end != '\n' || value < INT32_MIN || value > INT32_MAX)
            break;
        words[count] = (int32_t)(uint32_t)value;
        lines->rest = end + 1;
        lines->place.line++;
    }
    return count;
}

bool nyu_memory_parse(const char *path, const char *text, const WordMemory *memory, int32_t *words,
                      size_t *count, Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    uint32_t first_blank = 0;
    bool warned = false;
    WordLines lines = word_lines_of(path, text, " \t,\"");
    *count = 0;
    while (next_line(&lines, diagnostics)) {
        Word word;
        if (!word_lines_word(&lines, &word)) {
            // Skipping a #DIV/0! as a comment would move every later word.
            if (table_is_error_value(lines.place.text + lines.end))
                diagnose_error(diagnostics, lines.place,
                               "this is a spreadsheet's error, not a word");
            else if (!first_blank && (*count || !lines.place.text[lines.end]))
                first_blank = lines.place.line;
            continue;
        }
        if (*count == memory->words) {
            diagnose_error(diagnostics, word.place, "%s holds only %u words", memory->name,
                           memory->words);
            break;
        }
        if (first_blank && !warned)
            diagnose_warning(
                diagnostics, (Place){.file = path, .line = first_blank},
                "blank and comment lines are skipped, so the next word has address %zu", *count);
        warned = first_blank;
        words[(*count)++] = read_word(&lines, word, diagnostics);
        *count += read_plain_lines(&lines, words + *count, memory->words - *count);
    }
    if (!*count && diagnostics->errors == errors)
        diagnose_warning(diagnostics, (Place){.file = path},
                         "the file has no words, so %s is all zero", memory->name);
    word_lines_free(&lines);
    return diagnostics->errors == errors;
}
