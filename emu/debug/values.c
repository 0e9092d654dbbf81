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
        number.bits &= mask_first(item_bits(location.type));
    return number_text(session, number, format);
}

static const char *control_text(Session *session, const ControlRegister *control, uint64_t bits) {
    Buffer meaning = {0};
    if (control->explain)
        control->explain(bits, &meaning);
    return report_keep(&session->report, &meaning);
}

// An R register that points into an array says where, as does one that points at code in memory.
static const char *scalar_text(Session *session, Location location, char format) {
    const Image *image = session->debugger.image;
    Number number = location_read(debugger_scope(&session->debugger), location, 0);
    const char *text = item_text(session, location, 0, format);
    const ControlRegister *control = control_at(image, location);
    const char *meaning = control ? control_text(session, control, number.bits) : "";
    if (*meaning)
        return formatted(&session->report, "%s (%s)",
                         format ? text : number_text(session, number, 'x'), meaning);
    uint32_t index = 0;
    if (register_is_r(location.id) && image->code_ends.count &&
        image_code_index(image, number.bits, &index) && index < image->code.count)
        return formatted(&session->report, "%s (%s)", text, code_label(session, index));
    NamedArray array;
    if (!register_is_r(location.id) || location.type != ITEM_INT64 || !number.bits ||
        !find_array_holding(image, number.bits, &array) ||
        (number.bits - array.location.first) % item_size(array.location.type))
        return text;
    return formatted(
        &session->report, "%s (&%s)", text,
        location_text(session, (Location){IN_MEMORY, array.location.type, number.bits, 1}));
}

// Elements that are to be shown, with what is the same for them all.
typedef struct {
    Location location;
    RegisterView view; // of a register
    uint64_t count;    // of a whole register, those below VL
} Shown;

static Shown shown_of(Session *session, Location location) {
    Scope scope = debugger_scope(&session->debugger);
    Shown shown = {location_fixed(scope, location), .count = location.count};
    if (location.id != IN_MEMORY)
        shown.view = location_view(scope, location);
    if (location.id != IN_MEMORY && location.is_whole)
        shown.count = shown.view.length;
    return shown;
}

static bool is_active(Session *session, const Shown *shown, uint64_t index) {
    return !register_is_v(shown->location.id) ||
           view_is_active(&debugger_node(&session->debugger)->core, shown->view,
                          shown->location.first + index);
}

static const char *element_text(Session *session, const Shown *shown, uint64_t index, char format) {
    const char *text = item_text(session, shown->location, index, format);
    return is_active(session, shown, index) ? text : formatted(&session->report, "(%s)", text);
}

static void add_vector_facts(const Image *image, Register id, RegisterView view, Buffer *facts) {
    if (id != REGISTER_VM)
        buffer_printf(facts, "%s, ", item_name(view.type));
    if (!view.is_written)
        buffer_add(facts, "not yet written");
    else if (view.offset)
        buffer_printf(facts, "from element %u of %s", view.offset,
                      register_label(image, view.group));
    else
        buffer_printf(facts, "VL %u", view.length);
    if (view.registers > 1)
        buffer_printf(facts, ", in %s to %s", register_label(image, id),
                      register_label(image, id + view.registers - 1));
}

static void show_heading(Session *session, const Shown *shown) {
    Location location = shown->location;
    Buffer facts = {0};
    uint64_t inactive = 0;
    for (uint64_t i = 0; register_is_v(location.id) && i < shown->count; i++)
        inactive += !is_active(session, shown, i);
    if (location.id == IN_MEMORY)
        buffer_printf(&facts, "%" PRIu64 " x %s", shown->count, item_name(location.type));
    else
        add_vector_facts(session->debugger.image, location.id, shown->view, &facts);
    if (inactive)
        buffer_printf(&facts, ", %" PRIu64 " %s in brackets", inactive,
                      location.first + shown->count > shown->view.length ? "inactive"
                                                                         : "masked off");
    answer(session, "%s: %s", location_text(session, location),
           report_keep(&session->report, &facts));
}

static void show_rows(Session *session, const Shown *shown, uint64_t count, char format) {
    Words cells = {0};
    size_t width = 1;
    for (uint64_t i = 0; i < count; i++) {
        array_push(&cells, element_text(session, shown, i, format));
        width = strlen(cells.items[i]) > width ? strlen(cells.items[i]) : width;
    }
    size_t columns = 32;
    while (columns > 1 && columns * (width + 1) > ROW_WIDTH)
        columns /= 2;
    uint64_t first = first_index(session->debugger.image, shown->location);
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

static uint64_t count_listed(const Shown *shown) {
    uint64_t most = shown->location.is_whole ? MOST_OF_WHOLE : MOST_OF_SLICE;
    return shown->count < most ? shown->count : most;
}

static void put_elements(Session *session, json_t *fact, const Shown *shown) {
    json_t *values = put_array(fact, "value");
    json_t *active = register_is_v(shown->location.id) ? put_array(fact, "active") : NULL;
    for (uint64_t i = 0; i < count_listed(shown); i++) {
        Number number = location_read(debugger_scope(&session->debugger), shown->location, i);
        json_array_append_new(values, element_value(number.type, number.bits));
        if (active)
            json_array_append_new(active, json_boolean(is_active(session, shown, i)));
    }
}

static void show_array(Session *session, Location location, char format) {
    Shown shown = shown_of(session, location);
    uint64_t listed = count_listed(&shown);
    show_heading(session, &shown);
    show_rows(session, &shown, listed, format);
    if (listed < shown.count) {
        Location rest = location_element(location, listed);
        rest.count = shown.count - listed;
        rest.is_array = true;
        answer(session, "  and %" PRIu64 " more, in %s", rest.count, location_text(session, rest));
    }
    put_elements(session, session->facts, &shown);
}

static const char *activity_note(Session *session, Location element) {
    Shown shown = shown_of(session, element);
    return is_active(session, &shown, 0)       ? ""
           : element.first < shown.view.length ? " (masked off)"
                                               : " (beyond VL)";
}

void note_unknown_type(Session *session, Location location) {
    const Image *image = session->debugger.image;
    NamedArray array;
    if (image->is_linked && location.id == IN_MEMORY && location.type == ITEM_DOUBLE &&
        find_array_holding(image, location.first, &array) && array.is_untyped)
        answer(session,
               "  The file gives %s no type. For another than double, write (float)%s or "
               "((float*)&%s)[0].",
               array.name, array.name, array.name);
}

void show_value(Session *session, const char *label, Datum value, char format) {
    Location location = value.location;
    if (value.is_location && location.is_array) {
        show_array(session, location, format);
        note_unknown_type(session, location);
        return;
    }
    Number number = value.number;
    if (value.is_location) {
        number = location_read(debugger_scope(&session->debugger), location, 0);
        answer(session, "%s = %s%s", location_text(session, location),
               scalar_text(session, location, format), activity_note(session, location));
        note_unknown_type(session, location);
    } else {
        answer(session, "%s = %s", label, number_text(session, number, format));
    }
    put(session->facts, "value", element_value(number.type, number.bits));
}

static const char *vector_preview(Session *session, const Shown *shown) {
    Buffer text = {0};
    for (uint32_t i = 0; i < shown->count && i < PREVIEW; i++)
        buffer_printf(&text, "%s%s", i ? " " : "", element_text(session, shown, i, 0));
    buffer_add(&text, shown->count > PREVIEW ? " ..." : "");
    return report_keep(&session->report, &text);
}

static void add_register(Session *session, Table *table, Location location) {
    Shown shown = shown_of(session, location);
    const char *name = location_text(session, location);
    table_row(table, name,
              location.is_array ? vector_preview(session, &shown)
                                : scalar_text(session, shown.location, 0));
    json_t *fact = add_fact(session, "registers");
    put(fact, "name", text_value(name));
    put(fact, "type", json_string(item_name(shown.location.type)));
    Number first = location_read(debugger_scope(&session->debugger), shown.location, 0);
    if (location.is_array)
        put_elements(session, fact, &shown);
    else
        put(fact, "value", element_value(first.type, first.bits));
}

// A group is listed once, and a segment's later fields though no instruction names them. A linked
// program's library names registers that it never writes.
static bool is_listed(const Debugger *debugger, Register id, bool is_named) {
    if (!register_is_v(id))
        return is_named && id != REGISTER_R0;
    const Node *node = debugger_node(debugger);
    RegisterView view = register_view(node, id);
    if (!view.is_written)
        return is_named && !debugger->image->is_linked;
    if (!register_is_packed(debugger->image, id))
        return is_named;
    return !view.offset || (view.length && register_view(node, id - 1).registers == 1);
}

// Those that the program names.
void show_registers(Session *session) {
    const Image *image = session->debugger.image;
    const Isa *isa = image_isa(image);
    Table table = {&session->report, "ll"};
    bool is_named[REGISTER_COUNT] = {[REGISTER_VLR] = true, [REGISTER_VM] = true};
    for (size_t i = 0; i < image->code.count; i++) {
        Description use = image_describe(image, i);
        is_named[use.a] = is_named[use.b] = is_named[use.c] = is_named[use.stored] =
            is_named[use.written] = true;
    }
    Register id = REGISTER_R0;
    for (size_t place = 0; (id = isa->register_at(place)) != REGISTER_SINK; place++)
        if (is_listed(&session->debugger, id, is_named[id]))
            add_register(session, &table, whole_register(id));
    for (size_t i = 0; i < isa->control_count; i++)
        if (isa->controls[i].is_listed)
            add_register(session, &table, control_location(&isa->controls[i]));
    table_finish(&table);
}

bool show_named_registers(Session *session, const char *names) {
    const Image *image = session->debugger.image;
    Table table = {&session->report, "ll"};
    while (*names && !session->problem.length) {
        const char *name = take_word(session, &names);
        Location location;
        name += *name == '$';
        if (locate_register(image, name, &location))
            add_register(session, &table, location);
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
