// Growable arrays. A zeroed array is empty and ready to use.
#pragma once

#include "isa/support/allocate.h"

#include <stdlib.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

static inline void *array_make_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = *capacity ? *capacity * 2 : 8;
    return reallocate(items, *capacity, size);
}

// The pushed value must not refer to the array's own items, which may move first.
#define array_push(array, ...)                                                                     \
    ((array)->items = array_make_room((array)->items, (array)->count, &(array)->capacity,          \
                                      sizeof(__typeof__(*(array)->items))),                        \
     (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)

#define array_last(array) (&(array)->items[(array)->count - 1])

#define array_each(item, array)                                                                    \
    for (__typeof__(*(array)->items) *(item) = (array)->items;                                     \
         (item) && (item) < (array)->items + (array)->count; (item)++)

#define array_sort(array, compare)                                                                 \
    ((array)->count > 1                                                                            \
         ? qsort((array)->items, (array)->count, sizeof(__typeof__(*(array)->items)), compare)     \
         : (void)0)

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// The result that a qsort comparison returns.
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))
