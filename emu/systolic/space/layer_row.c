#include "emu/systolic/space/layer_row.h"

#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 40, MOST_CELLS = 1000 };

static const struct {
    const char *name;
    const char *headings; // letters only, each between blanks
} fields[FIELD_COUNT] = {
    [FIELD_NAME] = {"name", " layername layer name "},
    [FIELD_HEIGHT] = {"input height", " ifmapheight ifmaph inputheight height niy "},
    [FIELD_WIDTH] = {"input width", " ifmapwidth ifmapw inputwidth width nix "},
    [FIELD_FILTER_HEIGHT] = {"filter height", " filterheight filterh kernelheight nky "},
    [FIELD_FILTER_WIDTH] = {"filter width", " filterwidth filterw kernelwidth nkx "},
    [FIELD_CHANNELS] = {"number of channels",
                        " channels channel numchannels inchannels inputchannels nif "},
    [FIELD_FILTERS] = {"number of filters",
                       " numfilter numfilters filters outchannels outputchannels nof "},
    [FIELD_STRIDE] = {"stride", " strides stride strideh strideheight "},
    [FIELD_M] = {"size M", " m "},
    [FIELD_N] = {"size N", " n "},
    [FIELD_K] = {"size K", " k "},
    [FIELD_PADDING] = {"padding", " padding paddings pad pads "},
    [FIELD_GROUPS] = {"number of groups", " groups group numgroups "},
    [FIELD_STRIDE_ACROSS] = {"stride across", " stridew stridewidth "},
};

const char *layer_field_name(LayerField field) {
    return fields[field].name;
}

// Case, punctuation and a unit in brackets do not matter.
static LayerField heading_of(const char *text) {
    char word[LONGEST_WORD + 3] = " ";
    size_t length = 1;
    for (; *text && *text != '(' && *text != '['; text++)
        if (isalnum((unsigned char)*text))
            word[length++] = (char)tolower((unsigned char)*text);
    word[length] = ' ';
    for (LayerField field = FIELD_NAME; field < FIELD_COUNT; field++)
        if (strstr(fields[field].headings, word))
            return field;
    return FIELD_NONE;
}

// Takes 8, 8.0, 8,0 and 1,024. It refuses 1.024 and 1,000, which countries read differently.
static bool read_number(const char *text, double *number) {
    const char *digits = "0123456789";
    const char *first = text + (*text == '-' || *text == '+');
    size_t lead = strspn(first, digits);
    if (!lead)
        return false;
    bool could_group = lead <= 3 && *first != '0';
    const char *rest = first + lead;
    if (could_group &&
        (strcmp(rest, ",000") == 0 || (*rest == '.' && strspn(rest + 1, digits) == 3 && !rest[4])))
        return false;
    char plain[LONGEST_WORD + 1] = "";
    size_t length = 0;
    for (; *text; text++) {
        if (could_group && strchr(",' ", *text) && strspn(text + 1, digits) == 3)
            continue;
        could_group &= text < rest || isdigit((unsigned char)*text);
        plain[length++] = (char)(*text == ',' ? '.' : *text);
    }
    char *end = NULL;
    *number = strtod(plain, &end);
    return !*end && !strpbrk(plain, "xX");
}

static void add_cell(LayerRow *row, const char *line, uint32_t begin, uint32_t end) {
    while (begin < end && isspace((unsigned char)line[begin]))
        begin++;
    while (end > begin && isspace((unsigned char)line[end - 1]))
        end--;
    RowCell cell = {begin, end};
    char word[LONGEST_WORD + 1] = "";
    memcpy(word, line + begin, end - begin < LONGEST_WORD ? end - begin : LONGEST_WORD);
    // A note may follow the last number with no separator.
    size_t length = strcspn(word, "#");
    cell.heading = heading_of(word);
    while (length && isspace((unsigned char)word[length - 1]))
        length--;
    word[length] = '\0';
    cell.is_number = length < LONGEST_WORD && read_number(word, &cell.number);
    row->numbers += cell.is_number;
    row->headings += cell.heading != FIELD_NONE;
    row->filled += begin < end;
    array_push(&row->cells, cell);
}

// The closing quote of a cell that opens with one, or NULL.
static const char *closing_quote(const char *cell) {
    const char *quote = *cell == '"' || *cell == '\'' ? strchr(cell + 1, *cell) : NULL;
    while (quote && quote[1] == *cell)
        quote = strchr(quote + 2, *cell);
    return quote;
}

static size_t split_at_separator(LayerRow *row, const char *line, char separator) {
    row->cells.count = row->numbers = row->headings = row->filled = 0;
    const char stops[] = {separator, '\0'};
    for (const char *at = line; *at && row->cells.count < MOST_CELLS; at += *at != '\0') {
        at += strspn(at, separator == '\t' ? " " : " \t");
        const char *begin = at;
        const char *quote = closing_quote(at);
        at = quote ? quote + 1 : at;
        size_t rest = strcspn(at, stops);
        bool is_quoted = quote && strspn(at, " \t") >= rest;
        at += rest;
        add_cell(row, line, (uint32_t)(begin + is_quoted - line),
                 (uint32_t)((is_quoted ? quote : at) - line));
    }
    while (row->cells.count && array_last(&row->cells)->begin == array_last(&row->cells)->end)
        row->cells.count--;
    return row->numbers + row->headings;
}

static void split_line(LayerRow *row, const char *line) {
    char best = ',';
    size_t best_score = 0;
    size_t best_filled = SIZE_MAX;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        if (!strchr(line, *separator))
            continue;
        size_t score = split_at_separator(row, line, *separator);
        if (score > best_score || best_filled == SIZE_MAX) {
            best = *separator;
            best_score = score;
            best_filled = row->filled;
        }
    }
    // Blanks separate only a row of sizes, and not the words of a title.
    if (best_filled == SIZE_MAX && split_at_separator(row, line, ' ') && row->numbers >= 7)
        return;
    split_at_separator(row, line, best);
}

// Only after a cell's text, and not in the first: "# of filters" is a heading, "conv # 1" a name.
static void drop_note(LayerRow *row, char *line) {
    for (size_t i = 1; i < row->cells.count; i++) {
        RowCell cell = row->cells.items[i];
        for (uint32_t at = cell.begin; at + 2 < cell.end; at++)
            if (strncmp(line + at, " # ", 3) == 0 && line[cell.begin - 1] != '"') {
                line[at] = '\0';
                split_line(row, line);
                return;
            }
    }
}

void layer_row_read(LayerRow *row, TableLines *lines) {
    char *line = lines->plain.data;
    size_t list_number = table_list_number(line);
    if (!isdigit((unsigned char)line[list_number]))
        memset(line, ' ', list_number);
    split_line(row, line);
    // What passed for a comment may be the rest of a layer whose name holds `;` or `//`.
    if (row->filled == 1 && lines->has_comment) {
        buffer_truncate(&lines->plain, 0);
        text_fold(&lines->plain, lines->typed.data, lines->typed.length);
        split_line(row, lines->plain.data);
    }
    drop_note(row, lines->plain.data);
}
