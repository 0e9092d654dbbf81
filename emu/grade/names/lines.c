#include "emu/grade/names/lines.h"

#include "isa/support/text.h"

#include <strings.h>

bool next_line(const char *text, Line *line) {
    line->text = line->text ? line->text + line->length + (line->text[line->length] != '\0') : text;
    line->length = (int)strcspn(line->text, "\n");
    return *line->text;
}

const char *included_name(Arena *arena, Line line) {
    static const char directive[] = ".include";
    if (line.length <= (int)strlen(directive))
        return NULL;
    FREED_BY(buffer_free) Buffer folded = {0};
    text_fold(&folded, line.text, (size_t)line.length);
    const char *quote = folded.data + strcspn(folded.data, ";#/\"");
    for (const char *at = folded.data; *quote == '"' && at < quote; at++)
        if (*at == '.' && strncasecmp(at, directive, strlen(directive)) == 0)
            return arena_copy(arena, quote + 1, strcspn(quote + 1, "\""));
    return NULL;
}
