// A request's life, from its checks to its result.
#include "emu/service/service.h"

#include "emu/grade/assignment/assignment.h"
#include "emu/render/csv.h"
#include "emu/service/course.h"
#include "emu/service/output_files.h"
#include "isa/support/decode.h"

ExitStatus usage_error(Invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(&call->diagnostics, SEVERITY_ERROR, IN_REQUEST, format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

ExitStatus lacks(Invocation *call, const char *what) {
    usage_error(call, "`chime %s` needs %s", call->command->name, what);
    diagnose_hint(&call->diagnostics, "for example: %s", call->command->example);
    return EXIT_USAGE;
}

ExitStatus require(Invocation *call, bool has_succeeded) {
    const char *problem = report_keep(&call->report, &call->problem);
    return has_succeeded ? EXIT_DONE : usage_error(call, "%s", problem);
}

ExitStatus input_error(Invocation *call, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnose(&call->diagnostics, SEVERITY_ERROR, (Place){.file = path}, format, arguments);
    va_end(arguments);
    return EXIT_INPUT;
}

ExitStatus check_read(Invocation *call, const char *path, const char *problem) {
    return problem ? input_error(call, path, "%s", problem) : EXIT_DONE;
}

static bool prints_table(const Invocation *call) {
    return call->command->tables[0] && option_value(call, OPTION_CSV);
}

bool wants_text(const Invocation *call) {
    return !option_value(call, OPTION_JSON) && !prints_table(call);
}

bool wants_data(const Invocation *call) {
    return call->request->wants_data || !wants_text(call);
}

void keep_data(Invocation *call, json_t *data) {
    json_decref(call->data);
    call->data = data;
}

void give_data(Invocation *call, json_t *data) {
    keep_data(call, data);
    const char *const *keys = call->command->tables;
    if (prints_table(call)) {
        const json_t *list = json_object_get(data, keys[0]);
        csv_from_objects(list || !keys[1] ? list : json_object_get(data, keys[1]),
                         &call->report.text);
    } else if (option_value(call, OPTION_JSON)) {
        result_finish(json_incref(data), &call->report.text);
    }
}

void give_stop(Invocation *call, RunStatus status) {
    json_t *json = result_object();
    put(json, "status", json_string(status_name(status)));
    give_data(call, json);
}

Invocation *service_open(const Request *request, const Host *host) {
    Invocation *call = allocate(1, sizeof *call);
    call->request = request;
    call->command = request->command;
    call->host = *host;
    call->host.encoding = option_value(call, OPTION_ENCODING);
    call->operands = request->operands;
    if (!call->operands.count && option_value(call, OPTION_IODIR))
        arena_push(&call->report.arena, &call->operands, course_path(call, course_program));
    call->operand = call->operands.count ? call->operands.items[0] : NULL;
    watch_inputs(call);
    return call;
}

static ExitStatus begin(Invocation *call) {
    const Command *command = call->command;
    call->has_begun = true;
    if (call->host.encoding && !encoding_is_known(call->host.encoding))
        return usage_error(call,
                           "there is no encoding '%s'; try gbk, big5, shift_jis, cp1251 or cp1252",
                           call->host.encoding);
    if (call->operands.count < operands_needed(command))
        return lacks(call, command->operand);
    if (prints_table(call) && option_value(call, OPTION_JSON))
        return usage_error(call, "give --csv or --json, not both");
    TRY(choose_language(call));
    call->picture.language = call->report.language;
    return command->run(call);
}

Result service_advance(Invocation *call, Turn turn) {
    call->turn = turn;
    keep_data(call, NULL);
    report_clear(&call->report);
    diagnostics_free(&call->diagnostics);
    ExitStatus status = call->has_begun ? call->command->resume(call) : begin(call);
    if (is_final(status))
        status = commit_outputs(call, status);
    return (Result){status,
                    call->data,
                    &call->report.text,
                    &call->diagnostics,
                    call->ledger.written,
                    call->ledger.removed,
                    &call->report};
}

void service_close(Invocation *call) {
    if (call->state)
        call->command->release(call);
    close_ledger(call);
    if (call->assignment)
        assignment_free(call->assignment);
    json_decref(call->data);
    image_free(&call->image);
    report_free(&call->report);
    diagnostics_free(&call->diagnostics);
    free(call);
}
