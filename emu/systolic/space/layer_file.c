// Decides what each row of a layer file is: a header, a layer, or a title to pass over. A row that
// might be a layer is never passed over in silence.
#include "emu/formats/number_text.h"
#include "emu/formats/table_reader.h"
#include "emu/systolic/space/layer_heading.h"
#include "emu/systolic/space/network.h"
#include "isa/support/decode.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

// A matrix product's three sizes are the fewest that make a layer.
enum { FEWEST_SIZES = 3, CONVOLUTION_SIZES = 7, NO_COLUMN = -1, MOST_ERRORS = 20 };

static const char row_hint[] = "a row is name, input height, input width, filter height, "
                               "filter width, channels, filters, stride; or name, M, N, K";

typedef struct {
    size_t numbers, filled;
} RowCounts;

// A column that is not read, though its heading suggests that it matters.
typedef struct {
    long column;
    const char *harmless;
} UnreadColumn;

typedef struct {
    LayerList *list;
    Diagnostics *diagnostics;
    TableReader table;
    RowCounts row;
    long column[FIELD_COUNT];
    bool has_columns, is_matrix, has_header;
    size_t header_cells, warned_cells; // the latter of a row that was longer
    ARRAY(UnreadColumn) unread;
    size_t errors;
} Reader;

static TableCell cell_at(const Reader *reader, long column) {
    return table_cell_at(&reader->table, (size_t)column);
}

static const char *text_at(const Reader *reader, long column) {
    return cell_at(reader, column).text;
}

static bool is_number(const Reader *reader, long column) {
    return number_marks(text_at(reader, column));
}

static LayerField heading_at(const Reader *reader, long column) {
    return layer_field_headed(text_at(reader, column));
}

static Place place_of(const Reader *reader, long column) {
    return table_place(&reader->table, cell_at(reader, column));
}

static long first_filled(const Reader *reader) {
    return (long)table_indent(&reader->table);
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

static bool refuse_heading(Reader *reader, long column) {
    table_error(&reader->table, cell_at(reader, column), reader->diagnostics,
                "the heading '%.40s' is not known, so the order of the columns is in doubt",
                text_at(reader, column));
    diagnose_hint(reader->diagnostics,
                  "use Name, Height, Width, Filter Height, Filter Width, Channels, Filters and "
                  "Stride, or remove the header if the columns are in that order");
    reader->errors += MOST_ERRORS;
    return false;
}

static void warn_of_ignored_column(Reader *reader, long column) {
    diagnose_warning(reader->diagnostics, place_of(reader, column),
                     "this column has no known heading, and is ignored");
    diagnose_hint(reader->diagnostics,
                  "Padding, Groups and Batch are read only under those headings");
}

// Known headings may come in any order. With one repeated, the rest must stand in the
// usual order, which then places them all.
static bool read_header(Reader *reader) {
    size_t uses[FIELD_COUNT] = {0};
    forget_columns(reader);
    for (long i = (long)reader->table.cells.count; i-- > 0;) {
        reader->column[heading_at(reader, i)] = i;
        uses[heading_at(reader, i)]++;
    }
    reader->has_header = true;
    reader->header_cells = reader->table.cells.count;
    reader->is_matrix = uses[FIELD_M] && uses[FIELD_N] && uses[FIELD_K] && !uses[FIELD_HEIGHT];
    // Beside C, R and S, the letter K is the number of filters.
    bool is_k_filters = !reader->is_matrix && !uses[FIELD_FILTERS] && uses[FIELD_FILTER_HEIGHT];
    if (is_k_filters) {
        reader->column[FIELD_FILTERS] = reader->column[FIELD_K];
        uses[FIELD_FILTERS] = uses[FIELD_K];
    }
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
    for (long i = start; missing && i <= reader->column[last_size(reader)]; i++)
        if (!heading_at(reader, i) || (heading_at(reader, i) >= FIELD_M && !reader->is_matrix &&
                                       !(is_k_filters && heading_at(reader, i) == FIELD_K)))
            return refuse_heading(reader, i);
    reader->unread.count = 0;
    for (long i = 0; i < (long)reader->table.cells.count; i++) {
        const char *harmless =
            heading_at(reader, i) ? NULL : layer_harmless_value(text_at(reader, i));
        if (harmless && (*harmless || i > start))
            array_push(&reader->unread, (UnreadColumn){i, harmless});
    }
    long before = reader->column[first_size(reader)] - 1;
    if (!uses[FIELD_NAME] &&
        (!heading_at(reader, before) || heading_at(reader, before) == FIELD_TYPE))
        reader->column[FIELD_NAME] = before;
    return reader->has_columns = true;
}

// With no header, the first layer shows which of the two forms the file has.
static void guess_columns(Reader *reader) {
    long name = first_filled(reader);
    if (name && is_number(reader, name) &&
        (reader->row.filled == CONVOLUTION_SIZES || reader->row.filled == FEWEST_SIZES))
        name--; // its cell is empty
    size_t sizes = reader->row.numbers - is_number(reader, name);
    reader->is_matrix = sizes == FEWEST_SIZES && reader->row.filled <= FEWEST_SIZES + 2;
    forget_columns(reader);
    use_usual_order(reader, name + 1);
}

// A number past the last column may be the end of a row that a 1,024 has shifted.
static bool check_other_cells(Reader *reader) {
    array_each (unread, &reader->unread)
        if (is_number(reader, unread->column) &&
            strcmp(text_at(reader, unread->column), unread->harmless) != 0)
            return diagnose_error(reader->diagnostics, place_of(reader, unread->column),
                                  "this value could change the counts, but its heading is not "
                                  "known; write Stride, Padding or Groups, or remove the column");
    long extra = reader->column[last_size(reader)] + 1;
    extra = extra > (long)reader->header_cells ? extra : (long)reader->header_cells;
    if (!is_number(reader, extra))
        return true;
    for (long i = 1; i <= extra; i++) {
        TableCell cell = cell_at(reader, i);
        const char *text = reader->table.text + cell.begin;
        if (is_number(reader, i - 1) && text[-1] == ',' && *text == '0' && digits_at(text) == 3)
            return diagnose_error(reader->diagnostics, place_of(reader, i),
                                  "a thousands separator has split this size; write plain digits");
    }
    if (reader->warned_cells != reader->table.cells.count)
        warn_of_ignored_column(reader, extra);
    reader->warned_cells = reader->table.cells.count;
    return true;
}

// A size is whole, which settles 8,0 and 1,024 but not 2.000.
static bool read_whole(const char *text, int64_t *value) {
    uint64_t by_point = 0, by_comma = 0;
    bool has_point = !number_read(text, DECIMAL_POINT, TYPE_INT64, &by_point);
    bool has_comma = !number_read(text, DECIMAL_COMMA, TYPE_INT64, &by_comma);
    *value = (int64_t)(has_point ? by_point : by_comma);
    return has_point && has_comma ? by_point == by_comma : has_point || has_comma;
}

// An optional field keeps its `*value` if its cell is empty or holds a note.
static bool read_field(Reader *reader, LayerField field, int64_t *value) {
    TableCell cell = cell_at(reader, reader->column[field]);
    if (field >= FIELD_PADDING &&
        (!*cell.text || (*cell.text == '#' && !table_is_error_value(cell.text))))
        return true;
    int least = field != FIELD_PADDING;
    if (read_whole(cell.text, value) && *value >= least && *value <= LARGEST_LOOP)
        return true;
    if (*cell.text)
        return table_error(&reader->table, cell, reader->diagnostics,
                           "the %s is '%.40s', and must be a whole number from %d to %d, in plain "
                           "digits",
                           layer_field_name(field), cell.text, least, LARGEST_LOOP);
    Place place = table_place(&reader->table, cell);
    diagnose_error(reader->diagnostics, place, "the %s is missing", layer_field_name(field));
    diagnose_hint(reader->diagnostics, "%s", row_hint);
    return false;
}

static bool read_padding(Reader *reader, Layer *layer) {
    const char *text = text_at(reader, reader->column[FIELD_PADDING]);
    layer->pads_to_same = strcasecmp(text, "same") == 0;
    return layer->pads_to_same || strcasecmp(text, "valid") == 0 ||
           read_field(reader, FIELD_PADDING, &layer->padding);
}

// M, N and K describe a convolution of any kind, but not a pool.
static LayerType type_of_row(const Reader *reader) {
    LayerType type = layer_type_named(text_at(reader, reader->column[FIELD_TYPE]));
    if (!reader->is_matrix)
        return type;
    return type == LAYER_POOLING || type == LAYER_WEIGHTLESS ? LAYER_WEIGHTLESS : LAYER_ORDINARY;
}

// A depthwise layer's one filter is one for each channel.
static bool read_groups(Reader *reader, LayerType type, Layer *layer) {
    if (type == LAYER_DEPTHWISE) {
        layer->groups = layer->nif;
        layer->nof = layer->nof == 1 ? layer->nif : layer->nof;
    }
    if (!read_field(reader, FIELD_GROUPS, &layer->groups))
        return false;
    if (type == LAYER_GROUPED && !*text_at(reader, reader->column[FIELD_GROUPS]))
        return diagnose_error(reader->diagnostics, place_of(reader, reader->column[FIELD_TYPE]),
                              "a grouped layer needs a number under Groups");
    return type != LAYER_DEPTHWISE || layer->groups == layer->nif ||
           diagnose_error(reader->diagnostics, place_of(reader, reader->column[FIELD_GROUPS]),
                          "a depthwise layer has as many groups as channels");
}

static bool check_type(Reader *reader, LayerType type) {
    TableCell cell = cell_at(reader, reader->column[FIELD_TYPE]);
    // A column of names may be headed Type too.
    if (type == LAYER_UNKNOWN && reader->column[FIELD_TYPE] != reader->column[FIELD_NAME])
        diagnose_warning(reader->diagnostics, table_place(&reader->table, cell),
                         "this type is not known, so the row counts as a plain convolution");
    if (type != LAYER_UNMODELLED)
        return true;
    table_error(&reader->table, cell, reader->diagnostics,
                "a layer of type '%.40s' cannot be counted", cell.text);
    diagnose_hint(reader->diagnostics, "write the plain or depthwise convolutions that compute it");
    return false;
}

static bool read_sizes(Reader *reader, LayerType type, Layer *layer) {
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
    layer->pools = type == LAYER_POOLING;
    for (LayerField field = first_size(reader); field <= last_size(reader); field++)
        if (!(layer->pools && field == FIELD_FILTERS) && !read_field(reader, field, targets[field]))
            return false;
    if (!read_field(reader, FIELD_STRIDE_ACROSS, &layer->stride_across) ||
        !read_field(reader, FIELD_BATCH, &layer->batch))
        return false;
    if (reader->is_matrix && !reader->has_header && reader->row.numbers >= CONVOLUTION_SIZES)
        return diagnose_error(reader->diagnostics, place_of(reader, reader->column[FIELD_K] + 1),
                              "this row is a convolution, but the first had only M, N and K");
    if (layer->pools)
        layer->nof = layer->groups = layer->nif;
    return (reader->is_matrix || read_padding(reader, layer)) &&
           (layer->pools || read_groups(reader, type, layer));
}

static bool read_layer(Reader *reader) {
    if (!reader->has_columns)
        guess_columns(reader);
    LayerList *list = reader->list;
    Place name = place_of(reader, reader->column[FIELD_NAME]);
    const char *typed = table_typed_text(cell_at(reader, reader->column[FIELD_NAME]));
    if (!text_is_utf8(typed, strlen(typed)))
        return diagnose_stray_bytes(reader->diagnostics, name);
    NamedLayer entry = {.name =
                            *typed ? arena_string(&list->names, typed)
                                   : arena_printf(&list->names, "layer%zu", list->layers.count + 1),
                        .line = name.line};
    if (list->layers.count && table_is_total(entry.name)) {
        diagnose_warning(reader->diagnostics, name, "this row of totals is ignored");
        return true;
    }
    LayerType type = type_of_row(reader);
    if (type == LAYER_WEIGHTLESS) {
        diagnose_warning(reader->diagnostics, place_of(reader, reader->column[FIELD_TYPE]),
                         "a layer of this type does not use the array, and is left out");
        return true;
    }
    if (!check_type(reader, type) || !read_sizes(reader, type, &entry.layer) ||
        !check_other_cells(reader))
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
    if (reader->row.numbers)
        return false;
    size_t headings = 0;
    bool may_be_header = !reader->has_columns;
    array_each (cell, &reader->table.cells) {
        LayerField heading = layer_field_headed(cell->text);
        headings += heading != FIELD_NONE;
        may_be_header |= heading == FIELD_NAME;
    }
    return may_be_header &&
           (headings >= FEWEST_SIZES || (headings && reader->row.filled > CONVOLUTION_SIZES));
}

// A row of units under the header has no numbers, and no layer's name either.
static bool is_units(const Reader *reader) {
    const char *name = text_at(reader, reader->column[FIELD_NAME]);
    return reader->has_header && !reader->list->layers.count && !reader->row.numbers &&
           strchr("([-", *name);
}

// Whether the text ends in enough numbers to be a layer.
static bool holds_sizes(const char *text) {
    size_t numbers = 0;
    for (; *text; text++) {
        numbers += strchr(",;|\t ", text[0]) && isdigit((unsigned char)text[1]);
        numbers = isalpha((unsigned char)*text) && numbers < FEWEST_SIZES ? 0 : numbers;
    }
    return numbers >= FEWEST_SIZES;
}

static RowCounts count_row(const TableReader *table) {
    RowCounts row = {0};
    array_each (cell, &table->cells) {
        row.numbers += number_marks(cell->text) != 0;
        row.filled += *cell->text != '\0';
    }
    return row;
}

static bool read_row(Reader *reader) {
    reader->row = count_row(&reader->table);
    const RowCounts *row = &reader->row;
    if (!row->filled)
        return true;
    bool is_comment = reader->table.is_comment || *text_at(reader, first_filled(reader)) == '#';
    if (is_header(reader) && !(is_comment && reader->has_columns)) {
        bool valid = read_header(reader);
        reader->errors += valid ? 0 : MOST_ERRORS;
        return valid;
    }
    if (is_comment)
        return true;
    if (row->numbers < FEWEST_SIZES && holds_sizes(text_at(reader, first_filled(reader))))
        return table_error(
            &reader->table, cell_at(reader, first_filled(reader)), reader->diagnostics,
            "this row has another separator than the rest; use one in the whole file");
    // Between blanks, each word of a title is a cell.
    if (reader->table.separator == SEPARATOR_BLANK && row->numbers < FEWEST_SIZES &&
        row->numbers != row->filled - 1)
        return true;
    bool is_title =
        reader->has_columns
            ? row->filled == 1 || (!row->numbers && row->filled <= FEWEST_SIZES)
            : row->numbers < FEWEST_SIZES && (!row->numbers || row->filled <= FEWEST_SIZES);
    if (is_title && row->filled > CONVOLUTION_SIZES)
        return refuse_heading(reader, first_filled(reader) + 1);
    return is_title || is_units(reader) || read_layer(reader);
}

bool layer_file_parse(const char *path, const char *text, LayerList *list,
                      Diagnostics *diagnostics) {
    Reader reader = {.list = list, .diagnostics = diagnostics};
    table_open(&reader.table, path, text, TABLE_TYPED);
    while (reader.errors < MOST_ERRORS && table_next_row(&reader.table)) {
        reader.errors += !read_row(&reader);
        if (list->layers.count > MOST_LAYERS) {
            diagnose_error(diagnostics, place_of(&reader, 0), "there are more than %d layers",
                           MOST_LAYERS);
            reader.errors = MOST_ERRORS;
        }
    }
    array_free(&reader.unread);
    reader.errors += !table_close(&reader.table, diagnostics);
    if (!reader.errors && !first_array_layer(list)) {
        diagnose_error(diagnostics, (Place){.file = path}, "there are %s layers in this file",
                       list->layers.count ? "only pooling" : "no");
        diagnose_hint(diagnostics, "a layer is a row such as conv1,32,32,3,3,16,64,1");
    }
    return !reader.errors && first_array_layer(list);
}
