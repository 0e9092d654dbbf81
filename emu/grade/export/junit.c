// JUnit XML: a suite for each submission.
#include "emu/grade/export/export.h"

#include "isa/support/text.h"

// XML cannot hold control characters at all, so they appear as escapes.
static void add_text(Buffer *out, const char *text, size_t size, bool in_attribute) {
    FREED_BY(buffer_free) Buffer visible = {0};
    text_add_visible(&visible, text, size);
    for (size_t at = 0, length = 0; at < visible.length; at += length) {
        int32_t character = 0;
        length = text_next(visible.data + at, visible.length - at, &character);
        if (character == 0xfffe || character == 0xffff)
            buffer_add(out, "\ufffd");
        else if (character == '&' || character == '<' || character == '>' || character == '"' ||
                 (in_attribute && character < ' '))
            buffer_printf(out, "&#%d;", character);
        else
            buffer_append(out, visible.data + at, length);
    }
}

static void add_attribute(Buffer *out, const char *name, const char *value, size_t size) {
    buffer_printf(out, " %s=\"", name);
    add_text(out, value, size, true);
    buffer_add_char(out, '"');
}

static size_t count_failures(const Results *results, const Graded *graded) {
    size_t failures = 0;
    for (size_t i = 0; i < results->items.count; i++)
        failures += graded->marks[i].verdict != VERDICT_PASSED;
    return failures;
}

static void write_case(const Item *item, const Mark *mark, const char *id, Buffer *out) {
    buffer_add(out, "    <testcase");
    add_attribute(out, "name", item->name, strlen(item->name));
    add_attribute(out, "classname", id, strlen(id));
    if (mark->verdict == VERDICT_PASSED) {
        buffer_add(out, "/>\n");
        return;
    }
    buffer_printf(out, ">\n      <failure type=\"%s\"", verdict_names[mark->verdict]);
    add_attribute(out, "message", mark->message, strcspn(mark->message, "\n"));
    buffer_add_char(out, '>');
    add_text(out, mark->message, strlen(mark->message), false);
    buffer_add(out, "</failure>\n    </testcase>\n");
}

void write_junit(const Export *export, Report *report) {
    const Results *results = &export->visible;
    Buffer *out = &report->text;
    size_t failures = 0;
    array_each (graded, &results->submissions)
        failures += count_failures(results, graded);
    buffer_add(out, XML_OPENING "version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_attribute(out, "name", results->assignment, strlen(results->assignment));
    buffer_printf(out, " tests=\"%zu\" failures=\"%zu\">\n",
                  results->items.count * results->submissions.count, failures);
    if (export->note)
        buffer_printf(out, "  <!-- %s -->\n", export->note);
    array_each (graded, &results->submissions) {
        buffer_add(out, "  <testsuite");
        add_attribute(out, "name", graded->student.id, strlen(graded->student.id));
        buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", results->items.count,
                      count_failures(results, graded));
        for (size_t i = 0; i < results->items.count; i++)
            write_case(&results->items.items[i], &graded->marks[i], graded->student.id, out);
        buffer_add(out, "  </testsuite>\n");
    }
    buffer_add(out, "</testsuites>\n");
}
