// A session's life, its messages, and the description of its machine.
#include "emu/library/session.h"

#include "emu/formats/machine_file.h"
#include "emu/host/threads.h"

#include <inttypes.h>

const char *chime_version(void) {
    return CHIME_VERSION;
}

void session_enter(ChimeSession *session) {
    session->callers_locale = uselocale(session->plain_locale);
    fegetenv(&session->callers_arithmetic);
    fesetenv(FE_DFL_ENV);
}

void session_restore(ChimeSession *session) {
    diagnostics_free(&session->diagnostics);
    fesetenv(&session->callers_arithmetic);
    uselocale(session->callers_locale);
}

ChimeStatus session_leave(ChimeSession *session, ChimeStatus status) {
    buffer_truncate(&session->messages, 0);
    diagnostics_render(&session->diagnostics, false, &session->messages);
    session_restore(session);
    return status;
}

ChimeStatus session_refuse(ChimeSession *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(&session->diagnostics, SEVERITY_ERROR, IN_REQUEST, format, arguments);
    va_end(arguments);
    return CHIME_BAD_CALL;
}

bool session_has_program(ChimeSession *session) {
    if (session->machine)
        return true;
    session_refuse(session, "the session has no program");
    diagnose_hint(&session->diagnostics,
                  "call chime_assemble or chime_load after the last change of a setting");
    return false;
}

void session_discard_program(ChimeSession *session) {
    if (session->machine)
        machine_destroy(session->machine);
    image_free(&session->image);
    session->image = (Image){0};
    session->machine = NULL;
    session->result = NULL;
}

ChimeSession *chime_new(void) {
    ChimeSession *session = allocate(1, sizeof *session);
    session->plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    session->length = OWN_LENGTH;
    session->disk = disk_files();
    session->host = (Host){.files = &session->disk.files,
                           .run_jobs = run_on_threads,
                           .interrupt = &session->interrupt};
    session->options.host = &session->host;
    chime_use_machine(session, presets[0].name);
    session->is_machine_named = false;
    return session;
}

void chime_free(ChimeSession *session) {
    if (!session)
        return;
    session_discard_program(session);
    session_drop_exchange(session);
    buffer_free(&session->response);
    if (session->plain_locale)
        freelocale(session->plain_locale);
    arena_free(&session->arena);
    buffer_free(&session->messages);
    free(session);
}

const char *chime_messages(const ChimeSession *session) {
    return buffer_text(&session->messages);
}

static ChimeStatus leave_changed(ChimeSession *session) {
    session_discard_program(session);
    return session_leave(session, CHIME_OK);
}

static Define kept_pair(ChimeSession *session, const char *name, const char *value) {
    return (Define){arena_string(&session->arena, name), arena_string(&session->arena, value)};
}

ChimeStatus chime_use_machine(ChimeSession *session, const char *preset_or_path) {
    session_enter(session);
    FREED_BY(buffer_free) Buffer problem = {0};
    Settings settings = {0};
    MachineSearch search = machine_find(preset_or_path, NULL, &session->host, &settings, &problem,
                                        &session->diagnostics);
    if (search == MACHINE_UNKNOWN)
        return session_leave(session, session_refuse(session, "%s", problem.data));
    if (search != MACHINE_FOUND)
        return session_leave(session, CHIME_BAD_INPUT);
    session->described = settings;
    session->is_machine_named = true;
    return leave_changed(session);
}

ChimeStatus chime_set(ChimeSession *session, const char *key, const char *value) {
    session_enter(session);
    FREED_BY(buffer_free) Buffer problem = {0};
    if (!settings_set(&session->described, key, value, &problem))
        return session_leave(session, session_refuse(session, "%s", problem.data));
    if (!session->is_machine_named)
        arena_push(&session->arena, &session->changes, kept_pair(session, key, value));
    return leave_changed(session);
}

ChimeStatus chime_define(ChimeSession *session, const char *name, const char *value) {
    session_enter(session);
    Define define = kept_pair(session, name, value);
    array_each (earlier, &session->defines)
        if (strcmp(earlier->name, name) == 0) {
            *earlier = define;
            return leave_changed(session);
        }
    arena_push(&session->arena, &session->defines, define);
    return leave_changed(session);
}

ChimeStatus chime_set_length(ChimeSession *session, int64_t length) {
    session_enter(session);
    if (length < OWN_LENGTH || length > INT32_MAX)
        return session_leave(
            session,
            session_refuse(session, "a length is from 0 to %d, not %" PRId64, INT32_MAX, length));
    session->length = length;
    return leave_changed(session);
}

ChimeStatus chime_set_limit(ChimeSession *session, uint64_t instructions) {
    session_enter(session);
    session->options.max_instructions = instructions;
    return leave_changed(session);
}
