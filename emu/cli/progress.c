// A progress bar on stderr. It appears only on a terminal, and only once the work has taken a
// while.
#include "emu/cli/terminal.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define ERASE_TO_LINE_END "\033[K"

enum { BAR_CELLS = 30, USUAL_COLUMNS = 80 };
static const double SECONDS_BEFORE_FIRST_DRAW = 0.25, SECONDS_BETWEEN_DRAWS = 0.1;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static size_t terminal_columns(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static void draw(const char *unit, size_t finished, size_t total) {
    size_t filled = finished * BAR_CELLS / total;
    FREED_BY(buffer_free) Buffer line = {0};
    buffer_printf(&line, "%3zu%% [", finished * 100 / total);
    buffer_repeat(&line, '#', filled);
    buffer_repeat(&line, '-', BAR_CELLS - filled);
    buffer_printf(&line, "] %zu of %zu %s", finished, total, unit);
    // A line that wrapped could not be drawn over.
    fprintf(stderr, "\r%.*s" ERASE_TO_LINE_END, (int)terminal_columns() - 1, line.data);
}

static struct {
    pthread_mutex_t lock;
    const char *unit; // NULL unless work is going on
    size_t finished, total;
    double next_draw; // in seconds
    bool is_drawn, is_watched;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void draw_if_due(void) {
    double now = seconds_now();
    if (!bar.unit || !bar.total || now < bar.next_draw)
        return;
    bar.next_draw = now + SECONDS_BETWEEN_DRAWS;
    bar.is_drawn = has_screen();
    if (bar.is_drawn)
        draw(bar.unit, bar.finished, bar.total);
}

// Nothing is heard during one long point of a sweep, or one long submission.
static void *watch(void *unused) {
    while (true) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(SECONDS_BEFORE_FIRST_DRAW * 1e9)}, NULL);
        pthread_mutex_lock(&bar.lock);
        draw_if_due();
        pthread_mutex_unlock(&bar.lock);
    }
    return unused;
}

// Where there are no threads, the bar moves only when it is told to.
static void begin_work(void) {
    bar.next_draw = seconds_now() + SECONDS_BEFORE_FIRST_DRAW;
    pthread_t watcher;
    if (!bar.is_watched && has_screen() && pthread_create(&watcher, NULL, watch, NULL) == 0)
        pthread_detach(watcher);
    bar.is_watched = true;
}

void draw_progress(const char *unit, size_t finished, size_t total) {
    pthread_mutex_lock(&bar.lock);
    if (unit && !bar.unit)
        begin_work();
    if (!unit && bar.is_drawn) {
        fputs("\r" ERASE_TO_LINE_END, stderr);
        bar.is_drawn = false;
    }
    bar.unit = unit;
    bar.finished = finished;
    bar.total = total;
    draw_if_due();
    pthread_mutex_unlock(&bar.lock);
}
