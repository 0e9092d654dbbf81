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

// The leaderboard counts the speed tests that are left, or every test if none is.
static void keep_visible_items(const Results *results, Results *visible, Arena *arena) {
    bool has_ranked = false;
    array_each (item, &results->items)
        if (!item->hidden) {
            arena_push(arena, &visible->items, *item);
            has_ranked |= item->ranked;
        }
    array_each (item, &visible->items)
        item->ranked |= !has_ranked && !item->is_question;
}

static Results without_hidden(const Results *results, Arena *arena) {
    Results visible = {results->assignment, .late = results->late};
    keep_visible_items(results, &visible, arena);
    array_each (graded, &results->submissions) {
        arena_push(arena, &visible.submissions, *graded);
        Mark *marks = arena_allocate(arena, visible.items.count * sizeof(Mark));
        array_last(&visible.submissions)->marks = marks;
        for (size_t item = 0; item < results->items.count; item++)
            if (!results->items.items[item].hidden)
                *marks++ = graded->marks[item];
    }
    return visible;
}

void export_results(const Exporter *exporter, const Results *results, bool published,
                    Report *report) {
    Results all = *results;
    all.items.items =
        arena_duplicate(&report->arena, all.items.items, all.items.count * sizeof(Item));
    array_each (item, &all.items)
        item->hidden &= !published;
    Export export = {all, without_hidden(&all, &report->arena)};
    if (export.visible.items.count < all.items.count)
        export.note = phrase(report, MESSAGE_WITHHELD,
                             rounded(report, full_score(&all) - full_score(&export.visible)));
    exporter->write(&export, report);
}

const char *message_for_retry(const Item *item, const Mark *mark, Report *report) {
    return item->is_question && mark->verdict == VERDICT_WRONG
               ? phrase(report, MESSAGE_NOT_THE_ANSWER)
               : mark->message;
}

json_t *visible_value(const char *text) {
    FREED_BY(buffer_free) Buffer visible = {0};
    text_add_visible(&visible, text, strlen(text));
    return text_value(buffer_text(&visible));
}
