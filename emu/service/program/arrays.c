#include "emu/service/program/arrays.h"

#include "emu/debug/names.h"
#include "emu/formats/number_file.h"
#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

// `.space` has no type, and holds doubles if it has room for one.
static bool find_array(const Image *image, const char *name, NamedArray *array) {
    if (!find_array_named(image, name, array))
        return false;
    if (array->is_untyped && array->size >= sizeof(double))
        array->location.type = ITEM_DOUBLE;
    return true;
}

static ExitStatus report_no_array(Invocation *call, const char *name) {
    Suggestion nearest = suggestion_for(name);
    NamedArray other;
    for (size_t i = 0; array_at_index(&call->image, i, &other); i++)
        suggestion_offer(&nearest, other.name);
    usage_error(call, "%s has no data label '%s'", call->operand, name);
    if (nearest.best[0])
        diagnose_hint(&call->diagnostics, "the nearest is '%s'", nearest.best);
    return EXIT_USAGE;
}

// Without a name, `*type` stays as it is.
static ExitStatus choose_type(Invocation *call, const char *name, ItemType *type) {
    for (ItemType each = 0; name && each < ITEM_BIT; each++)
        if (strcasecmp(name, item_name(each)) == 0) {
            *type = each;
            return EXIT_DONE;
        }
    return name
               ? usage_error(
                     call, "the type '%s' is not double, float, int8, uint8, int16, int32 or int64",
                     name)
               : EXIT_DONE;
}

static bool find_input_vector(const Invocation *call, Machine *machine, const char *name,
                              NamedArray *array) {
    Register id = REGISTER_SINK;
    if (!find_register(&call->image, name, &id) || !register_is_v(id))
        return false;
    array_each (input, &call->image.inputs)
        if (input->target == id) {
            *array =
                (NamedArray){name, {id, machine_register_type(machine, 0, id)}, .is_assumed = true};
            return true;
        }
    return false;
}

static void fill_register(const Invocation *call, Machine *machine, Location vector,
                          const Numbers *numbers) {
    uint32_t count = (uint32_t)numbers->count;
    if (!register_is_packed(&call->image, vector.id)) {
        machine_fill_register(machine, vector.id, item_handled_as(vector.type), numbers->items,
                              count);
        return;
    }
    for (uint32_t node = 0; node < machine_node_count(machine); node++)
        register_write(machine_thread(machine, (Thread){node}), vector.id, vector.type, 0,
                       numbers->items, count);
}

static ExitStatus store_numbers(Invocation *call, Machine *machine, const char *label,
                                const char *path, NamedArray array, const Numbers *numbers) {
    Location at = array.location;
    bool is_register = at.id != IN_MEMORY;
    size_t size = item_size(at.type);
    size_t room =
        is_register
            ? register_view_as(machine_thread(machine, (Thread){0}), at.id, at.type).capacity
            : array.size / size;
    if (numbers->count > room) {
        input_error(call, path, "there are %zu values, and '%s' has room for %zu", numbers->count,
                    label, room);
        diagnose_hint(&call->diagnostics,
                      register_is_packed(&call->image, at.id) ? "%zu elements need a larger vlen"
                      : is_register ? "a register holds MVL elements: pass --set mvl=%zu"
                                    : "make the array larger; if its size is N, pass --n %zu",
                      numbers->count);
        return EXIT_INPUT;
    }
    for (size_t i = 0; at.type > ITEM_INT64 && i < numbers->count; i++)
        if (item_widened(at.type, numbers->items[i]) != numbers->items[i])
            return input_error(call, path, "value %zu, %" PRId64 ", does not fit in %s %s", i + 1,
                               (int64_t)numbers->items[i], at.type < ITEM_UINT8 ? "an" : "a",
                               item_name(at.type));
    if (numbers->count < room && !array.is_assumed)
        diagnose_warning(&call->diagnostics, (Place){.file = path},
                         "there are only %zu values, so the rest of the %zu in '%s' are unchanged",
                         numbers->count, room, label);
    if (is_register) {
        fill_register(call, machine, at, numbers);
        return EXIT_DONE;
    }
    for (uint32_t node = 0; node < machine_node_count(machine); node++)
        for (size_t i = 0; i < numbers->count; i++)
            if (!machine_write(machine, node, at.first + i * size, &numbers->items[i], size)) {
                diagnose_error(&call->diagnostics, IN_REQUEST, "out of memory");
                return EXIT_OUTPUT;
            }
    return EXIT_DONE;
}

static ExitStatus load_array(Invocation *call, Machine *machine, const char *request) {
    const char *label = NULL;
    const char *path = NULL;
    const char *type = NULL;
    split_at(call, request, '=', &label, &path);
    if (!path)
        return usage_error(call, "--load takes LABEL=FILE, not '%s'", request);
    split_at(call, label, ':', &label, &type);
    NamedArray array;
    if (!find_array(&call->image, label, &array) &&
        !find_input_vector(call, machine, label, &array))
        return report_no_array(call, label);
    TRY(choose_type(call, type, &array.location.type));

    FREED_BY(buffer_free) Buffer text = {0};
    TRY(check_read(
        call, path,
        host_read_text(&call->host, strcmp(path, "-") == 0 ? "/dev/stdin" : path, &text)));
    Numbers numbers = {0};
    bool read = numbers_parse(path, buffer_text(&text), label, item_handled_as(array.location.type),
                              array.is_assumed ? 0 : array.size / item_size(array.location.type),
                              &numbers, &call->diagnostics);
    ExitStatus status =
        read ? store_numbers(call, machine, label, path, array, &numbers) : EXIT_INPUT;
    array_free(&numbers);
    return status;
}

ExitStatus load_arrays(Invocation *call, Machine *machine) {
    array_each (request, option_values(call, OPTION_LOAD))
        TRY(load_array(call, machine, *request));
    return EXIT_DONE;
}

static bool find_any_register(const Invocation *call, const char *name, Location *location) {
    AsmOptions options = asm_options_for(&call->settings);
    Register id =
        image_isa(&call->image)->register_spelt ? REGISTER_SINK : register_alias(name, &options);
    *location = whole_register(id);
    return id != REGISTER_SINK || locate_register(&call->image, name, location);
}

// A number, or a label and an offset in bytes. It stands for one value, of the type of the array
// that it lies in.
static bool find_address(Invocation *call, const char *text, NamedArray *place) {
    const char *label = NULL;
    const char *offset_text = NULL;
    split_at(call, text, '+', &label, &offset_text);
    int64_t offset = 0;
    *place = (NamedArray){.location = {IN_MEMORY, ITEM_DOUBLE}};
    if (!text_to_integer(offset_text ? offset_text : text, &offset) || offset < 0 ||
        (offset_text && !find_array(&call->image, label, place)))
        return false;
    uint64_t address = place->location.first + (uint64_t)offset;
    NamedArray holder;
    if (!offset_text && find_array_holding(&call->image, address, &holder))
        find_array(&call->image, holder.name, place);
    place->location.first = address;
    return true;
}

static ExitStatus read_count(Invocation *call, const char *text, int64_t most, DumpPlan *plan,
                             int64_t count) {
    if ((text && !text_to_integer(text, &count)) || count < 0 || count > most)
        return usage_error(call, "--dump %s: give a COUNT from 0 to %" PRId64 ", as in %s:%d",
                           plan->request, most, plan->label, most < 8 ? 1 : 8);
    plan->location.count = (uint64_t)count;
    return EXIT_DONE;
}

static ExitStatus plan_register(Invocation *call, const char *count, const char *type,
                                DumpPlan *plan) {
    Location *location = &plan->location;
    location->is_whole &= !count;
    location->follows_type &= !type;
    TRY(choose_type(call, type, &location->type));
    uint32_t longest = image_longest_vector(&call->image, (uint32_t)call->settings.mvl);
    return read_count(call, count, location->is_array ? longest : 1, plan, 1);
}

static ExitStatus plan_memory(Invocation *call, NamedArray array, const char *count,
                              const char *type, DumpPlan *plan) {
    Location *location = &plan->location;
    *location = (Location){IN_MEMORY, array.location.type, array.location.first};
    TRY(choose_type(call, type, &location->type));
    unsigned size = item_size(location->type);
    uint64_t whole = array.is_assumed ? call->image.length : array.size / size;
    TRY(read_count(call, count, LIMIT_DUMP_VALUES, plan, plan->is_address ? 1 : (int64_t)whole));
    if (array.location.first + location->count * size > (uint64_t)call->settings.memory_bytes)
        return usage_error(call, "--dump %s runs past the end of memory", plan->request);
    return EXIT_DONE;
}

ExitStatus plan_dump(Invocation *call, const char *request, DumpPlan *plan) {
    const char *count = NULL;
    const char *type = NULL;
    *plan = (DumpPlan){.request = request};
    split_at(call, plain_text(call, request), ':', &plan->label, &count);
    if (count)
        split_at(call, count, ':', &count, &type);
    if (count && !type && isalpha((unsigned char)*count)) {
        type = count;
        count = NULL;
    }
    NamedArray array;
    if (find_array(&call->image, plan->label, &array))
        return plan_memory(call, array, count, type, plan);
    if (find_any_register(call, plan->label, &plan->location))
        return plan_register(call, count, type, plan);
    plan->is_address = find_address(call, plan->label, &array);
    return plan->is_address ? plan_memory(call, array, count, type, plan)
                            : report_no_array(call, plan->label);
}

static size_t longest_length(Machine *machine, Location location) {
    uint32_t longest = 0;
    for (uint32_t node = 0; node < machine_node_count(machine); node++) {
        uint32_t length = location_view((Scope){machine, {node}}, location).length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

ExitStatus take_dump(Invocation *call, Machine *machine, const DumpPlan *plan, Dump *dump) {
    Location location = location_fixed((Scope){machine}, plan->location);
    size_t count = location.is_whole ? longest_length(machine, location) : location.count;
    size_t total = count * machine_node_count(machine);
    if (total > LIMIT_DUMP_VALUES)
        return usage_error(call, "--dump %s asks for more than %d values over all nodes",
                           plan->label, LIMIT_DUMP_VALUES);
    if (location.id != IN_MEMORY &&
        count > register_room(machine_storage(machine, 0), location.id, location.type))
        return usage_error(call, "--dump %s runs past the last register", plan->request);
    *dump = (Dump){plan->label, item_name(location.type), item_handled_as(location.type), count,
                   arena_allocate(&call->report.arena, total * sizeof(uint64_t))};
    for (size_t i = 0; i < total; i++)
        dump->values[i] =
            location_read((Scope){machine, {(uint32_t)(i / count)}}, location, i % count).bits;
    return EXIT_DONE;
}
