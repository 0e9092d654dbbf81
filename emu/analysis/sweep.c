// First the reading of axes, then the running of their points.
#include "emu/analysis/sweep.h"

#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Axis axis;
    size_t room; // the most values that keep the sweep within its limit
    Arena *strings;
    Buffer *problem;
} AxisReader;

static size_t point_count(const Sweep *sweep) {
    size_t count = 1;
    array_each (axis, &sweep->axes)
        count *= axis->values.count;
    return count;
}

// The axis that sets the same field, or for NULL that of n.
static const Axis *axis_of(const Sweep *sweep, const Setting *setting) {
    array_each (axis, &sweep->axes)
        if (axis->setting && setting ? axis->setting->offset == setting->offset
                                     : axis->setting == setting)
            return axis;
    return NULL;
}

bool sweep_varies_length(const Sweep *sweep) {
    return axis_of(sweep, NULL);
}

static bool is_topology(const Axis *axis) {
    return axis->setting && axis->setting->offset == offsetof(Settings, net_topology);
}

bool sweep_varies_topology(const Sweep *sweep) {
    array_each (axis, &sweep->axes)
        if (is_topology(axis))
            return true;
    return false;
}

Scaling sweep_scaling(const Sweep *sweep, size_t row) {
    size_t first = row;
    for (size_t axis = sweep->axes.count, stride = 1; axis--;
         stride *= sweep->axes.items[axis].values.count)
        if (is_topology(&sweep->axes.items[axis]))
            first -= sweep_value_index(sweep, row, axis) * stride;
    const SweepRow *base = &sweep->rows[first];
    const SweepRow *own = &sweep->rows[row];
    if (base->error || own->error || !own->cycles)
        return (Scaling){0};
    double speedup = (double)base->cycles / (double)own->cycles;
    return (Scaling){speedup, speedup * base->nodes / own->nodes};
}

static bool read_key(const char *key, Axis *axis, Buffer *problem) {
    axis->key = "n";
    if (strcasecmp(key, axis->key) == 0)
        return true;
    axis->setting = setting_find(key, NULL); // setting_find's suggestion would leave out n
    if (axis->setting) {
        axis->key = axis->setting->key;
        return true;
    }
    Suggestion nearest = suggestion_for(key);
    suggestion_offer(&nearest, "n");
    for (size_t i = 0; i < setting_count; i++)
        suggestion_offer(&nearest, setting_table[i].key);
    buffer_printf(problem, "'%s' is neither n nor a setting", key);
    if (nearest.best[0])
        buffer_printf(problem, "; the nearest is '%s'", nearest.best);
    return false;
}

// The value in its standard spelling, or NULL if the axis cannot take it.
static const char *read_value(AxisReader *reader, const char *text) {
    const Setting *setting = reader->axis.setting;
    if (!setting) {
        int64_t length = 0;
        if (text_to_integer(text, &length) && length >= 0 && length <= INT32_MAX)
            return arena_printf(reader->strings, "%" PRId64, length);
        buffer_printf(reader->problem, "n cannot be '%s': it takes a whole number, 0 to %d", text,
                      INT32_MAX);
        return NULL;
    }
    Settings settings = {0};
    if (!setting_parse(setting, text, &settings, reader->problem))
        return NULL;
    Buffer spelling = {0};
    setting_print(setting, &settings, &spelling);
    return arena_take(reader->strings, &spelling);
}

static bool has_room(AxisReader *reader, double more) {
    if ((double)reader->axis.values.count + more <= (double)reader->room)
        return true;
    buffer_printf(reader->problem, "a sweep has at most %d points, so %s can take %zu value%s here",
                  LIMIT_SWEEP_POINTS, reader->axis.key, reader->room, reader->room == 1 ? "" : "s");
    return false;
}

static bool add_value(AxisReader *reader, const char *text) {
    const char *value = read_value(reader, text);
    if (!value || !has_room(reader, 1))
        return false;
    array_push(&reader->axis.values, value);
    return true;
}

static bool read_range_end(AxisReader *reader, const char *text, double *number) {
    const char *value = read_value(reader, text);
    if (!value)
        return false;
    char *end = NULL;
    *number = strtod(value, &end);
    if (*end)
        buffer_printf(reader->problem, "a range needs numbers, not '%s'; list words with commas",
                      value);
    return !*end;
}

static bool read_step(AxisReader *reader, const char *text, double *step) {
    bool is_real = reader->axis.setting && reader->axis.setting->kind == SETTING_REAL;
    char *end = NULL;
    *step = strtod(text, &end);
    if (!*end && isfinite(*step) && *step > 0 && (is_real || *step == floor(*step)))
        return true;
    buffer_printf(reader->problem, "a step of %s is a %snumber above 0, not '%s'", reader->axis.key,
                  is_real ? "" : "whole ", text);
    return false;
}

static bool add_range(AxisReader *reader, const char *first_text, const char *last_text,
                      const char *step_text) {
    double first = 0;
    double last = 0;
    double step = 0;
    if (!read_range_end(reader, first_text, &first) || !read_range_end(reader, last_text, &last) ||
        !read_step(reader, step_text, &step))
        return false;
    // Tenths are not exact in binary. The slack lets 0.1..0.3:0.1 reach its end, and twelve digits
    // make that end 0.3. Neither can change a whole number of ten digits.
    double slack = fmin(fmax(first, last) * 1e-13, step / 2);
    double count = floor((fabs(last - first) + slack) / step) + 1;
    bool valid = has_room(reader, count);
    for (size_t i = 0; valid && i < (size_t)count; i++) {
        double value = first + (double)i * (last < first ? -step : step);
        value = fmax(fmin(first, last), fmin(value, fmax(first, last)));
        valid = add_value(reader, arena_printf(reader->strings, "%.12g", value));
    }
    return valid;
}

// Ends `text` at its first `separator`, and returns what followed that, or NULL.
static char *cut_at(char *text, const char *separator) {
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static char *trimmed(char *text) {
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text + strspn(text, " ");
}

static bool add_item(AxisReader *reader, char *item) {
    char *last = is_topology(&reader->axis) ? NULL : cut_at(item, "..");
    if (!last)
        return add_value(reader, trimmed(item));
    // 1...5 would otherwise end at .5.
    if (*last == '.') {
        buffer_add(reader->problem, "a range has two dots, as in 1..64");
        return false;
    }
    char *step = cut_at(last, ":");
    const Setting *setting = reader->axis.setting;
    return add_range(
        reader, trimmed(item), trimmed(last),
        step ? trimmed(step)
             : arena_printf(reader->strings, "%" PRId64, setting ? setting_step(setting) : 1));
}

bool sweep_add_axis(Sweep *sweep, const char *key, const char *values, Buffer *problem) {
    AxisReader reader = {.room = LIMIT_SWEEP_POINTS / point_count(sweep),
                         .strings = &sweep->strings,
                         .problem = problem};
    if (!read_key(key, &reader.axis, problem))
        return false;
    const Axis *earlier = axis_of(sweep, reader.axis.setting);
    if (earlier) {
        buffer_printf(problem, "%s is varied twice%s; give all its values in one list",
                      reader.axis.key,
                      earlier->setting == reader.axis.setting ? "" : ", under two names");
        return false;
    }
    Buffer list = {0};
    buffer_add(&list, "");
    text_fold(&list, values, strlen(values));
    bool valid = true;
    for (char *item = list.data, *rest = NULL; valid && item; item = rest) {
        rest = cut_at(item, ",");
        // The commas of circulant:12:1,3 belong to it.
        while (rest && is_topology(&reader.axis) && isdigit((unsigned char)*rest)) {
            rest[-1] = ',';
            rest = cut_at(rest, ",");
        }
        valid = add_item(&reader, item);
    }
    buffer_free(&list);
    if (valid)
        array_push(&sweep->axes, reader.axis);
    else
        array_free(&reader.axis.values);
    return valid;
}

void sweep_point(const Sweep *sweep, size_t row, Settings *settings, int64_t *length) {
    Buffer no_problem = {0}; // every value was checked when its axis was added
    for (size_t axis = 0; axis < sweep->axes.count; axis++) {
        const Setting *setting = sweep->axes.items[axis].setting;
        if (setting)
            setting_parse(setting, sweep_value(sweep, row, axis), settings, &no_problem);
        else
            text_to_integer(sweep_value(sweep, row, axis), length);
    }
    buffer_free(&no_problem);
}

typedef struct {
    Sweep *sweep;
    const Experiment *experiment;
    const Settings *settings;
    int64_t length;
    Shard shard;
    pthread_mutex_t strings_lock;
} SweepJob;

static const char *first_error(Arena *strings, const Diagnostics *diagnostics) {
    array_each (found, &diagnostics->list) {
        if (found->severity != SEVERITY_ERROR)
            continue;
        return found->line
                   ? arena_printf(strings, "%s:%u: %s", found->file, found->line, found->message)
                   : arena_printf(strings, "%s: %s", found->file, found->message);
    }
    return "the run failed";
}

static void run_point(void *context, size_t own) {
    SweepJob *job = context;
    size_t index = shard_job(job->shard, own);
    SweepRow *row = &job->sweep->rows[index];
    if (is_interrupted(job->experiment))
        return;
    Settings settings = *job->settings;
    int64_t length = job->length;
    sweep_point(job->sweep, index, &settings, &length);
    Sample sample;
    Diagnostics diagnostics = {0};
    TrialOutcome outcome =
        experiment_run(job->experiment, &settings, length, &sample, &diagnostics);
    *row = (SweepRow){.status = sample.status,
                      .invalid = outcome == TRIAL_INVALID,
                      .uses_length = sample.uses_length,
                      .left_array = sample.left_array,
                      .reading = sample.reading};
    if (outcome == TRIAL_DONE) {
        row->cycles = sample.cycles;
        row->flops = sample.flops;
        row->nodes = sample.nodes;
        row->mflops = mflops_of(sample.flops, sample.cycles, &settings);
    } else {
        pthread_mutex_lock(&job->strings_lock);
        row->error = first_error(&job->sweep->strings, &diagnostics);
        pthread_mutex_unlock(&job->strings_lock);
    }
    diagnostics_free(&diagnostics);
}

void sweep_make_rows(Sweep *sweep) {
    sweep->row_count = point_count(sweep);
    sweep->rows = allocate(sweep->row_count, sizeof *sweep->rows);
    for (size_t i = 0; i < sweep->row_count; i++)
        sweep->rows[i] = (SweepRow){.error = "interrupted", .status = STATUS_INTERRUPTED};
}

void sweep_run(Sweep *sweep, const Experiment *experiment, const Settings *settings, int64_t length,
               Shard shard) {
    sweep_make_rows(sweep);
    SweepJob job = {sweep, experiment, settings, length, shard, PTHREAD_MUTEX_INITIALIZER};
    host_run_jobs(experiment->run.host, "points", run_point, &job,
                  shard_size(shard, sweep->row_count));
    pthread_mutex_destroy(&job.strings_lock);
}

SweepTally sweep_tally(const Sweep *sweep) {
    SweepTally tally = {0};
    for (size_t i = 0; i < sweep->row_count; i++) {
        const SweepRow *row = &sweep->rows[i];
        tally.finished += sweep_row_finished(row);
        tally.failed += sweep_row_finished(row) && row->error;
        tally.invalid += row->invalid;
        tally.uses_length |= row->uses_length;
    }
    return tally;
}

void sweep_free(Sweep *sweep) {
    array_each (axis, &sweep->axes)
        array_free(&axis->values);
    array_free(&sweep->axes);
    array_free(&sweep->assumed);
    free(sweep->rows);
    arena_free(&sweep->strings);
    *sweep = (Sweep){0};
}
