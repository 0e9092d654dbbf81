#include "emu/analysis/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// The assembler's deepest allowed nesting needs more stack than some hosts give a thread.
enum { MOST_THREADS = 256, STACK_BYTES = 8 << 20 };

typedef struct {
    Job job;
    void *context;
    size_t count;
    atomic_size_t next, finished;
} Work;

static void work_on(Work *work, Progress progress) {
    for (size_t index = 0; (index = atomic_fetch_add(&work->next, 1)) < work->count;) {
        work->job(work->context, index);
        size_t finished = atomic_fetch_add(&work->finished, 1) + 1;
        if (progress.report)
            progress.report(progress.context, finished, work->count);
    }
}

static void *help(void *work) {
    work_on(work, (Progress){0});
    return NULL;
}

void run_in_parallel(Job job, void *context, size_t count, Progress progress) {
    Work work = {.job = job, .context = context, .count = count};
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // A thread that cannot be started only leaves more for the others.
    pthread_t helpers[MOST_THREADS];
    size_t started = 0;
    while ((long)started + 1 < cores && started + 1 < count && started < MOST_THREADS &&
           pthread_create(&helpers[started], &attributes, help, &work) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work_on(&work, progress);
    while (started)
        pthread_join(helpers[--started], NULL);
}
