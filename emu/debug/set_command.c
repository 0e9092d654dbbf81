// `set`, which changes registers and memory.
#include "emu/debug/commands.h"

#include <inttypes.h>

static bool can_change(Session *session, Location location) {
    const Debugger *debugger = &session->debugger;
    if (machine_result(debugger->history.now.machine))
        return refuse(session, "the run is over; go back first, with `reverse-step`");
    if (location.id == REGISTER_R0)
        return refuse(session, "%s is always zero",
                      image_isa(debugger->image)->register_name(REGISTER_R0));
    const ControlRegister *control = control_at(debugger->image, location);
    if (control && !control->most)
        return refuse(session, "only the program can change %s", control->name);
    if (location.id != IN_MEMORY && debugger_node(debugger)->in_transfer)
        return refuse(session, "this node is in the middle of a network instruction; `step` or "
                               "`reverse-step` first");
    return location.count <= LIMIT_DUMP_VALUES ||
           refuse(session, "at most %d elements can be set at once", LIMIT_DUMP_VALUES);
}

static bool check_range(Session *session, Location location, uint64_t bits) {
    const Core *core = &debugger_node(&session->debugger)->core;
    const ControlRegister *control = control_at(core->image, location);
    if (control)
        return bits <= control->most ||
               refuse(session, "%s must be from 0 to %u", control->name, control->most);
    // Where elements are packed the core holds it to what fits, as it does the program's.
    if (location.id == REGISTER_VLR && isa_packs_elements(image_isa(core->image)))
        return (int64_t)bits >= 0 || refuse(session, "a length cannot be negative");
    if (location.id == REGISTER_VLR && bits > core->mvl)
        return refuse(session, "VLR must be from 0 to MVL, which is %u", core->mvl);
    bool is_bit =
        location.type == ITEM_BIT || location.id == REGISTER_VM || location.id == REGISTER_FLAG;
    return !is_bit || bits <= 1 || refuse(session, "a bit must be 0 or 1");
}

// What a location's element becomes under `=`, `+=` or the like.
static bool assigned_item(Session *session, Location location, int op, Number number,
                          uint64_t *bits) {
    Number old = location_read(debugger_scope(&session->debugger), location, 0);
    if (op && !apply_operator(old, op, &number, &session->problem))
        return false;
    if (!number_to_item(number, location.type, bits) && location.type != ITEM_BIT)
        return refuse(session, "an %s cannot hold %s", item_name(location.type),
                      number_text(session, number, 0));
    return check_range(session, location,
                       location.type == ITEM_BIT ? (uint64_t)number_as_integer(number) : *bits);
}

// One value fills every element, and a list fills the first ones.
static bool read_items(Session *session, const char *text, int op, Location *location,
                       uint64_t *bits) {
    Vocabulary vocabulary = vocabulary_here(session);
    Number number = {0};
    uint64_t count = 0;
    do {
        if (count == location->count)
            return refuse(session, "there is room for only %" PRIu64 " value%s", count,
                          plural(count));
        text += count > 0;
        const Expr *expression = parse_leading_expression(&vocabulary, &text);
        if (!expression ||
            !evaluate_number(debugger_scope(&session->debugger), expression, &number,
                             &session->problem) ||
            !assigned_item(session, location_element(*location, count), op, number, &bits[count]))
            return false;
        count++;
    } while (*text == ',');
    if (*text)
        return refuse(session, "expected ',' before '%.20s'", text);
    if (count > 1 && count < location->count) {
        location->count = count;
        location->is_whole = false;
    }
    for (; count < location->count; count++)
        if (!assigned_item(session, location_element(*location, count), op, number, &bits[count]))
            return false;
    return true;
}

bool is_assignment(Session *session, const char *text) {
    Vocabulary vocabulary = vocabulary_here(session);
    bool is_one = parse_leading_expression(&vocabulary, &text) && take_assignment(&text, &(int){0});
    buffer_truncate(&session->problem, 0);
    return is_one;
}

bool do_set(Session *session, const char *arguments) {
    Debugger *debugger = &session->debugger;
    const char *rest = arguments;
    const char *first = take_word(session, &rest);
    if ((strcmp(first, "var") == 0 || strcmp(first, "variable") == 0) && *rest != '=')
        arguments = rest;
    Vocabulary vocabulary = vocabulary_here(session);
    const Expr *target = parse_leading_expression(&vocabulary, &arguments);
    Datum value;
    if (!target || !evaluate_value(debugger_scope(debugger), target, &value, &session->problem))
        return false;
    int op = 0;
    if (!take_assignment(&arguments, &op) || !value.is_location)
        return refuse(session, "name a register or memory and its value, as in `set R1 = 5`");
    if (!can_change(session, value.location))
        return false;
    uint64_t *bits = allocate(value.location.count, sizeof *bits);
    bool changed = read_items(session, arguments, op, &value.location, bits) &&
                   (debugger_change(debugger, value.location, bits) ||
                    refuse(session, "the run has no memory left for that"));
    free(bits);
    if (changed)
        show_value(session, "", value, 0);
    return changed;
}
