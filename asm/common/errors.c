// Errors, warnings and limits, placed at a line of the source.
#include "asm/common/assembler.h"

#include "isa/support/decode.h"
#include "isa/support/limits.h"

static Place place_of(const Assembler *as, const Line *line, Span span) {
    const char **files = as->image.files.items;
    if (!line)
        return (Place){.file = files[0]};
    if (!line->number)
        return (Place){.file = "-D",
                       .blame = BLAME_DEFINE,
                       .text = line->text,
                       .begin = span.begin,
                       .end = span.end};
    return (Place){files[line->file], line->number, line->text, span.begin, span.end, line->order};
}

void report_at(void *owner, Severity severity, const Line *line, Span span, const char *format,
               va_list arguments) {
    Assembler *as = owner;
    if (as->quiet)
        return;
    const char **files = as->image.files.items;
    diagnose(&as->diagnostics, severity, place_of(as, line, span), format, arguments);
    if (line && line->caller)
        diagnose_note(&as->diagnostics, "in the macro called at %s:%u", files[line->caller->file],
                      line->caller->number);
}

bool error_at(Assembler *as, const Line *line, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(as, SEVERITY_ERROR, line, span, format, arguments);
    va_end(arguments);
    return false;
}

void warn_at(Assembler *as, const Line *line, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(as, SEVERITY_WARNING, line, span, format, arguments);
    va_end(arguments);
}

void advise(void *as, const char *advice) {
    hint(as, "%s", advice);
}

bool hint(Assembler *as, const char *format, ...) {
    if (as->quiet || !as->diagnostics.last_was_kept)
        return false;
    va_list arguments;
    va_start(arguments, format);
    diagnose_hint(&as->diagnostics, "%s", arena_vprintf(&as->arena, format, arguments));
    va_end(arguments);
    return false;
}

void stop_at_stray_byte(Assembler *as, const Line *line, uint32_t at) {
    if (as->quiet || as->stopped)
        return;
    diagnose_stray_bytes(&as->diagnostics, place_of(as, line, (Span){at, at + 1}));
    as->stopped = true;
}

uint32_t expansion_limit(const Assembler *as, uint32_t limit) {
    return as->options->sandbox ? limit / LIMIT_GRADED_DIVISOR : limit;
}

bool stop_at_limit(Assembler *as, const Line *line, const char *what, long long limit) {
    if (!as->stopped) {
        uint32_t indent = line ? (uint32_t)strspn(line->text, " \t") : 0;
        error_at(as, line, (Span){indent, indent}, "%s: the limit is %lld", what, limit);
    }
    as->stopped = true;
    return false;
}

bool is_within_limit(Assembler *as, const Line *line, uint64_t count, uint32_t limit,
                     const char *what) {
    return count <= expansion_limit(as, limit) ||
           stop_at_limit(as, line, what, expansion_limit(as, limit));
}

const char *span_text(Assembler *as, const Line *line, Span span) {
    return arena_copy(&as->arena, line->text + span.begin, span.end - span.begin);
}
