#include "emu/grade/export/export.h"

#include "isa/support/text.h"

#include <strings.h>

static const Exporter exporters[] = {
    {"gradescope", true, write_gradescope},
    {"junit", false, write_junit},
    {"autolab", true, write_autolab},
    {"prairielearn", true, write_prairielearn},
};

const Exporter *exporter_named(const char *name, Buffer *problem) {
    for (size_t i = 0; i < COUNT_OF(exporters); i++)
        if (strcasecmp(exporters[i].name, name) == 0)
            return &exporters[i];
    buffer_printf(problem, "unknown format '%s'; the formats are", name);
    for (size_t i = 0; i < COUNT_OF(exporters); i++)
        buffer_printf(problem, "%s %s", i ? "," : "", exporters[i].name);
    return NULL;
}

const char *message_for_retry(const Item *item, const Mark *mark) {
    return item->is_question && mark->verdict == VERDICT_WRONG ? "That is not the answer."
                                                               : mark->message;
}

json_t *visible_value(const char *text) {
    Buffer visible = {0};
    text_add_visible(&visible, text, strlen(text));
    json_t *value = text_value(buffer_text(&visible));
    buffer_free(&visible);
    return value;
}
