// Decides what each row of a layer file is: a header, a layer, or a title to pass over. A row that
// might be a layer is never passed over in silence.
#include "emu/systolic/space/layer_row.h"
#include "emu/systolic/space/network.h"

#include <math.h>
#include <string.h>
#include <strings.h>

// A matrix product's three sizes are the fewest that make a layer.
enum { FEWEST_SIZES = 3, CONVOLUTION_SIZES = 7, NO_COLUMN = -1, MOST_ERRORS = 20 };

static const char row_hint[] = "a row is name, input height, input width, filter height, "
                               "filter width, channels, filters, stride; or name, M, N, K";

typedef struct {
    LayerList *list;
    Diagnostics *diagnostics;
    TableLines lines;
    Place place;
    LayerRow row;
    long column[FIELD_COUNT];
    bool has_columns, is_matrix, has_header;
    size_t header_cells, warned_cells; // the latter of a row that was longer
    size_t errors;
} Reader;

static RowCell cell_at(const Reader *reader, long column) {
    if (column >= 0 && (size_t)column < reader->row.cells.count)
        return reader->row.cells.items[column];
    uint32_t end = (uint32_t)strlen(reader->place.text);
    return (RowCell){end, end};
}

static Place place_of(const Reader *reader, long column) {
    Place place = reader->place;
    place.begin = cell_at(reader, column).begin;
    place.end = cell_at(reader, column).end;
    return place;
}

static long first_filled(const Reader *reader) {
    long column = 0;
    while (cell_at(reader, column).begin == cell_at(reader, column).end)
        column++;
    return column;
}

static LayerField first_size(const Reader *reader) {
    return reader->is_matrix ? FIELD_M : FIELD_HEIGHT;
}

static LayerField last_size(const Reader *reader) {
    return reader->is_matrix ? FIELD_K : FIELD_STRIDE;
}

static void forget_columns(Reader *reader) {
    for (LayerField field = 0; field < FIELD_COUNT; field++)
        reader->column[field] = NO_COLUMN;
}

static void use_usual_order(Reader *reader, long first_column) {
    for (LayerField field = first_size(reader); field <= last_size(reader); field++)
        reader->column[field] = first_column + (long)(field - first_size(reader));
    if (reader->column[FIELD_NAME] == NO_COLUMN)
        reader->column[FIELD_NAME] = first_column - 1;
    reader->has_columns = true;
}

static void warn_of_usual_order(Reader *reader) {
    diagnose_warning(
        reader->diagnostics, place_of(reader, first_filled(reader)),
        "these headings are not all known, so the columns are read in the usual order");
    diagnose_hint(reader->diagnostics, "%s", row_hint);
}

static bool would_change_counts(const Reader *reader, RowCell cell) {
    static const char *const stems[] = {"pad",  "dilat", "group", "填充",
                                        "补零", "膨胀",  "空洞",  "组"};
    for (uint32_t at = cell.begin; at < cell.end; at++)
        for (size_t i = 0; i < COUNT_OF(stems); i++)
            if (strncasecmp(reader->place.text + at, stems[i], strlen(stems[i])) == 0)
                return true;
    return false;
}

static void warn_of_ignored_column(Reader *reader, long column) {
    diagnose_warning(reader->diagnostics, place_of(reader, column),
                     "this column has no known heading, and is ignored");
    diagnose_hint(reader->diagnostics, "Padding and Groups are read only under those headings");
}

// Known headings may come in any order. With some unknown or repeated, the rest must stand in the
// usual order, which then places them all.
static bool read_header(Reader *reader) {
    size_t uses[FIELD_COUNT] = {0};
    forget_columns(reader);
    for (long i = (long)reader->row.cells.count; i-- > 0;) {
        reader->column[cell_at(reader, i).heading] = i;
        uses[cell_at(reader, i).heading]++;
    }
    reader->has_header = true;
    reader->header_cells = reader->row.cells.count;
    reader->is_matrix = uses[FIELD_M] && uses[FIELD_N] && uses[FIELD_K] && !uses[FIELD_HEIGHT];
    LayerField missing = FIELD_NONE;
    long start = NO_COLUMN;
    bool in_order = true;
    for (LayerField field = first_size(reader); field <= last_size(reader); field++) {
        long implied = reader->column[field] - (long)(field - first_size(reader));
        if (uses[field] != 1) {
            missing = missing ? missing : field;
            continue;
        }
        in_order &= implied >= 0 && (start == NO_COLUMN || start == implied);
        start = implied;
    }
    if (start == NO_COLUMN)
        start = first_filled(reader) + 1;
    for (LayerField field = FIELD_PADDING; field < FIELD_COUNT; field++)
        in_order &= !uses[field] || reader->column[field] < start ||
                    reader->column[field] >= start + CONVOLUTION_SIZES;
    if (missing && !in_order)
        return diagnose_error(reader->diagnostics, place_of(reader, first_filled(reader)),
                              "the header needs one column for the %s", layer_field_name(missing));
    if (missing)
        use_usual_order(reader, start);
    // A repeated heading, such as a second "IFMAP Width", is a slip that still shows the order.
    bool has_unknown = false;
    for (long i = 0; i < (long)reader->row.cells.count; i++) {
        RowCell cell = cell_at(reader, i);
        has_unknown |=
            missing && !cell.heading && i >= start && i <= reader->column[last_size(reader)];
        if (!cell.heading && would_change_counts(reader, cell))
            warn_of_ignored_column(reader, i);
    }
    if (has_unknown)
        warn_of_usual_order(reader);
    long before = reader->column[first_size(reader)] - 1;
    if (!uses[FIELD_NAME] && !cell_at(reader, before).heading)
        reader->column[FIELD_NAME] = before;
    return reader->has_columns = true;
}

// With no header, the first layer shows which of the two forms the file has.
static void guess_columns(Reader *reader) {
    long name = first_filled(reader);
    if (name && cell_at(reader, name).is_number &&
        (reader->row.filled == CONVOLUTION_SIZES || reader->row.filled == FEWEST_SIZES))
        name--; // its cell is empty
    size_t sizes = reader->row.numbers - cell_at(reader, name).is_number;
    reader->is_matrix = sizes == FEWEST_SIZES && reader->row.filled <= FEWEST_SIZES + 2;
    forget_columns(reader);
    use_usual_order(reader, name + 1);
}

// A number past the last column may be the end of a row that a 1,024 has shifted.
static bool check_row_length(Reader *reader) {
    long extra = reader->column[last_size(reader)] + 1;
    extra = extra > (long)reader->header_cells ? extra : (long)reader->header_cells;
    if (!cell_at(reader, extra).is_number)
        return true;
    for (long i = 1; i <= extra; i++) {
        RowCell cell = cell_at(reader, i);
        const char *text = reader->place.text + cell.begin;
        if (cell_at(reader, i - 1).is_number && text[-1] == ',' && *text == '0' &&
            strspn(text, "0123456789") == 3)
            return diagnose_error(reader->diagnostics, place_of(reader, i),
                                  "a thousands separator has split this size; write plain digits");
    }
    if (reader->warned_cells != reader->row.cells.count)
        warn_of_ignored_column(reader, extra);
    reader->warned_cells = reader->row.cells.count;
    return true;
}

// An optional field keeps its `*value` if its cell is empty or holds a note.
static bool read_field(Reader *reader, LayerField field, int64_t *value) {
    RowCell cell = cell_at(reader, reader->column[field]);
    const char *text = reader->place.text + cell.begin;
    int length = (int)(cell.end - cell.begin);
    if (field >= FIELD_PADDING &&
        (!length || (*text == '#' && (length == 1 || text[1] < 'A' || text[1] > 'Z'))))
        return true;
    Place place = place_of(reader, reader->column[field]);
    int least = field != FIELD_PADDING;
    if (cell.is_number && cell.number >= least && cell.number <= LARGEST_LOOP &&
        cell.number == floor(cell.number)) {
        *value = (int64_t)cell.number;
        return true;
    }
    if (length)
        return diagnose_error(reader->diagnostics, place,
                              "the %s is '%.*s', and must be a whole number from %d to %d, in "
                              "plain digits",
                              layer_field_name(field), length > 40 ? 40 : length, text, least,
                              LARGEST_LOOP);
    diagnose_error(reader->diagnostics, place, "the %s is missing", layer_field_name(field));
    diagnose_hint(reader->diagnostics, "%s", row_hint);
    return false;
}

static bool read_sizes(Reader *reader, Layer *layer) {
    *layer = (Layer){.nix = 1, .nky = 1, .nkx = 1, .stride = 1, .groups = 1};
    int64_t *const targets[FIELD_COUNT] = {
        [FIELD_HEIGHT] = &layer->niy,
        [FIELD_WIDTH] = &layer->nix,
        [FIELD_FILTER_HEIGHT] = &layer->nky,
        [FIELD_FILTER_WIDTH] = &layer->nkx,
        [FIELD_CHANNELS] = &layer->nif,
        [FIELD_FILTERS] = &layer->nof,
        [FIELD_STRIDE] = &layer->stride,
        [FIELD_M] = &layer->niy,
        [FIELD_N] = &layer->nof,
        [FIELD_K] = &layer->nif,
    };
    for (LayerField field = first_size(reader); field <= last_size(reader); field++)
        if (!read_field(reader, field, targets[field]))
            return false;
    int64_t across = layer->stride;
    if (!read_field(reader, FIELD_STRIDE_ACROSS, &across))
        return false;
    if (across != layer->stride)
        return diagnose_error(reader->diagnostics,
                              place_of(reader, reader->column[FIELD_STRIDE_ACROSS]),
                              "the strides down and across must be equal");
    if (reader->is_matrix && !reader->has_header && reader->row.numbers >= CONVOLUTION_SIZES)
        return diagnose_error(reader->diagnostics, place_of(reader, reader->column[FIELD_K] + 1),
                              "this row is a convolution, but the first had only M, N and K");
    return (reader->is_matrix || read_field(reader, FIELD_PADDING, &layer->padding)) &&
           read_field(reader, FIELD_GROUPS, &layer->groups);
}

static const char *layer_name(Reader *reader, Place cell) {
    Arena *names = &reader->list->names;
    if (cell.begin == cell.end)
        return arena_printf(names, "layer%zu", reader->list->layers.count + 1);
    Buffer name = {0};
    table_add_name(&reader->lines, cell.begin, cell.end, &name);
    bool is_quoted = cell.begin && cell.text[cell.begin - 1] == '"';
    char *copy = arena_allocate(names, name.length + 1), *end = copy;
    for (const char *at = buffer_text(&name); *at; at++) {
        at += is_quoted && at[0] == '"' && at[1] == '"';
        *end++ = *at;
    }
    buffer_free(&name);
    return copy;
}

static bool read_layer(Reader *reader) {
    if (!reader->has_columns)
        guess_columns(reader);
    LayerList *list = reader->list;
    Place name = place_of(reader, reader->column[FIELD_NAME]);
    NamedLayer entry = {.name = layer_name(reader, name), .line = name.line};
    if (list->layers.count &&
        (strcasecmp(entry.name, "total") == 0 || strcasecmp(entry.name, "totals") == 0)) {
        diagnose_warning(reader->diagnostics, name, "this row of totals is ignored");
        return true;
    }
    if (!read_sizes(reader, &entry.layer) || !check_row_length(reader))
        return false;
    Buffer problem = {0};
    bool valid = layer_is_valid(&entry.layer, &problem);
    if (valid)
        array_push(&list->layers, entry);
    else
        diagnose_error(reader->diagnostics, name, "%s", buffer_text(&problem));
    buffer_free(&problem);
    return valid;
}

// Letters in place of sizes, as in `fc,M,N,K`, can look like headings, so a second header must
// name the first column too.
static bool is_header(const Reader *reader) {
    const LayerRow *row = &reader->row;
    bool names_layers = false;
    array_each (cell, &row->cells)
        names_layers |= cell->heading == FIELD_NAME;
    if (row->numbers || (reader->has_columns && !names_layers))
        return false;
    return row->headings >= FEWEST_SIZES || (row->headings && row->filled > CONVOLUTION_SIZES);
}

// A row of units under the header has no numbers, and no layer's name either.
static bool is_units(const Reader *reader) {
    RowCell name = cell_at(reader, reader->column[FIELD_NAME]);
    return reader->has_header && !reader->list->layers.count && !reader->row.numbers &&
           (name.begin == name.end || strchr("([-", reader->place.text[name.begin]));
}

static bool read_row(Reader *reader) {
    const LayerRow *row = &reader->row;
    if (!row->filled)
        return true;
    bool is_comment = reader->place.text[cell_at(reader, first_filled(reader)).begin] == '#';
    if (is_header(reader) && !(is_comment && reader->has_columns)) {
        bool valid = read_header(reader);
        reader->errors += valid ? 0 : MOST_ERRORS;
        return valid;
    }
    bool is_title =
        reader->has_columns
            ? row->filled == 1 || (!row->numbers && row->filled <= FEWEST_SIZES)
            : row->numbers < FEWEST_SIZES && (!row->numbers || row->filled <= FEWEST_SIZES);
    if (is_title && !is_comment && row->filled > CONVOLUTION_SIZES)
        warn_of_usual_order(reader);
    return is_comment || is_title || is_units(reader) || read_layer(reader);
}

bool layer_file_parse(const char *path, const char *text, LayerList *list,
                      Diagnostics *diagnostics) {
    Reader reader = {.list = list,
                     .diagnostics = diagnostics,
                     .lines = table_lines(text),
                     .place = {.file = path}};
    while (reader.errors < MOST_ERRORS && table_next_line(&reader.lines)) {
        reader.place.order = reader.place.line = reader.lines.number;
        layer_row_read(&reader.row, &reader.lines);
        reader.place.text = reader.lines.plain.data;
        reader.errors += !read_row(&reader);
        if (list->layers.count > MOST_LAYERS) {
            diagnose_error(diagnostics, reader.place, "there are more than %d layers", MOST_LAYERS);
            reader.errors = MOST_ERRORS;
        }
    }
    if (!reader.errors && !list->layers.count) {
        diagnose_error(diagnostics, (Place){.file = path}, "there are no layers in this file");
        diagnose_hint(diagnostics, "a layer is a row such as conv1,32,32,3,3,16,64,1");
    }
    array_free(&reader.row.cells);
    table_lines_free(&reader.lines);
    return !reader.errors && list->layers.count;
}
