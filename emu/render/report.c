#include "emu/render/report.h"

#include "isa/image.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_FILLERS = 10 };

const char *report_keep(Report *report, Buffer *text) {
    return arena_take(&report->arena, text);
}

const char *phrase_from(Report *report, Message message, ...) {
    static const char *const texts[][LANGUAGE_COUNT] = {
#define MESSAGE(name, english, chinese) {english, chinese},
#include "emu/render/wording.def"
#undef MESSAGE
    };
    const char *fillers[MOST_FILLERS] = {NULL};
    va_list arguments;
    va_start(arguments, message);
    for (size_t i = 0; i < MOST_FILLERS && (fillers[i] = va_arg(arguments, const char *));)
        i++;
    va_end(arguments);

    Buffer filled = {0};
    for (const char *at = texts[message][report->language]; *at; at++) {
        bool is_gap = at[0] == '{' && isdigit((unsigned char)at[1]) && fillers[at[1] - '0'];
        if (is_gap)
            buffer_add(&filled, fillers[at[1] - '0']);
        else
            buffer_add_char(&filled, *at);
        at += is_gap ? 2 : 0;
    }
    return report_keep(report, &filled);
}

const char *formatted(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(&report->arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *wait_phrase(Report *report, Wait wait) {
    static const Message messages[] = {
#define X(name, key) MESSAGE_WAIT_##name,
        WAIT_REASONS(X)
#undef X
    };
    return phrase(report, messages[wait]);
}

const char *unit_label(Report *report, unsigned unit) {
    return report->language == LANGUAGE_ENGLISH
               ? unit_name(unit)
               : phrase(report, (Message)(MESSAGE_UNIT_LOAD + unit));
}

const char *count_phrase(Report *report, int64_t count, Message one, Message several) {
    return phrase(report, count == 1 ? one : several, whole(report, count));
}

const char *whole(Report *report, int64_t number) {
    return formatted(report, "%" PRId64, number);
}

const char *rounded(Report *report, double number) {
    if (fabs(number) < 1)
        return formatted(report, "%.3g", number);
    return formatted(report, "%.15g", round(number * 100) / 100);
}

const char *as_percent(Report *report, double share) {
    return formatted(report, "%.1f%%", 100 * share);
}

void report_line(Report *report, const char *line) {
    text_add_visible(&report->text, line, strlen(line));
    buffer_add_char(&report->text, '\n');
}

const char *machine_facts(Report *report, const Subject *subject) {
    const Settings *settings = subject->settings;
    bool in_bits = subject->image && isa_packs_elements(image_isa(subject->image));
    int64_t unit = in_bits ? LANE_BITS : 1;
    return phrase(report, in_bits ? MESSAGE_MACHINE_FACTS_IN_BITS : MESSAGE_MACHINE_FACTS,
                  whole(report, settings->mvl * unit), whole(report, settings->lanes * unit),
                  rounded(report, settings->clock_mhz));
}

void report_title(Report *report, const Subject *subject) {
    report_line(report, formatted(report, "%s (%s)",
                                  phrase(report, MESSAGE_TITLE, subject->program, subject->machine),
                                  machine_facts(report, subject)));
}

void report_clear(Report *report) {
    buffer_truncate(&report->text, 0);
    array_each (table, &report->tables)
        free(table->cells);
    array_free(&report->tables);
}

void report_free(Report *report) {
    report_clear(report);
    buffer_free(&report->text);
    arena_free(&report->arena);
}
