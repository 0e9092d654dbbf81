// Independent jobs, on all cores.
#pragma once

#include <stddef.h>

typedef void (*Job)(void *context, size_t index);

// `report` may be NULL. It is called now and then, on the calling thread only.
typedef struct {
    void (*report)(void *context, size_t finished, size_t total);
    void *context;
} Progress;

// Runs job(context, i) for every i below `count`, in no fixed order, and waits for them all.
void run_in_parallel(Job job, void *context, size_t count, Progress progress);
