// Independent jobs, on all cores.
#pragma once

#include <stddef.h>

typedef void (*Job)(void *context, size_t index);

// `report` may be NULL. It is called now and then, on the calling thread only.
typedef struct {
    void (*report)(void *context, size_t finished, size_t total);
    void *context;
} Progress;

// One of `count` parts of a list of jobs, counted from 0. Jobs are dealt out in turn, since
// neighbours often cost alike.
typedef struct {
    size_t index, count;
} Shard;

#define WHOLE_SHARD ((Shard){0, 1})

static inline size_t shard_size(Shard shard, size_t jobs) {
    return (jobs + shard.count - 1 - shard.index) / shard.count;
}

static inline size_t shard_job(Shard shard, size_t own) {
    return own * shard.count + shard.index;
}

// Runs job(context, i) for every i below `count`, in no fixed order, and waits for them all.
void run_in_parallel(Job job, void *context, size_t count, Progress progress);
