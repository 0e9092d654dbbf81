// Finds the registers and memory that a query names. The arithmetic on them is asm/expr's.
#include "asm/expr/evaluate.h"
#include "asm/expr/parser.h"
#include "emu/debug/expression.h"
#include "emu/debug/names.h"

#include <inttypes.h>

typedef struct {
    ExprContext context;
    Scope scope;
    Buffer *problem; // NULL once it has been told one
} Query;

PRINTF_LIKE(5, 0)
static void report(void *owner, Severity severity, const Line *line, Span span, const char *format,
                   va_list arguments) {
    (void)severity, (void)line, (void)span;
    Query *query = owner;
    if (query->problem)
        buffer_vprintf(query->problem, format, arguments);
    query->problem = NULL;
}

#define REFUSE(query, ...) expr_error(&(query)->context, &(Expr){0}, __VA_ARGS__)

static const Core *storage_of(const Query *query) {
    return machine_storage(query->scope.machine, query->scope.thread.node);
}

// That of the array that holds the address, else double.
static ItemType type_at_address(const Image *image, uint64_t address) {
    NamedArray array;
    return find_array_holding(image, address, &array) ? array.location.type : ITEM_DOUBLE;
}

static bool locate(Query *query, ItemType type, int64_t address, int64_t count,
                   Location *location) {
    const Memory *memory = &storage_of(query)->memory;
    *location = (Location){IN_MEMORY, type, (uint64_t)address, (uint64_t)count, count != 1};
    return (location->count <= memory->size &&
            memory_contains(memory, location->first, location->count * item_size(type))) ||
           REFUSE(query, "that is outside memory, which has %" PRIu64 " bytes", memory->size);
}

static bool find_datum(Query *query, const Expr *expression, Datum *datum);

static bool read_datum(Query *query, Datum datum, Number *number) {
    Location location = datum.location;
    if (!datum.is_location) {
        *number = datum.number;
    } else if (!location.is_array) {
        *number = location_read(query->scope, location, 0);
    } else if (location.id == IN_MEMORY) {
        *number = integer_number((int64_t)location.first);
    } else {
        const char *name = register_label(storage_of(query)->image, location.id);
        return REFUSE(query, "%s is a vector; pick an element, as in %s[0]", name, name);
    }
    return true;
}

static bool find_number(Query *query, const Expr *expression, Number *number) {
    Datum datum;
    return find_datum(query, expression, &datum) && read_datum(query, datum, number);
}

static bool find_integer(Query *query, const Expr *expression, int64_t *integer) {
    Value value;
    bool is_known = evaluate(&query->context, expression, false, &value) &&
                    make_integer(&query->context, expression, &value);
    *integer = (int64_t)value.integer;
    return is_known;
}

// In memory an index may leave its array, as a faulty program's does.
static bool select_elements(Query *query, Location *location, int64_t index, int64_t count) {
    uint64_t first = location_element(*location, (uint64_t)index).first;
    if (location->id == IN_MEMORY)
        return locate(query, location->type, index == (int32_t)index ? (int64_t)first : -1, count,
                      location);
    const Core *core = storage_of(query);
    const char *name = register_label(core->image, location->id);
    if (!register_has_elements(location->id))
        return REFUSE(query, "%s is not a vector", name);
    uint32_t capacity = location_view(query->scope, *location).capacity;
    if (first >= capacity || (uint64_t)count > capacity - first)
        return REFUSE(query, "%s has the elements 0 to %u", name, capacity - 1);
    *location = (Location){location->id, location->type, first, (uint64_t)count,
                           .follows_type = location->follows_type};
    return true;
}

static bool find_selection(Query *query, const Expr *selection, Datum *datum) {
    bool is_slice = selection->op == TOKEN_RANGE;
    bool is_repeat = selection->op == '@';
    int64_t index = 0;
    int64_t last = 0;
    if (!find_datum(query, selection->left, datum) ||
        !find_integer(query, is_slice ? selection->right->left : selection->right, &index) ||
        (is_slice && !find_integer(query, selection->right->right, &last)))
        return false;
    if (!datum->is_location)
        return REFUSE(query, "only a vector or an array has elements");
    int64_t count = is_repeat ? index : 1;
    if (is_slice)
        count = last < index ? 0 : (int64_t)((uint64_t)last - (uint64_t)index + 1);
    if (count < 1)
        return REFUSE(query, "that range has no elements");
    bool selected = select_elements(query, &datum->location, is_repeat ? 0 : index, count);
    datum->location.is_array = is_slice || is_repeat;
    return selected;
}

static bool read_bits_as(Query *query, ItemType type, Location *location) {
    if (location->id != IN_MEMORY) {
        *location = register_read_as(query->scope, *location, type);
        return true;
    }
    bool is_whole = location->is_whole;
    uint64_t count =
        is_whole ? location->count * item_size(location->type) / item_size(type) : location->count;
    return locate(query, type, (int64_t)location->first, (int64_t)count, location);
}

// One value is converted. C has no cast of a whole vector or array, which here reads its bits.
static bool find_cast(Query *query, const Expr *cast, Datum *datum) {
    ItemType type = cast->item;
    if (cast->is_pointer) {
        int64_t address = 0;
        bool is_known = find_integer(query, cast->left, &address);
        datum->number = integer_number(address);
        return is_known;
    }
    if (!find_datum(query, cast->left, datum))
        return false;
    if (datum->is_location && datum->location.is_array)
        return read_bits_as(query, type, &datum->location);
    Number number = {0};
    read_datum(query, *datum, &number);
    *datum = (Datum){.number.type = item_handled_as(type)};
    number_to_item(number, type, &datum->number.bits);
    return true;
}

// The result is never a location, since a watchpoint would keep to the one first chosen.
static bool find_choice(Query *query, const Expr *choice, Number *result) {
    const Expr *branches[] = {choice->right->right, choice->right->left};
    if (!find_number(query, choice->left, result))
        return false;
    bool holds = number_as_real(*result) != 0;
    if (!find_number(query, branches[holds], result))
        return false;
    // As in C, it is real if either branch is.
    Number other = {0};
    if (!type_is_real(result->type) &&
        evaluate_number(query->scope, branches[!holds], &other, NULL) && type_is_real(other.type))
        *result = (Number){TYPE_DOUBLE, double_bits(number_as_real(*result))};
    return true;
}

static bool has_addresses(Query *query) {
    const Isa *isa = image_isa(storage_of(query)->image);
    return !isa->memory_count ||
           REFUSE(query, "this dialect has two memories: write %s[%s] or %s[%s]",
                  isa->memories[0].name, isa->register_name(1), isa->memories[1].name,
                  isa->register_name(1));
}

static bool find_address(Query *query, const Expr *operand, Datum *datum) {
    if (!has_addresses(query) || !find_datum(query, operand, datum))
        return false;
    if (!datum->is_location || datum->location.id != IN_MEMORY)
        return REFUSE(query, "only memory has addresses");
    *datum = (Datum){.number = integer_number((int64_t)datum->location.first)};
    return true;
}

// As in `*(float *)&R1`. A register has no address, but this form has the same use.
static bool find_bits(Query *query, const Expr *operand, ItemType type, Datum *datum) {
    if (!find_datum(query, operand, datum))
        return false;
    if (!datum->is_location)
        return REFUSE(query, "only memory has addresses");
    return datum->location.id == IN_MEMORY
               ? locate(query, type, (int64_t)datum->location.first, 1, &datum->location)
               : read_bits_as(query, type, &datum->location);
}

static bool find_contents(Query *query, const Expr *pointer, Datum *datum) {
    if (is_pointer(pointer) && pointer->op == TOKEN_CAST && pointer->left->op == TOKEN_ADDRESS)
        return find_bits(query, pointer->left->left, pointer->item, datum);
    int64_t address = 0;
    if (!has_addresses(query) || !find_integer(query, pointer, &address))
        return false;
    datum->is_location = true;
    ItemType type = is_pointer(pointer)
                        ? pointer->item
                        : type_at_address(storage_of(query)->image, (uint64_t)address);
    return locate(query, type, address, 1, &datum->location);
}

static Datum datum_meant(const Query *query, const Meaning *meaning) {
    Scope scope = query->scope;
    if (meaning->kind == MEANS_LOCATION)
        return (Datum){true, location_now(scope, meaning->location)};
    const Node *node = machine_thread(scope.machine, scope.thread);
    int64_t count = scope.thread.node;
    if (meaning->kind == MEANS_CYCLE)
        count = scope.cycle ? *scope.cycle : node ? timing_now(&node->timing) : 0;
    if (meaning->kind == MEANS_PC)
        count = (int64_t)image_code_address(storage_of(query)->image, node ? node->next : 0);
    return (Datum){.number = integer_number(count)};
}

static bool find_arithmetic(Query *query, const Expr *expression, Number *number) {
    Value value;
    bool is_known = evaluate(&query->context, expression, false, &value);
    *number = value.is_real ? (Number){TYPE_DOUBLE, double_bits(value.real)}
                            : integer_number((int64_t)value.integer);
    return is_known;
}

static bool find_datum(Query *query, const Expr *expression, Datum *datum) {
    bool is_name = expression->kind == EXPR_NAME;
    *datum = is_name ? datum_meant(query, expression->meaning) : (Datum){0};
    switch (expression->op) {
    case '?': return find_choice(query, expression, &datum->number);
    case TOKEN_CAST: return find_cast(query, expression, datum);
    case TOKEN_ADDRESS: return find_address(query, expression->left, datum);
    case TOKEN_CONTENTS: return find_contents(query, expression->left, datum);
    case '[':
    case '@':
    case TOKEN_RANGE: return find_selection(query, expression, datum);
    default: return is_name || find_arithmetic(query, expression, &datum->number);
    }
}

static bool evaluate_name(void *query, const Expr *expression, bool real, Value *value) {
    (void)real;
    Number number = {0};
    bool is_known = find_number(query, expression, &number);
    *value = (Value){(int64_t)number.bits, number_as_real(number),
                     .is_real = type_is_real(number.type), .is_single = number.type == TYPE_FLOAT};
    return is_known;
}

static Query *begin(Query *query, Scope scope, Buffer *problem) {
    *query = (Query){
        {query, .report = report, .evaluate_name = evaluate_name, .wraps = true}, scope, problem};
    return query;
}

bool locate_memory(Scope scope, ItemType type, int64_t address, int64_t count, Location *location,
                   Buffer *problem) {
    return locate(begin(&(Query){0}, scope, problem), type, address, count, location);
}

bool evaluate_value(Scope scope, const Expr *expression, Datum *value, Buffer *problem) {
    return find_datum(begin(&(Query){0}, scope, problem), expression, value);
}

bool evaluate_number(Scope scope, const Expr *expression, Number *number, Buffer *problem) {
    return find_number(begin(&(Query){0}, scope, problem), expression, number);
}

static Expr literal(Number number) {
    return type_is_real(number.type) ? (Expr){EXPR_REAL, .real = number_as_real(number)}
                                     : (Expr){EXPR_INTEGER, .integer = number.bits};
}

bool apply_operator(Number left, int op, Number *number, Buffer *problem) {
    Expr operands[] = {literal(left), literal(*number)};
    Expr operation = {EXPR_BINARY, .op = (uint16_t)op, .left = operands, .right = operands + 1};
    return evaluate_number((Scope){0}, &operation, number, problem);
}
