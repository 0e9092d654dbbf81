// Advice on errors, stray stores and slow runs.
#include "emu/grade/judge/advice.h"

#include <inttypes.h>

enum { MOST_ERRORS_SHOWN = 5, LONGEST_QUOTATION = 300 };

static const char *shortened(const char *text, Report *out) {
    size_t length = strnlen(text, LONGEST_QUOTATION);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    return formatted(out, "%.*s%s", (int)length, text, text[length] ? "…" : "");
}

const char *cite_instruction(const Image *image, uint32_t instruction, bool secret, Report *out) {
    Place place = image_place(image, instruction);
    if (secret)
        return formatted(out, "%s:%u", place.file, place.line);
    Buffer statement = {0};
    describe_instruction(image, instruction, &statement);
    return formatted(out, "%s:%u `%s`", place.file, place.line,
                     shortened(report_keep(out, &statement), out));
}

static void quote_error(const Diagnostic *error, Report *out) {
    buffer_add(&out->text, shortened(error->message, out));
    if (error->excerpt)
        buffer_printf(&out->text, "\n    %s\n    %*s^", error->excerpt, (int)error->caret_at, "");
    if (error->note)
        buffer_printf(&out->text, "\n  %s", shortened(error->note, out));
    // Flags and settings are not the student's to change.
    if (error->hint && !strstr(error->hint, "--") && !strstr(error->hint, "net."))
        buffer_printf(&out->text, "%s%s", phrase(out, MESSAGE_HINT), shortened(error->hint, out));
}

void advise_on_errors(const Diagnostics *diagnostics, bool secret, Message stand_in, Report *out) {
    size_t shown = 0;
    array_each (error, &diagnostics->list) {
        if (error->severity != SEVERITY_ERROR || shown++ >= MOST_ERRORS_SHOWN)
            continue;
        buffer_printf(&out->text, "%s%s", shown > 1 ? "\n" : "", error->file);
        if (error->line)
            buffer_printf(&out->text, ":%u", error->line);
        buffer_add(&out->text, ": ");
        // Even the number of errors can count something out.
        if (secret) {
            tell(out, stand_in);
            return;
        }
        quote_error(error, out);
    }
    if (shown > MOST_ERRORS_SHOWN)
        tell(out, MESSAGE_MORE_ERRORS);
}

const char *name_element(const Test *test, Spot spot, int64_t index, Report *out) {
    const char *element = formatted(out, "%s[%" PRId64 "]", spot.array->name, index);
    return test->task.nodes > 1
               ? phrase(out, MESSAGE_ELEMENT_ON_NODE, element, whole(out, spot.node))
               : element;
}

const char *quote_element(const DataArray *array, const uint8_t *bytes, size_t index, Report *out) {
    Buffer text = {0};
    element_print(&text, array->type, array_element(array, bytes, index));
    return report_keep(out, &text);
}

void advise_on_origin(const Watch *watch, uint32_t writer, const char *cause, bool secret,
                      Report *out) {
    if (writer == NO_INSTRUCTION)
        tell(out, MESSAGE_NEVER_WRITTEN);
    else
        tell(out, MESSAGE_LAST_WRITTEN, cite_instruction(watch->image, writer, secret, out));
    if (cause)
        tell(out, MESSAGE_LIKELY_CAUSE, cause);
}

void advise_on_overrun(const Watch *watch, bool secret, Report *out) {
    const DataArray *array = watch->overrun.array;
    int64_t offset = (int64_t)watch->overrun.address - array->address;
    int64_t size = array->size;
    int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
    bool past = index >= array->length;
    tell(out,
         past        ? MESSAGE_STORED_PAST
         : index < 0 ? MESSAGE_STORED_BEFORE
                     : MESSAGE_STORED_INTO,
         cite_instruction(watch->image, watch->overrun.instruction, secret, out), array->name);
    if (!secret)
        tell(out, array->length == 1 ? MESSAGE_STORED_AT_ONLY : MESSAGE_STORED_AT,
             name_element(watch->test, (Spot){array, watch->overrun.node}, index, out),
             whole(out, array->length));
    tell(out, MESSAGE_FULL_STOP);
    Description store = image_describe(watch->image, watch->overrun.instruction);
    if (store.service)
        tell_cause(out, MESSAGE_WRONG_OPERANDS);
    else if (past && store.is_vector && watch->overrun.length == watch->strip)
        tell_cause(out, MESSAGE_LAST_STRIP_FULL,
                   image_isa(watch->image)->register_name(REGISTER_VLR));
    else if (past)
        tell_cause(out, MESSAGE_ONE_PASS_TOO_MANY);
    else if (index >= 0)
        tell_cause(out, MESSAGE_WRONG_BASE);
}

static Wait longest_wait(const TimingSummary *timing) {
    Wait longest = WAIT_ISSUE + 1;
    for (Wait wait = longest; wait < WAIT_COUNT; wait++)
        longest = timing->waited[wait] > timing->waited[longest] ? wait : longest;
    return longest;
}

void advise_on_speed(const Test *test, const RunResult *result, bool secret, Report *out) {
    const TimingSummary *timing = &result->timing;
    tell(out, secret ? MESSAGE_TOO_SLOW : MESSAGE_TOO_SLOW_BY, whole(out, timing->cycles),
         whole(out, test->full.cycles));
    if (timing->bank_slip > timing->cycles / 10)
        tell_cause(out, MESSAGE_BUSY_BANKS);
    else if (!result->vector_instructions && !result->nodes[0].offloaded.layers)
        tell_cause(out, MESSAGE_ONLY_SCALARS);
    else
        tell(out, MESSAGE_LONGEST_STALLS, wait_phrase(out, longest_wait(timing)));
}
