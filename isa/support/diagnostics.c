#include "isa/support/diagnostics.h"

#include "isa/support/limits.h"
#include "isa/support/text.h"

#include <inttypes.h>
#include <string.h>

enum { CONTEXT_BYTES = 100, LONGEST_MESSAGE = 400, TAB_STOP = 8 };
// Past this, which takes many errors on very long lines, diagnostics name only the line.
enum { MOST_QUOTED_BYTES = 256 << 20 };

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t character_start(const char *text, size_t at) {
    while (at && continues_character(text[at]))
        at--;
    return at;
}

// Tabs become spaces so that the caret lands in the same column on every terminal.
static uint32_t add_to_excerpt(Buffer *excerpt, const char *text, size_t begin, size_t end) {
    while (begin < end) {
        const char *tab = memchr(text + begin, '\t', end - begin);
        size_t stop = tab ? (size_t)(tab - text) : end;
        text_add_visible(excerpt, text + begin, stop - begin);
        if (tab)
            buffer_repeat(excerpt, ' ',
                          TAB_STOP - text_width(buffer_text(excerpt), excerpt->length) % TAB_STOP);
        begin = stop + 1;
    }
    return (uint32_t)text_width(buffer_text(excerpt), excerpt->length);
}

static void quote_line(Diagnostics *diagnostics, Diagnostic *diagnostic, Place place) {
    size_t length = strcspn(place.text, "\n");
    diagnostics->bytes_quoted += length;
    size_t begin = place.begin < length ? place.begin : length;
    size_t first = begin > CONTEXT_BYTES ? character_start(place.text, begin - CONTEXT_BYTES) : 0;
    size_t last = length - begin > CONTEXT_BYTES
                      ? character_start(place.text, begin + CONTEXT_BYTES)
                      : length;
    size_t end = place.end < begin ? begin : place.end < last ? place.end : last;

    uint32_t column = 1;
    for (size_t i = 0; i < begin; i++)
        column += !continues_character(place.text[i]);
    diagnostic->column = column;
    Buffer excerpt = {0};
    buffer_add(&excerpt, first ? "..." : "");
    diagnostic->caret_at = add_to_excerpt(&excerpt, place.text, first, begin);
    diagnostic->caret_width =
        add_to_excerpt(&excerpt, place.text, begin, end) - diagnostic->caret_at;
    add_to_excerpt(&excerpt, place.text, end, last);
    buffer_add(&excerpt, last < length ? "..." : "");
    diagnostic->excerpt = arena_take(&diagnostics->arena, &excerpt);
}

PRINTF_LIKE(2, 0)
static const char *format_briefly(Diagnostics *diagnostics, const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    if (text.length > LONGEST_MESSAGE) {
        buffer_truncate(&text, character_start(text.data, LONGEST_MESSAGE));
        buffer_add(&text, "...");
    }
    return arena_take(&diagnostics->arena, &text);
}

static bool already_reported(const Diagnostics *diagnostics, const Diagnostic *diagnostic) {
    array_each (other, &diagnostics->list)
        if (other->line == diagnostic->line && other->column == diagnostic->column &&
            strcmp(other->message, diagnostic->message) == 0 &&
            strcmp(other->file, diagnostic->file) == 0)
            return true;
    return false;
}

// The first error is kept even after a flood of warnings.
static bool has_room(Diagnostics *diagnostics, Severity severity) {
    bool first_error = severity == SEVERITY_ERROR && diagnostics->errors++ == 0;
    diagnostics->last_was_kept = first_error || diagnostics->list.count < LIMIT_DIAGNOSTICS;
    diagnostics->omitted += !diagnostics->last_was_kept;
    return diagnostics->last_was_kept;
}

static void keep(Diagnostics *diagnostics, Diagnostic diagnostic) {
    diagnostic.arrival = (uint32_t)diagnostics->list.count;
    diagnostics->last_was_kept = !already_reported(diagnostics, &diagnostic);
    if (diagnostics->last_was_kept)
        array_push(&diagnostics->list, diagnostic);
}

void diagnose(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
              va_list arguments) {
    if (!has_room(diagnostics, severity))
        return;
    Diagnostic diagnostic = {.severity = severity,
                             .file = arena_string(&diagnostics->arena, place.file),
                             .line = place.line,
                             .message = format_briefly(diagnostics, format, arguments),
                             .order = place.order,
                             .blame = place.blame};
    if (place.function)
        diagnostic.message =
            arena_printf(&diagnostics->arena, "in %s+0x%" PRIx32 " (0x%" PRIx64 "): %s",
                         place.function, place.offset, place.address, diagnostic.message);
    else if (place.address)
        diagnostic.message = arena_printf(&diagnostics->arena, "at 0x%" PRIx64 ": %s",
                                          place.address, diagnostic.message);
    if (place.text && diagnostics->bytes_quoted < MOST_QUOTED_BYTES)
        quote_line(diagnostics, &diagnostic, place);
    keep(diagnostics, diagnostic);
}

bool diagnose_error(Diagnostics *diagnostics, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    return false;
}

void diagnose_warning(Diagnostics *diagnostics, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(diagnostics, SEVERITY_WARNING, place, format, arguments);
    va_end(arguments);
}

void diagnose_hint(Diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (diagnostics->last_was_kept)
        array_last(&diagnostics->list)->hint = format_briefly(diagnostics, format, arguments);
    va_end(arguments);
}

void diagnose_note(Diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (diagnostics->last_was_kept)
        array_last(&diagnostics->list)->note = format_briefly(diagnostics, format, arguments);
    va_end(arguments);
}

void diagnose_detail(Diagnostics *diagnostics, const char *lines) {
    if (diagnostics->last_was_kept)
        array_last(&diagnostics->list)->detail = arena_string(&diagnostics->arena, lines);
}

void diagnostics_adopt(Diagnostics *diagnostics, const Diagnostics *other) {
    diagnostics->omitted += other->omitted;
    array_each (original, &other->list) {
        if (!has_room(diagnostics, original->severity))
            continue;
        Diagnostic copy = *original;
        const char **texts[] = {&copy.file, &copy.message, &copy.excerpt,
                                &copy.hint, &copy.note,    &copy.detail};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            if (*texts[i])
                *texts[i] = arena_string(&diagnostics->arena, *texts[i]);
        keep(diagnostics, copy);
    }
}

static int by_order(const void *left, const void *right) {
    const Diagnostic *a = left;
    const Diagnostic *b = right;
    return a->order != b->order ? ORDER_OF(a->order, b->order) : ORDER_OF(a->arrival, b->arrival);
}

void diagnostics_sort(Diagnostics *diagnostics) {
    array_sort(&diagnostics->list, by_order);
    diagnostics->last_was_kept = false;
}

static void render_remark(Buffer *out, const char *heading, const char *text) {
    if (!text)
        return;
    buffer_add(out, heading);
    text_add_visible(out, text, strlen(text));
    buffer_add_char(out, '\n');
}

static void render(const Diagnostic *diagnostic, bool colour, Buffer *out) {
    bool error = diagnostic->severity == SEVERITY_ERROR;
    const char *on = !colour ? "" : error ? "\033[1;31m" : "\033[1;35m";
    const char *off = colour ? "\033[0m" : "";
    text_add_visible(out, diagnostic->file, strlen(diagnostic->file));
    if (diagnostic->line)
        buffer_printf(out, ":%u", diagnostic->line);
    if (diagnostic->line && diagnostic->column)
        buffer_printf(out, ":%u", diagnostic->column);
    buffer_printf(out, ": %s%s:%s", on, error ? "error" : "warning", off);
    render_remark(out, " ", diagnostic->message);
    if (diagnostic->excerpt) {
        buffer_printf(out, "    %s\n    %*s%s^", diagnostic->excerpt, (int)diagnostic->caret_at, "",
                      on);
        buffer_repeat(out, '~', diagnostic->caret_width ? diagnostic->caret_width - 1 : 0);
        buffer_printf(out, "%s\n", off);
    }
    render_remark(out, "  hint: ", diagnostic->hint);
    render_remark(out, "  note: ", diagnostic->note);
    for (TextLine line = {0}; diagnostic->detail && text_next_line(diagnostic->detail, &line);) {
        buffer_add(out, "    ");
        text_add_visible(out, line.text, (size_t)line.length);
        buffer_add_char(out, '\n');
    }
}

void diagnostics_render(const Diagnostics *diagnostics, bool colour, Buffer *out) {
    array_each (diagnostic, &diagnostics->list)
        render(diagnostic, colour, out);
    if (diagnostics->omitted)
        buffer_printf(out, "... and %zu more\n", diagnostics->omitted);
}

void diagnostics_free(Diagnostics *diagnostics) {
    array_free(&diagnostics->list);
    arena_free(&diagnostics->arena);
    *diagnostics = (Diagnostics){0};
}
