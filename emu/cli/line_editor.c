#include "emu/cli/line_editor.h"

#include "isa/support/text.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

enum { LINES_REMEMBERED = 1000, MOST_CHOICES = 100 };

struct LineEditor {
    EditLine *editor;
    History *history;
    Invocation *call;
    Buffer line;
};

static const char *prompt(EditLine *editor) {
    (void)editor;
    return DEBUG_PROMPT;
}

static const char *word_at(const json_t *words, size_t index) {
    return json_string_value(json_array_get(words, index));
}

static size_t common_length(const json_t *words) {
    const char *first = word_at(words, 0);
    size_t length = strlen(first);
    for (size_t i = 1; word_at(words, i); i++)
        while (strncmp(first, word_at(words, i), length) != 0 || !text_is_utf8(first, length))
            length--;
    return length;
}

static void list_choices(const json_t *words) {
    FREED_BY(buffer_free) Buffer text = {0};
    for (size_t i = 0; word_at(words, i) && i < MOST_CHOICES; i++) {
        text_add_visible(&text, word_at(words, i), strlen(word_at(words, i)));
        buffer_add(&text, "  ");
    }
    printf("\n%s%s\n", buffer_text(&text), word_at(words, MOST_CHOICES) ? "..." : "");
}

static unsigned char complete_word(EditLine *editor, int key) {
    (void)key;
    LineEditor *reader = NULL;
    el_get(editor, EL_CLIENTDATA, &reader);
    const LineInfo *info = el_line(editor);
    Buffer *line = &reader->line;
    buffer_truncate(line, 0);
    buffer_append(line, info->buffer, (size_t)(info->cursor - info->buffer));
    const json_t *data =
        service_advance(reader->call, (Turn){.unfinished = buffer_text(line)}).data;
    const json_t *words = json_object_get(data, "completions");
    size_t typed = (size_t)json_integer_value(json_object_get(data, "typed"));
    if (!json_array_size(words))
        return CC_REFRESH_BEEP;
    size_t length = common_length(words);
    if (json_array_size(words) > 1 && length <= typed) {
        list_choices(words);
        return CC_REDISPLAY;
    }
    // The typed part is replaced, since its letter case may differ. The editor counts characters.
    int32_t character = 0;
    for (size_t at = line->length - typed; at < line->length; el_deletestr(editor, 1))
        at += text_next(line->data + at, line->length - at, &character);
    buffer_truncate(line, 0);
    buffer_append(line, word_at(words, 0), length);
    buffer_add(line, json_array_size(words) == 1 ? " " : "");
    el_insertstr(editor, line->data);
    return CC_REFRESH;
}

LineEditor *line_editor_open(Invocation *call) {
    LineEditor *reader = allocate(1, sizeof *reader);
    reader->call = call;
    setlocale(LC_CTYPE, "");
    reader->history = history_init();
    EditLine *editor = reader->editor =
        reader->history ? el_init("chime", stdin, stdout, stderr) : NULL;
    if (!editor) {
        line_editor_close(reader);
        return NULL;
    }
    HistEvent event;
    history(reader->history, &event, H_SETSIZE, LINES_REMEMBERED);
    history(reader->history, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, reader);
    el_set(editor, EL_PROMPT, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, reader->history);
    el_set(editor, EL_ADDFN, "complete", "Complete the word", complete_word);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(editor, NULL);
    return reader;
}

// Ctrl-C drops what has been typed.
const char *line_editor_next(LineEditor *reader) {
    int count = 0;
    const char *typed = NULL;
    while (!(typed = el_gets(reader->editor, &count))) {
        bool was_interrupted = count < 0 && errno == EINTR;
        putchar('\n');
        if (!was_interrupted)
            return NULL;
    }
    buffer_truncate(&reader->line, 0);
    buffer_append(&reader->line, typed, strcspn(typed, "\n"));
    HistEvent event;
    if (reader->line.length)
        history(reader->history, &event, H_ENTER, reader->line.data);
    return buffer_text(&reader->line);
}

void line_editor_close(LineEditor *reader) {
    if (reader->editor)
        el_end(reader->editor);
    if (reader->history)
        history_end(reader->history);
    buffer_free(&reader->line);
    free(reader);
}
