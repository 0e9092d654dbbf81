// Knows an earlier output by its first line or its name.
#include "emu/service/output_files.h"

#include "emu/grade/export/export.h"
#include "emu/render/svg/canvas.h"
#include "emu/render/trace_file.h"
#include "emu/web/document.h"
#include "isa/image_file.h"

#include <fnmatch.h>

// No comment starts so, and every report does, with the assignment's name.
#define ANY_TITLE "[![:punct:][:space:]]*"

static const struct {
    const char *name;
    const char *extensions;        // that no source or data file has
    const char *forced_extensions; // that data may have too
    const char *first_lines[6];    // shell patterns
} kinds[] = {
    [OUTPUT_PAGE] = {"a page", ".html .htm", "", {PAGE_OPENING}},
    [OUTPUT_PICTURE] = {"a picture", ".svg", "", {PICTURE_OPENING "*"}},
    [OUTPUT_TRACE] = {"a trace", ".json .trace", "", {TRACE_OPENING "*"}},
    [OUTPUT_IMAGE] = {"an image", ".img .bin .out .o", ""},
    [OUTPUT_RESULTS] = {"a file of results",
                        ".json .xml .log .out",
                        ".csv .tsv",
                        {"{\"*", (XML_OPENING "*"), (CLASS_HEADING(ANY_TITLE, "*", "*", "*")),
                         (SCORES_OPENING "*"), "*,cycles,flops,mflops,*"}},
    [OUTPUT_GRADEBOOK] = {"a gradebook", "", ".csv .tsv"},
    [OUTPUT_ZIP] = {"a zip", "", ".zip"},
    [OUTPUT_FEEDBACK] = {"feedback", "", ""},
    [OUTPUT_ASSEMBLY] = {"assembly", "", "", {"[;#] S1: *"}},
    [OUTPUT_MEMBER] = {"a file", "", "", {"*"}},
};

const char *first_line(Invocation *call, const char *path) {
    char line[1024] = "";
    if (host_inspect(&call->host, path).kind == FILE_REGULAR)
        host_read_at(&call->host, path, 0, line, sizeof line - 1);
    return arena_copy(&call->report.arena, line, strcspn(line, "\r\n"));
}

// The first operand is the assignment, whose folder may well hold the results.
static bool is_among_submissions(Invocation *call, const char *path) {
    Arena *arena = &call->report.arena;
    for (size_t i = 1; i < call->operands.count; i++)
        if (lies_inside(host_resolve(&call->host, path, arena),
                        host_resolve(&call->host, call->operands.items[i], arena)))
            return true;
    return false;
}

static bool opens_kind(OutputKind kind, const char *line) {
    for (const char *const *pattern = kinds[kind].first_lines; *pattern; pattern++)
        if (fnmatch(*pattern, line, 0) == 0)
            return true;
    if (kind == OUTPUT_IMAGE)
        return is_image_file(line, strlen(line));
    return ((kind == OUTPUT_RESULTS || kind == OUTPUT_FEEDBACK) &&
            is_feedback_heading(line, ANY_TITLE, true)) ||
           (kind == OUTPUT_RESULTS && is_feedback_heading(line, ANY_TITLE, false));
}

static bool has_name_of_input(OutputKind kind, const char *path) {
    return kind != OUTPUT_MEMBER && kind != OUTPUT_ASSEMBLY &&
           has_extension(path, SOURCE_EXTENSIONS " .inc .yaml");
}

// Results and assembly have too many forms for patterns. A list of numbers may begin with a line
// that is only a brace, as JSON does, so there the first key must agree too.
bool is_rerun(Invocation *call, OutputKind kind, const char *path, const Buffer *bytes) {
    if ((kind != OUTPUT_RESULTS && kind != OUTPUT_ASSEMBLY) || has_name_of_input(kind, path))
        return false;
    const char *text = buffer_text(bytes);
    size_t length = strcspn(text, "\n");
    const char *old = first_line(call, path);
    if (!length || strlen(old) != length || memcmp(old, text, length) != 0)
        return false;
    char start[64];
    size_t size = strcspn(text, ":");
    return *text != '{' ||
           (size <= sizeof start && host_read_at(&call->host, path, 0, start, size) == size &&
            memcmp(start, text, size) == 0);
}

static bool is_of_kind(Invocation *call, OutputKind kind, const char *path) {
    if (has_name_of_input(kind, path))
        return false;
    if (opens_kind(kind, first_line(call, path)))
        return true;
    if (kind == OUTPUT_GRADEBOOK && is_same_file(call, path, option_value(call, OPTION_GRADEBOOK)))
        return true;
    bool is_forced =
        option_value(call, OPTION_FORCE) && has_extension(path, kinds[kind].forced_extensions);
    // A table among the submissions is never one of them.
    return (is_forced || has_extension(path, kinds[kind].extensions)) &&
           (has_extension(path, ".csv .tsv") || !is_among_submissions(call, path));
}

ExitStatus check_output_kind(Invocation *call, OutputKind kind, const char *path) {
    if (is_of_kind(call, kind, path))
        return EXIT_DONE;
    usage_error(call, "%s is not %s that chime wrote, so it is not overwritten", path,
                kinds[kind].name);
    diagnose_hint(&call->diagnostics,
                  "was the output's name left out? Give another, or remove that file first");
    return EXIT_USAGE;
}
