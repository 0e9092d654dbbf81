// In a graded program the assignment's arrays replace the source's own, at other addresses and with
// other sizes. A second label on such an array, or one at its end, must move with it.
//
// The end of one array is also the start of the next, so a label there could mean either. It marks
// the end if no data follows, if its name says so, or if the program measures the array with it.
// Otherwise it names the data below it, as any label does.
#include "asm/common/assembler.h"

#include <strings.h>

static void move_label(Symbol *label, const Symbol *array, uint32_t offset) {
    label->value = (Value){.integer = array->value.integer + offset, .label = array};
}

bool has_moved(const Symbol *label) {
    return label->value.label != label;
}

void follow_replaced_array(Assembler *as, Symbol *label) {
    if (!as->replaced)
        return;
    const Symbol *before = as->previous ? find_exact_symbol(as->previous, label->name) : NULL;
    label->follows = as->replaced;
    label->measures = before && before->measures;
    move_label(label, as->replaced, as->replaced->label.size);
}

// As Xend, X_last or endX do for X, or END for any array.
static bool name_says_end(const Symbol *label, bool must_name_array) {
    static const char *const words[] = {"end",   "e",  "last", "stop", "limit", "fin",
                                        "after", "尾", "末",   "末尾", "结束"};
    const char *name = label->name;
    const char *array = label->follows->name;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *orders[][2] = {{array, words[i]}, {words[i], array}};
        for (size_t order = 0; order < COUNT_OF(orders); order++) {
            size_t length = strlen(orders[order][0]);
            if (strncasecmp(name, orders[order][0], length) == 0 &&
                strcasecmp(name + length + strspn(name + length, "_."), orders[order][1]) == 0)
                return true;
        }
    }
    return !must_name_array && strcasecmp(name, "end") == 0;
}

// A label with data of its own needs both signs, since its data would be left behind.
static bool marks_end(const Symbol *label, bool has_own_data) {
    if (!label->follows)
        return false;
    return has_own_data ? label->measures && name_says_end(label, true)
                        : label->measures || name_says_end(label, false);
}

void share_out_labels(Assembler *as, uint64_t address, bool is_empty) {
    const Symbol *array = NULL;
    array_each (label, &as->open_labels)
        array = array ? array : (*label)->replaced_by;
    size_t kept = 0;
    bool is_above = true; // the replaced array's own label
    for (size_t i = 0; i < as->open_labels.count; i++) {
        Symbol *label = as->open_labels.items[i];
        is_above &= !label->replaced_by;
        bool is_last = i + 1 == as->open_labels.count;
        if (is_above && label->follows && ((is_empty && !array) || marks_end(label, is_last)))
            continue;
        if (array && !label->replaced_by) {
            move_label(label, array, 0);
            continue;
        }
        label->value = (Value){.integer = address, .label = label};
        as->open_labels.items[kept++] = label;
    }
    as->open_labels.count = kept;
    as->replaced = array || !is_empty ? array : as->replaced;
}

// The label has already been placed, so the pass is repeated if that was elsewhere.
void mark_as_measure(Assembler *as, Symbol *label) {
    if (as->is_reading_comments)
        return;
    as->repeat |= !label->measures && label->value.label != label->follows;
    label->measures = true;
}

Symbol *label_after_array(const Assembler *as, const Expr *operand) {
    Symbol *label = operand->kind == EXPR_NAME ? find_symbol(as, operand->text) : NULL;
    return label && label->follows ? label : NULL;
}

void note_measure(void *as, const Expr *operation, const Value *right) {
    Symbol *end = operation->op == '-' && right->label && right->label->provided
                      ? label_after_array(as, operation->left)
                      : NULL;
    if (end && end->follows == right->label)
        mark_as_measure(as, end);
}
