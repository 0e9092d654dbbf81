#include "tests/fuzz/fuzz.h"

#include "isa/support/text.h"

#include <stdio.h>

static FuzzTarget *targets;

void register_target(FuzzTarget *target) {
    target->next = targets;
    targets = target;
}

const FuzzTarget *target_named(const char *name) {
    for (const FuzzTarget *target = targets; target; target = target->next)
        if (strcmp(target->name, name) == 0)
            return target;
    fprintf(stderr, "there is no fuzz target '%s'\n", name);
    exit(2);
}

void fail(const char *promise, const char *detail) {
    fprintf(stderr, "broken promise: %s\n%s\n", promise, detail);
    abort();
}

void expect_printable(const Buffer *text) {
    Buffer visible = {0};
    text_add_visible(&visible, buffer_text(text), text->length);
    if (visible.length != text->length || strcmp(buffer_text(&visible), buffer_text(text)) != 0)
        fail("what is printed is valid UTF-8 without control characters", buffer_text(&visible));
    buffer_free(&visible);
}

void expect_explained(bool accepted, Diagnostics *diagnostics) {
    Buffer messages = {0};
    diagnostics_render(diagnostics, false, &messages);
    if (accepted != !diagnostics->errors)
        fail("there is an error exactly when the input is refused", buffer_text(&messages));
    expect_printable(&messages);
    buffer_free(&messages);
    diagnostics_free(diagnostics);
}
