// A node is a process and a pipeline is a thread. Slices on a thread may not overlap, so a slice is
// the time in which elements enter the pipeline, and its arguments give the results' cycles.
#include "emu/render/trace_file.h"

#include "emu/render/run_report.h"
#include "isa/support/limits.h"

enum { CHUNK_BYTES = 1 << 16, LONGEST_FIELDS = 512 };
enum { TRACK_SCALAR, TRACK_HANDLERS, FIRST_UNIT_TRACK };
enum { TRACK_COUNT = FIRST_UNIT_TRACK + UNIT_COUNT * LIMIT_PIPELINES };

struct Tracks {
    bool is_named, has_track[TRACK_COUNT];
};

static const char *quoted(TraceFile *file, const char *text) {
    json_t *string = text_value(text);
    Buffer written = {0};
    json_add(&written, string, JSON_INDENTED);
    json_decref(string);
    return report_keep(&file->names, &written);
}

static void flush(TraceFile *file) {
    file->sink(file->sink_context, buffer_text(&file->pending), file->pending.length);
    buffer_truncate(&file->pending, 0);
}

// These return the end of what they wrote. Formatting with printf would take most of the run's
// time.
ALWAYS_INLINE char *write_text(char *at, const char *text) {
    return (char *)memcpy(at, text, strlen(text) + 1) + strlen(text);
}

ALWAYS_INLINE char *write_field(char *at, const char *key, int64_t value) {
    return write_integer(write_text(at, key), value);
}

// Viewers treat process and thread 0 specially and tell threads apart by number alone.
static char *write_track(char *at, uint32_t node, unsigned track) {
    at = write_field(at, ",\"pid\":", node + 1);
    return write_field(at, ",\"tid\":", (int64_t)(node + 1) * 10000 + track);
}

static void name_node(TraceFile *file, uint32_t node) {
    buffer_printf(
        &file->pending,
        "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%u,\"args\":{\"name\":\"node %u\"}}",
        node + 1, node);
    file->tracks[node].is_named = true;
}

static unsigned unit_track(unsigned unit, unsigned pipeline) {
    return FIRST_UNIT_TRACK + unit * LIMIT_PIPELINES + pipeline;
}

static void name_track_once(TraceFile *file, uint32_t node, unsigned track) {
    struct Tracks *tracks = &file->tracks[node];
    if (tracks->has_track[track])
        return;
    Buffer *out = &file->pending;
    if (!tracks->is_named) {
        buffer_add(out, ",\n");
        name_node(file, node);
    }
    tracks->has_track[track] = true;
    unsigned place = track - FIRST_UNIT_TRACK;
    buffer_add(out, ",\n{\"ph\":\"M\",\"name\":\"thread_name\"");
    char fields[LONGEST_FIELDS];
    buffer_append(out, fields, (size_t)(write_track(fields, node, track) - fields));
    buffer_printf(out, ",\"args\":{\"name\":\"%s",
                  track == TRACK_SCALAR     ? "scalar"
                  : track == TRACK_HANDLERS ? "handlers"
                                            : unit_name(place / LIMIT_PIPELINES));
    if (track >= FIRST_UNIT_TRACK && place % LIMIT_PIPELINES)
        buffer_printf(out, " #%u", place % LIMIT_PIPELINES + 1);
    buffer_add(out, "\"}}");
}

// A record is written up to its time; the caller adds the rest and the closing brace.
static void begin_record(TraceFile *file, const char *opening, uint32_t node, unsigned track,
                         int64_t cycle) {
    if (file->pending.length >= CHUNK_BYTES)
        flush(file);
    name_track_once(file, node, track);
    buffer_add(&file->pending, opening);
    char fields[LONGEST_FIELDS];
    const char *end = write_field(write_track(fields, node, track), ",\"ts\":", cycle);
    buffer_append(&file->pending, fields, (size_t)(end - fields));
}

static const char *opening_of(TraceFile *file, uint32_t instruction) {
    if (!file->openings[instruction])
        file->openings[instruction] =
            formatted(&file->names, ",\n{\"ph\":\"X\",\"name\":%s",
                      quoted(file, statement_text(&file->names, file->image, instruction)));
    return file->openings[instruction];
}

static bool is_chosen(const TraceFile *file, uint32_t node, int64_t cycle) {
    return extent_holds(file->choice.nodes, node) && extent_holds(file->choice.cycles, cycle);
}

bool trace_file_hear(void *context, const Event *event) {
    TraceFile *file = context;
    const Schedule *at = &event->schedule;
    int64_t cycles = file->job_cycles ? file->job_cycles : at->last_issue - at->start + 1;
    file->job_cycles = 0;
    if (!extent_holds(file->choice.nodes, event->node) || at->slot > file->choice.cycles.last)
        return false;
    if (at->kind == SCHEDULED_FREE || at->kind == SCHEDULED_EMPTY ||
        !is_chosen(file, event->node, at->start))
        return true;
    bool is_vector = at->kind == SCHEDULED_VECTOR;
    begin_record(file, opening_of(file, event->instruction), event->node,
                 is_vector ? unit_track(at->unit, at->pipeline) : TRACK_SCALAR, at->start);
    char fields[LONGEST_FIELDS];
    char *end = write_field(fields, ",\"dur\":", cycles);
    end =
        write_field(end, ",\"args\":{\"line\":", file->image->lines.items[event->instruction].line);
    if (is_vector) {
        end = write_field(end, ",\"length\":", event->length);
        end = write_field(end, ",\"convoy\":", (int64_t)at->convoy);
        end = write_field(end, ",\"first_result\":", at->first_result);
        end = write_field(end, ",\"last_result\":", at->last_result);
    }
    end = write_field(end, ",\"done\":", at->done);
    if (at->wait != WAIT_ISSUE) {
        end = write_field(end, ",\"issued\":", at->slot);
        end = write_text(write_text(write_text(end, ",\"wait\":\""), wait_key(at->wait)), "\"");
    }
    buffer_append(&file->pending, fields, (size_t)(write_text(end, "}}") - fields));
    return true;
}

// A handler has no events, so a slice of no length stands for its end of a message.
static void add_flow_end(TraceFile *file, const char *opening, uint32_t node, uint32_t event,
                         int64_t cycle) {
    unsigned track = event == NO_EVENT ? TRACK_HANDLERS : unit_track(UNIT_NET, 0);
    if (event == NO_EVENT) {
        begin_record(file, ",\n{\"ph\":\"X\",\"name\":\"handler\",\"dur\":0", node, track, cycle);
        buffer_add(&file->pending, "}");
    }
    begin_record(file, opening, node, track, cycle);
    buffer_add(&file->pending, ",\"cat\":\"net\",\"name\":\"message\",\"id\":");
    json_add_integer(&file->pending, (int64_t)file->messages);
    buffer_add(&file->pending, "}");
}

static void see_delivery(void *context, const Delivered *message) {
    TraceFile *file = context;
    if (!is_chosen(file, message->source, message->started) ||
        !is_chosen(file, message->destination, message->taken))
        return;
    file->messages++;
    add_flow_end(file, ",\n{\"ph\":\"s\"", message->source, message->sender_event,
                 message->started);
    add_flow_end(file, ",\n{\"ph\":\"f\",\"bp\":\"e\"", message->destination,
                 message->receiver_event, message->taken);
}

static void see_job(void *context, const CoprocessorJob *job) {
    ((TraceFile *)context)->job_cycles = job->cycles;
}

Observer trace_file_observer(TraceFile *file) {
    return (Observer){.delivery = see_delivery, .job = see_job, .context = file};
}

void trace_file_begin(TraceFile *file, const Subject *subject, uint32_t node_count) {
    file->openings = (const char **)allocate(file->image->code.count + 1, sizeof(const char *));
    file->tracks = allocate(node_count, sizeof *file->tracks);
    buffer_printf(&file->pending,
                  TRACE_OPENING
                  "{\"format\":%d,\"program\":%s,\"machine\":%s,"
                  "\"time\":\"a microsecond stands for a cycle\"},\n\"traceEvents\":[\n",
                  JSON_FORMAT, quoted(file, subject->program), quoted(file, subject->machine));
    // Every later record can then begin with a comma.
    name_node(file, (uint32_t)file->choice.nodes.first);
}

void trace_file_mark_stop(TraceFile *file, const Machine *machine, RunStatus status) {
    Stop stop;
    if (!find_stop(machine, file->image, &stop) || !is_chosen(file, stop.node, stop.cycle))
        return;
    const char *name = formatted(&file->names, "%s at %s", status_name(status),
                                 statement_text(&file->names, file->image, stop.instruction));
    begin_record(file, ",\n{\"ph\":\"i\",\"s\":\"p\"", stop.node, TRACK_SCALAR, stop.cycle);
    buffer_printf(&file->pending, ",\"name\":%s,\"args\":{\"line\":%u,\"cause\":%s}}",
                  quoted(file, name), image_place(file->image, stop.instruction).line,
                  quoted(file, stop.cause));
}

void trace_file_finish(TraceFile *file) {
    buffer_add(&file->pending, "\n]}\n");
    flush(file);
    buffer_free(&file->pending);
    report_free(&file->names);
    free((void *)file->openings);
    free(file->tracks);
}
