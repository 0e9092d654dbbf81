#include "emu/grade/questions/sheet.h"

#include "emu/grade/assignment/key.h"
#include "isa/support/text.h"

#include <inttypes.h>

static const char owner_lead[] = ": questions for ";

static const char *const wordings[ASK_COUNT] = {
    [ASK_CYCLES] = "How many cycles does this listing take?",
    [ASK_CONVOYS] = "How many convoys does one strip of this listing form?",
    [ASK_CHIMES] = "How many chimes does one strip of this listing take?",
    [ASK_T_START] = "What is Tstart, the start-up time of one strip, for this listing?",
    [ASK_N_HALF] = "What is n½, the shortest vector that reaches half of R∞, for this listing?",
};

// Whatever a count usually depends on, and whatever is not as on the default machine.
static bool is_worth_stating(const Setting *setting, const Settings *settings) {
    Settings plain = settings_default();
    bool worth = setting->is_in_bits ? settings->stated[setting - setting_table]
                                     : setting_differs(setting, settings, &plain);
    worth |= text_is_one_of(setting->key, "mvl|lanes|chaining|overlap|tloop|units.mem");
    for (UnitClass unit = 0; unit <= CLASS_DIV; unit++)
        worth |= starts_with(setting->key, "latency.") &&
                 strcmp(setting->key + strlen("latency."), class_name(unit)) == 0;
    return worth;
}

static void write_given(const Question *question, const Variant *variant, Buffer *out) {
    enum { MEANING_COLUMN = 28 };
    if (variant->length != OWN_LENGTH && question->ask == ASK_CYCLES)
        buffer_printf(out, "    n = %" PRId64 "\n", variant->length);
    array_each (define, &question->task.defines)
        buffer_printf(out, "    %s = %s\n", define->name, define->value);
    for (const Setting *setting = setting_table; setting < setting_table + setting_count;
         setting++) {
        bool varies = false;
        array_each (sweep, &question->varied)
            varies |= sweep->axes.items[0].setting == setting;
        if (!varies && !is_worth_stating(setting, &variant->settings))
            continue;
        size_t start = out->length;
        buffer_printf(out, "    %s = ", setting->key);
        setting_print(setting, &variant->settings, out);
        size_t width = out->length - start;
        buffer_repeat(out, ' ', width < MEANING_COLUMN ? MEANING_COLUMN - width : 1);
        buffer_printf(out, "%s\n", setting->meaning);
    }
}

void write_sheet(const Assignment *assignment, const char *id, Buffer *out) {
    FREED_BY(buffer_free) Buffer text = {0};
    buffer_printf(&text,
                  "%s%s%s\nWrite each number after its colon, and hand this in as "
                  "answers.txt.\n",
                  assignment->name, owner_lead, id);
    size_t number = 0;
    array_each (question, &assignment->questions) {
        Variant variant = question_variant(assignment, question, id);
        double points = question->task.points;
        buffer_printf(&text, "\nQuestion %zu, %s (%g point%s)\n%s\n\n", ++number,
                      question->task.name, points, points == 1 ? "" : "s", wordings[question->ask]);
        for (TextLine line = {0}; text_next_line(question->listing.text, &line);)
            buffer_printf(&text, "%s%.*s\n", line.length ? "    " : "", line.length, line.text);
        buffer_add_char(&text, '\n');
        write_given(question, &variant, &text);
        buffer_printf(&text, "\nAnswer %zu:\n", number);
    }
    text_add_visible(out, text.data, text.length);
}

// The heading may have been pasted into a comment. A sheet of another assignment does not count.
static bool note_owners(const char *text, const char *heading, Buffer *id) {
    for (const char *at = text; (at = strstr(at, heading));) {
        at += strlen(heading);
        size_t length = strcspn(at, "\n");
        while (length && strchr(" \t", at[length - 1]))
            length--;
        if (!id->length)
            buffer_append(id, at, length);
        else if (length != id->length || memcmp(at, id->data, length) != 0)
            return false;
    }
    return true;
}

bool sheet_owner(const Assignment *assignment, const Bundle *bundle, Buffer *id) {
    FREED_BY(buffer_free) Buffer heading = {0};
    text_add_visible(&heading, assignment->name, strlen(assignment->name));
    buffer_add(&heading, owner_lead);
    array_each (file, &bundle->files)
        if (!note_owners(buffer_text(&file->text), heading.data, id))
            return false;
    return true;
}

// Each colon is followed by an empty line, or by nothing.
bool sheet_is_blank(const char *text) {
    const char *lead = strstr(text, owner_lead);
    const char *at = strstr(text, "\nAnswer ");
    if (!lead || lead > text + strcspn(text, "\n") || !at)
        return false;
    for (; at; at = strstr(at, "\nAnswer ")) {
        at += strlen("\nAnswer ");
        at += digits_at(at);
        if (strcmp(at, ":\n") != 0 && !starts_with(at, ":\n\nQuestion "))
            return false;
    }
    return true;
}
