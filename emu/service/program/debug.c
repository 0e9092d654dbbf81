// The debugger as a command: each turn takes a line, and gives its answer.
#include "emu/debug/session.h"
#include "emu/service/program/arrays.h"

typedef struct {
    Session session;
    Buffer line; // the one being answered
    uint32_t line_number;
    bool any_refused;
    json_t *log; // with --json, an entry for each line
} Conversation;

static void give_state(Invocation *call, const Conversation *talk, json_t *entry) {
    json_t *data = result_object();
    session_put_state(&talk->session, data);
    json_object_update(data, entry);
    keep_data(call, data);
}

static json_t *answer_as_json(const Conversation *talk) {
    const Session *session = &talk->session;
    json_t *entry = json_object();
    put_text(entry, "command", buffer_text(&talk->line));
    put(entry, "text",
        bytes_value(buffer_text(&session->report.text), session->report.text.length));
    if (session->problem.length)
        put_text(entry, "error", session->problem.data);
    json_object_update(entry, session->facts);
    return entry;
}

static ExitStatus give_answer(Invocation *call, Conversation *talk) {
    const Session *session = &talk->session;
    if (session->debugger.paused)
        return STILL_RUNNING;
    if (wants_data(call)) {
        json_t *entry = answer_as_json(talk);
        give_state(call, talk, entry);
        if (talk->log && talk->line_number)
            json_array_append(talk->log, entry);
        json_decref(entry);
    }
    if (wants_text(call))
        buffer_append(&call->report.text, buffer_text(&session->report.text),
                      session->report.text.length);
    diagnostics_adopt(&call->diagnostics, &session->diagnostics);
    if (session->problem.length)
        diagnose_error(&call->diagnostics,
                       call->request->is_interactive ? IN_REQUEST
                                                     : (Place){"stdin", talk->line_number},
                       "%s", session->problem.data);
    return STILL_WAITING;
}

static ExitStatus end(Invocation *call, Conversation *talk) {
    json_t *json = result_object();
    session_put_state(&talk->session, json);
    if (talk->log)
        put(json, "commands", json_incref(talk->log));
    give_data(call, json);
    const RunResult *result = machine_result(talk->session.debugger.history.now.machine);
    if (talk->any_refused && !call->request->is_interactive)
        return EXIT_USAGE;
    return result && result->status != STATUS_HALTED ? EXIT_STOPPED : EXIT_DONE;
}

static ExitStatus give_completions(Invocation *call, Session *session) {
    Words words = {0};
    json_t *json = result_object();
    put_integer(json, "typed", (int64_t)session_complete(session, call->turn.unfinished, &words));
    put_texts(json, "completions", words.items, words.count);
    array_free(&words);
    keep_data(call, json);
    return STILL_WAITING;
}

static ExitStatus take_line(Invocation *call, Conversation *talk, const char *line) {
    // Lines that nobody is typing are echoed, so that the text reads as a session.
    if (wants_text(call) && !call->request->is_interactive) {
        buffer_add(&call->report.text, *line ? DEBUG_PROMPT : "(chime)");
        report_line(&call->report, line);
    }
    talk->line_number++;
    buffer_truncate(&talk->line, 0);
    buffer_add(&talk->line, line);
    talk->any_refused |= !session_execute(&talk->session, line);
    ExitStatus status = give_answer(call, talk);
    return talk->session.has_quit ? end(call, talk) : status;
}

static ExitStatus resume(Invocation *call) {
    Conversation *talk = call->state;
    Session *session = &talk->session;
    session->slice = call->turn.slice;
    if (session->debugger.paused) {
        session_go_on(session);
        return give_answer(call, talk);
    }
    if (call->turn.is_last)
        return end(call, talk);
    if (call->turn.unfinished)
        return give_completions(call, session);
    if (call->turn.line)
        return take_line(call, talk, call->turn.line);
    give_state(call, talk, NULL);
    return STILL_WAITING;
}

static ExitStatus start(Invocation *call) {
    if (strcmp(call->operand, "-") == 0)
        return usage_error(call, "the commands come from standard input, so the program cannot");
    TRY(load_program(call));
    RunOptions options = call->experiment.run;
    options.predicts_deadlock = true;
    Machine *machine = machine_create(&call->image, &call->settings, &options);
    ExitStatus status = load_arrays(call, machine);
    if (status) {
        machine_destroy(machine);
        return status;
    }
    Conversation *talk = call->state = allocate(1, sizeof *talk);
    talk->log = option_value(call, OPTION_JSON) ? json_array() : NULL;
    session_start(&talk->session, &call->image, call->subject, call->experiment.text, machine,
                  host_interrupt(&call->host));
    if (call->request->is_interactive)
        report_line(&talk->session.report, "`help` lists the commands.");
    return give_answer(call, talk);
}

static void release(Invocation *call) {
    Conversation *talk = call->state;
    session_free(&talk->session);
    buffer_free(&talk->line);
    json_decref(talk->log);
    free(talk);
}

const Command debug_command = {
    .name = "debug",
    .operand = "FILE...|IMAGE",
    .summary = "Step through a program, forwards and backwards",
    .example = "chime debug programs/daxpy/vector.s",
    .options =
        OPTIONS(SOURCE_OPTIONS, OPTION_LOAD, OPTION_MAX_INSTRUCTIONS, OPTION_IODIR, TEST_OPTIONS),
    .run = start,
    .resume = resume,
    .release = release,
};
