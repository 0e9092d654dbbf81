// Getting a program into a session, and running it.
#include "emu/library/session.h"

#include "emu/analysis/loading.h"
#include "emu/analysis/machine_line.h"
#include "emu/formats/machine_file.h"
#include "emu/host/file.h"
#include "isa/image_file.h"

static ChimeStatus bad_file(ChimeSession *session, const char *path, const char *problem) {
    diagnose_error(&session->diagnostics, (Place){.file = path}, "%s", problem);
    return CHIME_BAD_INPUT;
}

static bool use_machine_line(ChimeSession *session, const MachineLine *line, Arena *arena) {
    ListedMachine listed;
    session->settings = preset_settings(&presets[0]);
    if (!machine_line_apply(line, arena, &session->settings, &listed, &session->diagnostics))
        return false;
    FREED_BY(buffer_free) Buffer problem = {0};
    array_each (change, &session->changes)
        if (!settings_set(&session->settings, change->name, change->value, &problem))
            return diagnose_error(&session->diagnostics, line->place, "%s", buffer_text(&problem));
    return true;
}

// As on the command line, a named machine replaces the source's, and single settings follow both.
static bool choose_settings(ChimeSession *session, Experiment *experiment, const Buffer *bytes,
                            Arena *arena) {
    session->settings = session->described;
    if (!session->is_machine_named && !is_image_file(buffer_text(bytes), bytes->length)) {
        if (!experiment_take_source(experiment, bytes, arena, &session->diagnostics))
            return false;
        MachineLine line = machine_line_of(arena, experiment->path, experiment->text);
        if (line.words && !use_machine_line(session, &line, arena))
            return false;
    }
    return machine_check_settings(&session->settings, &session->host, &session->diagnostics);
}

static ChimeStatus load(ChimeSession *session, const char *name, const Buffer *bytes) {
    Experiment experiment = {name, NULL, session->defines.items, session->defines.count,
                             session->options};
    FREED_BY(arena_free) Arena text = {0};
    FREED_BY(buffer_free) Buffer problem = {0};
    if (!choose_settings(session, &experiment, bytes, &text))
        return CHIME_BAD_INPUT;
    LoadOutcome outcome = experiment_load(&experiment, bytes, &session->settings, session->length,
                                          &text, &session->image, &problem, &session->diagnostics);
    if (outcome == LOAD_UNFIT)
        return bad_file(session, name, problem.data);
    if (outcome == LOAD_NEEDS_SOURCE)
        return session_refuse(session, "defines and a length need the source, and %s is an image",
                              name);
    return outcome == LOAD_DONE ? CHIME_OK : CHIME_BAD_INPUT;
}

static void start_machine(ChimeSession *session) {
    session->machine = machine_create(&session->image, &session->settings, &session->options);
    session->result = NULL;
}

static ChimeStatus take_program(ChimeSession *session, const char *name, const Buffer *bytes) {
    session_discard_program(session);
    ChimeStatus status = load(session, name, bytes);
    if (status)
        session_discard_program(session);
    else
        start_machine(session);
    return status;
}

ChimeStatus chime_assemble(ChimeSession *session, const char *name, const char *source) {
    session_enter(session);
    // A copy, since the source may be the output of the program that it replaces.
    FREED_BY(buffer_free) Buffer bytes = {0};
    buffer_add(&bytes, source);
    return session_leave(session, take_program(session, name, &bytes));
}

ChimeStatus chime_load(ChimeSession *session, const char *path) {
    session_enter(session);
    FREED_BY(buffer_free) Buffer bytes = {0};
    const char *problem = host_read(&session->host, path, &bytes);
    if (!problem)
        return session_leave(session, take_program(session, path, &bytes));
    session_discard_program(session);
    return session_leave(session, bad_file(session, path, problem));
}

ChimeStatus chime_save(ChimeSession *session, const char *path) {
    session_enter(session);
    if (!session_has_program(session))
        return session_leave(session, CHIME_BAD_CALL);
    FREED_BY(buffer_free) Buffer bytes = {0};
    image_save(&session->image, &bytes);
    const char *problem = file_write(path, bytes.data, bytes.length);
    return session_leave(session,
                         problem ? session_refuse(session, "cannot write %s: %s", path, problem)
                                 : CHIME_OK);
}

static ChimeStatus status_of(const RunResult *result) {
    if (result->refused)
        return CHIME_BAD_INPUT;
    switch (result->status) {
    case STATUS_HALTED: return CHIME_OK;
    case STATUS_FAULT: return CHIME_FAULT;
    case STATUS_DEADLOCK: return CHIME_DEADLOCK;
    default: return CHIME_LIMIT;
    }
}

ChimeStatus chime_run(ChimeSession *session) {
    session_enter(session);
    if (session->result)
        session_refuse(session, "the program has already run; call chime_reset first");
    if (session->result || !session_has_program(session))
        return session_leave(session, CHIME_BAD_CALL);
    session->result = machine_run(session->machine);
    diagnostics_adopt(&session->diagnostics, &session->result->diagnostics);
    return session_leave(session, status_of(session->result));
}

ChimeStatus chime_reset(ChimeSession *session) {
    session_enter(session);
    if (!session_has_program(session))
        return session_leave(session, CHIME_BAD_CALL);
    machine_destroy(session->machine);
    start_machine(session);
    return session_leave(session, CHIME_OK);
}

int64_t chime_count(const ChimeSession *session, ChimeCount count) {
    const RunResult *result = session->result;
    if (count == CHIME_NODES && session->machine)
        return machine_node_count(session->machine);
    if (!result)
        return -1;
    switch (count) {
    case CHIME_CYCLES: return result->timing.cycles;
    case CHIME_INSTRUCTIONS: return (int64_t)result->instructions;
    case CHIME_VECTOR_INSTRUCTIONS: return (int64_t)result->vector_instructions;
    case CHIME_FLOPS: return (int64_t)result->flops;
    default: return -1;
    }
}

const char *chime_output(const ChimeSession *session, size_t *size) {
    if (size)
        *size = session->result ? session->result->output->length : 0;
    return session->result ? buffer_text(session->result->output) : "";
}
