// Numbers, vectors and arrays as text.
#include "emu/debug/commands.h"

#include "emu/render/table.h"

#include <inttypes.h>
#include <strings.h>

enum { ROW_WIDTH = 88, MOST_OF_WHOLE = 256, MOST_OF_SLICE = 65536, PREVIEW = 4 };

void add_character(Buffer *out, uint8_t byte, char quote) {
    static const char escape_letters[] = "ntr\\'\"0";
    static const char escaped_characters[] = "\n\t\r\\'\"";
    const char *escape = strchr(escaped_characters, byte);
    if (escape && (byte < ' ' || byte == '\\' || (char)byte == quote))
        buffer_printf(out, "\\%c", escape_letters[escape - escaped_characters]);
    else if (byte < ' ' || byte > '~')
        buffer_printf(out, "\\%03o", byte);
    else
        buffer_add_char(out, (char)byte);
}

const char *number_text(Session *session, Number number, char format) {
    Buffer text = {0};
    uint64_t bits = type_size(number.type) == 4 ? (uint32_t)number.bits : number.bits;
    if (format == 'x')
        buffer_printf(&text, "0x%" PRIx64, bits);
    if (format == 'o')
        buffer_printf(&text, "%#" PRIo64, bits);
    if (format == 'u')
        buffer_printf(&text, "%" PRIu64, bits);
    if (format == 'c') {
        uint8_t byte = (uint8_t)number_as_integer(number);
        buffer_printf(&text, "%u '", byte);
        add_character(&text, byte, '\'');
        buffer_add_char(&text, '\'');
    }
    for (int bit = 63; format == 't' && bit >= 0; bit--)
        if (bits >> bit || !bit)
            buffer_add_char(&text, bits >> bit & 1 ? '1' : '0');
    if (!format)
        element_print(&text, number.type, number.bits);
    return report_keep(&session->report, &text);
}

const char *location_text(Session *session, Location location) {
    Buffer text = {0};
    describe_location(session->debugger.image, location, &text);
    return report_keep(&session->report, &text);
}

static const char *item_text(Session *session, Location location, uint64_t index, char format) {
    Number number = location_read(debugger_scope(&session->debugger), location, index);
    if (format && location.type > ITEM_INT64)
        number.bits &= (1ULL << 8 * item_size(location.type)) - 1;
    return number_text(session, number, format);
}

// An R register that points into an array says where.
static const char *scalar_text(Session *session, Location location, char format) {
    const Image *image = session->debugger.image;
    Number number = location_read(debugger_scope(&session->debugger), location, 0);
    const char *text = item_text(session, location, 0, format);
    NamedArray array;
    if (!register_is_r(location.id) || location.type != ITEM_INT64 || !number.bits ||
        !find_array_holding(image, number.bits, &array) ||
        (number.bits - array.location.first) % item_size(array.location.type))
        return text;
    return formatted(
        &session->report, "%s (&%s)", text,
        location_text(session, (Location){IN_MEMORY, array.location.type, number.bits, 1}));
}

static bool is_active(const Core *core, Location location, uint64_t index) {
    uint64_t element = location.first + index;
    return !register_is_v(location.id) ||
           (element < core_length(core) && mask_has(core_mask(core), element));
}

static const char *element_text(Session *session, Location location, uint64_t index, char format) {
    const char *text = item_text(session, location, index, format);
    return is_active(&debugger_node(&session->debugger)->core, location, index)
               ? text
               : formatted(&session->report, "(%s)", text);
}

static void show_heading(Session *session, Location location, uint64_t count) {
    const Core *core = &debugger_node(&session->debugger)->core;
    Buffer facts = {0};
    uint64_t inactive = 0;
    for (uint64_t i = 0; register_is_v(location.id) && i < count; i++)
        inactive += !is_active(core, location, i);
    if (location.id == IN_MEMORY)
        buffer_printf(&facts, "%" PRIu64 " x %s", count, item_name(location.type));
    else if (location.id == REGISTER_VM)
        buffer_printf(&facts, "VL %u", core_length(core));
    else
        buffer_printf(&facts, "%s, VL %u", item_name(location.type), core_length(core));
    if (inactive)
        buffer_printf(&facts, ", %" PRIu64 " %s in brackets", inactive,
                      location.first + count > core_length(core) ? "inactive" : "masked off");
    answer(session, "%s: %s", location_text(session, location),
           report_keep(&session->report, &facts));
}

static void show_rows(Session *session, Location location, uint64_t count, char format) {
    Words cells = {0};
    size_t width = 1;
    for (uint64_t i = 0; i < count; i++) {
        array_push(&cells, element_text(session, location, i, format));
        width = strlen(cells.items[i]) > width ? strlen(cells.items[i]) : width;
    }
    size_t columns = 32;
    while (columns > 1 && columns * (width + 1) > ROW_WIDTH)
        columns /= 2;
    uint64_t first = first_index(session->debugger.image, location);
    int label_width = (int)strlen(whole(&session->report, (int64_t)(first + count - 1))) + 2;
    Buffer *out = &session->report.text;
    for (size_t i = 0; i < cells.count; i++) {
        if (i % columns == 0)
            buffer_printf(out, "  %*s", label_width,
                          formatted(&session->report, "[%" PRIu64 "]", first + i));
        buffer_printf(out, " %*s%s", (int)width, cells.items[i],
                      (i + 1) % columns && i + 1 < count ? "" : "\n");
    }
    array_free(&cells);
}

static void put_elements(Session *session, json_t *fact, Location location, uint64_t count) {
    const Core *core = &debugger_node(&session->debugger)->core;
    json_t *values = put_array(fact, "value");
    json_t *active = register_is_v(location.id) ? put_array(fact, "active") : NULL;
    for (uint64_t i = 0; i < count; i++) {
        Number number = location_read(debugger_scope(&session->debugger), location, i);
        json_array_append_new(values, element_value(number.type, number.bits));
        if (active)
            json_array_append_new(active, json_boolean(is_active(core, location, i)));
    }
}

static void show_array(Session *session, Location location, char format) {
    const Core *core = &debugger_node(&session->debugger)->core;
    uint64_t count =
        location.is_whole && location.id != IN_MEMORY ? core_length(core) : location.count;
    uint64_t most = location.is_whole ? MOST_OF_WHOLE : MOST_OF_SLICE;
    uint64_t shown = count < most ? count : most;
    show_heading(session, location, count);
    show_rows(session, location, shown, format);
    if (shown < count) {
        Location rest = location_element(location, shown);
        rest.count = count - shown;
        rest.is_array = true;
        answer(session, "  and %" PRIu64 " more, in %s", rest.count, location_text(session, rest));
    }
    put_elements(session, session->facts, location, shown);
}

void show_value(Session *session, const char *label, Datum value, char format) {
    Location location = value.location;
    if (value.is_location && location.is_array) {
        show_array(session, location, format);
        return;
    }
    Number number = value.number;
    const char *text = number_text(session, number, format);
    const Core *core = &debugger_node(&session->debugger)->core;
    if (value.is_location) {
        number = location_read(debugger_scope(&session->debugger), location, 0);
        label = location_text(session, location);
        text = scalar_text(session, location, format);
    }
    answer(session, "%s = %s%s", label, text,
           !value.is_location || is_active(core, location, 0) ? ""
           : location.first < core_length(core)               ? " (masked off)"
                                                              : " (beyond VL)");
    put(session->facts, "value", element_value(number.type, number.bits));
}

static const char *vector_preview(Session *session, Location location) {
    uint32_t length = core_length(&debugger_node(&session->debugger)->core);
    Buffer text = {0};
    for (uint32_t i = 0; i < length && i < PREVIEW; i++)
        buffer_printf(&text, "%s%s", i ? " " : "", element_text(session, location, i, 0));
    buffer_add(&text, length > PREVIEW ? " ..." : "");
    return report_keep(&session->report, &text);
}

static void add_register(Session *session, Table *table, Register id) {
    const Image *image = session->debugger.image;
    Location location = location_now(debugger_scope(&session->debugger),
                                     (Location){id, ITEM_INT64, 0, 1, .follows_type = true});
    table_row(table, register_label(image, id),
              register_has_elements(id) ? vector_preview(session, location)
                                        : scalar_text(session, location, 0));
    json_t *fact = add_fact(session, "registers");
    put(fact, "name", text_value(register_label(image, id)));
    put(fact, "type", json_string(item_name(location.type)));
    uint32_t length = core_length(&debugger_node(&session->debugger)->core);
    Number first = location_read(debugger_scope(&session->debugger), location, 0);
    if (register_has_elements(id))
        put_elements(session, fact, location, length < MOST_OF_WHOLE ? length : MOST_OF_WHOLE);
    else
        put(fact, "value", element_value(first.type, first.bits));
}

// Those that the program names.
void show_registers(Session *session) {
    const Image *image = session->debugger.image;
    Table table = {&session->report, "ll"};
    bool is_used[REGISTER_COUNT] = {[REGISTER_VLR] = true, [REGISTER_VM] = true};
    for (size_t i = 0; i < image->code.count; i++) {
        Description use = image_describe(image, i);
        is_used[use.a] = is_used[use.b] = is_used[use.c] = is_used[use.stored] =
            is_used[use.written] = true;
    }
    Register id = REGISTER_R0;
    for (size_t place = 0; (id = image_isa(image)->register_at(place)) != REGISTER_SINK; place++)
        if (is_used[id] && id != REGISTER_R0)
            add_register(session, &table, id);
    table_finish(&table);
}

bool show_named_registers(Session *session, const char *names) {
    const Image *image = session->debugger.image;
    Table table = {&session->report, "ll"};
    while (*names && !session->problem.length) {
        const char *name = take_word(session, &names);
        Register id = 0;
        name += *name == '$';
        if (find_register(image, name, &id))
            add_register(session, &table, id);
        else if (strcasecmp(name, "pc") == 0)
            table_row(&table, "pc",
                      whole(&session->report, (int64_t)image_code_address(
                                                  image, debugger_node(&session->debugger)->next)));
        else
            refuse(session, "'%.40s' is not a register", name);
    }
    table_finish(&table);
    return !session->problem.length;
}
