#include "emu/service/output_files.h"

#include "emu/grade/names/names.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_regular(const Invocation *call, const char *path) {
    return host_inspect(&call->host, path).kind == FILE_REGULAR;
}

// One name for a file however it is reached, or NULL for a device or a folder.
static const char *identity_of(const Invocation *call, const char *path, char name[static 40]) {
    FileFacts facts = host_inspect(&call->host, path);
    snprintf(name, 40, "%" PRIx64 ":%" PRIx64, facts.identity[0], facts.identity[1]);
    return facts.kind == FILE_REGULAR ? name : NULL;
}

bool is_same_file(const Invocation *call, const char *path, const char *other) {
    return other && is_regular(call, path) &&
           is_one_file(host_inspect(&call->host, path), host_inspect(&call->host, other));
}

static void note_input(void *context, const char *path) {
    Invocation *call = context;
    FileLedger *ledger = &call->ledger;
    char name[40];
    if (!identity_of(call, path, name))
        return;
    pthread_mutex_lock(&ledger->lock);
    if (!names_find(&ledger->identities_read, name))
        names_set(&ledger->identities_read, arena_string(&ledger->arena, name), ledger);
    pthread_mutex_unlock(&ledger->lock);
}

void watch_inputs(Invocation *call) {
    pthread_mutex_init(&call->ledger.lock, NULL);
    call->host.note_read = note_input;
    call->host.context = call;
    array_each (operand, &call->operands)
        note_input(call, *operand);
}

static bool was_read(const Invocation *call, const char *path) {
    char name[40];
    return identity_of(call, path, name) && names_find(&call->ledger.identities_read, name);
}

static bool is_printed_to(const Invocation *call, const char *path) {
    return call->host.files->is_printed_to(call->host.files, path);
}

ExitStatus check_output_path(Invocation *call, OutputKind kind, const char *path) {
    FileFacts facts = host_inspect(&call->host, path);
    if (facts.kind != FILE_REGULAR || is_printed_to(call, path))
        return EXIT_DONE;
    if (was_read(call, path))
        return usage_error(call, "%s is part of the input, so it is not overwritten", path);
    return facts.size ? check_output_kind(call, kind, path) : EXIT_DONE;
}

ExitStatus check_unused(Invocation *call, const char *path) {
    if (option_value(call, OPTION_FORCE) || !is_regular(call, path))
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){.file = path},
                   "the file exists, and is left as it is");
    diagnose_hint(&call->diagnostics, "add --force to replace it");
    return EXIT_OUTPUT;
}

ExitStatus cannot_write(Invocation *call, const char *path, const char *problem) {
    diagnose_error(&call->diagnostics, (Place){.file = path}, "cannot write the file: %s", problem);
    return EXIT_OUTPUT;
}

// The same for every way to spell a path, whether or not the file exists yet.
static const char *place_of(Invocation *call, const char *path) {
    const char *whole = host_resolve(&call->host, path, &call->report.arena);
    if (whole)
        return whole;
    const char *folder = path_beside(&call->report.arena, path, ".");
    const char *real = host_resolve(&call->host, folder, &call->report.arena);
    return formatted(&call->report, "%s/%s", real ? real : folder, base_name(path));
}

ExitStatus begin_output_file(Invocation *call, OutputKind kind, const char *path, Draft **draft) {
    TRY(check_output_path(call, kind, path));
    const char *place = place_of(call, path);
    if (names_find(&call->ledger.places_written, place) && !host_is_special(&call->host, path) &&
        !is_printed_to(call, path))
        return usage_error(call, "two of the outputs are both named %s", path);
    names_set(&call->ledger.places_written, place, call);
    *draft = call->host.files->begin(call->host.files, path);
    return (*draft)->problem ? finish_output_file(call, path, draft) : EXIT_DONE;
}

ExitStatus finish_output_file(Invocation *call, const char *path, Draft **draft) {
    const char *problem = call->host.files->end(call->host.files, *draft, true);
    *draft = NULL;
    if (problem)
        return cannot_write(call, path, problem);
    // A device or a pipe has had its bytes already, and is no change to undo.
    if (!host_is_special(&call->host, path) && !is_printed_to(call, path))
        arena_push(&call->report.arena, &call->ledger.written,
                   arena_string(&call->report.arena, path));
    return EXIT_DONE;
}

ExitStatus write_output_file(Invocation *call, OutputKind kind, const char *path,
                             const Buffer *bytes) {
    Draft *draft = NULL;
    TRY(begin_output_file(call, is_rerun(call, kind, path, bytes) ? OUTPUT_MEMBER : kind, path,
                          &draft));
    call->host.files->add(draft, buffer_text(bytes), bytes->length);
    return finish_output_file(call, path, &draft);
}

ExitStatus save_picture(Invocation *call, Option option) {
    ExitStatus status =
        write_output_file(call, OUTPUT_PICTURE, option_value(call, option), &call->picture.text);
    report_free(&call->picture);
    return status;
}

ExitStatus divert_report(Invocation *call) {
    const char *path = option_value(call, OPTION_OUTPUT);
    call->ledger.holds_report = path;
    return path ? write_output_file(call, OUTPUT_RESULTS, path, &call->report.text) : EXIT_DONE;
}

ExitStatus give_shard(Invocation *call, json_t *shard) {
    keep_data(call, shard);
    result_finish(json_incref(shard), &call->report.text);
    return divert_report(call);
}

ExitStatus make_folder(Invocation *call, const char *path) {
    const char *problem = call->host.files->make_folder(call->host.files, path);
    if (!problem)
        return EXIT_DONE;
    diagnose_error(&call->diagnostics, (Place){.file = path}, "cannot make the folder: %s",
                   problem);
    return EXIT_OUTPUT;
}

void remove_stale_file(Invocation *call, const char *path) {
    if (!is_regular(call, path) || was_read(call, path) ||
        names_find(&call->ledger.places_written, place_of(call, path)))
        return;
    call->host.files->remove(call->host.files, path);
    arena_push(&call->report.arena, &call->ledger.removed, arena_string(&call->report.arena, path));
}

// A file that the commit would replace or remove, or NULL.
static const char *file_at_stake(const Invocation *call) {
    array_each (path, &call->ledger.written)
        if (host_inspect(&call->host, *path).size)
            return *path;
    return call->ledger.removed.count ? call->ledger.removed.items[0] : NULL;
}

// For a result that would say that the files were written.
static void drop_result(Invocation *call) {
    report_clear(&call->report);
    keep_data(call, NULL);
}

static ExitStatus abandon_outputs(Invocation *call, ExitStatus status) {
    FileLedger *ledger = &call->ledger;
    call->host.files->commit(call->host.files, false, NULL);
    if (ledger->written.count || ledger->removed.count)
        diagnose_note(&call->diagnostics, "no file was changed");
    ledger->written.count = ledger->removed.count = 0;
    return status;
}

// What had finished is printed instead, so that it is not lost either.
static ExitStatus spare_file(Invocation *call, ExitStatus status, const char *path) {
    if (status != EXIT_STOPPED)
        drop_result(call);
    diagnose_error(&call->diagnostics, (Place){.file = path},
                   "the command was interrupted, so this file is not replaced");
    return abandon_outputs(call, EXIT_STOPPED);
}

ExitStatus commit_outputs(Invocation *call, ExitStatus status) {
    bool has_failed = status == EXIT_USAGE || status == EXIT_OUTPUT;
    bool was_interrupted = call->host.interrupt && *call->host.interrupt;
    const char *old = was_interrupted && !has_failed ? file_at_stake(call) : NULL;
    if (old)
        return spare_file(call, status, old);
    if (call->ledger.holds_report)
        report_clear(&call->report);
    if (has_failed)
        return abandon_outputs(call, status);
    Buffer failed = {0};
    const char *problem = call->host.files->commit(call->host.files, true, &failed);
    if (!problem)
        return status;
    drop_result(call);
    return abandon_outputs(call, cannot_write(call, report_keep(&call->report, &failed), problem));
}

void close_ledger(Invocation *call) {
    FileLedger *ledger = &call->ledger;
    call->host.files->commit(call->host.files, false, NULL);
    pthread_mutex_destroy(&ledger->lock);
    names_free(&ledger->identities_read);
    names_free(&ledger->places_written);
    arena_free(&ledger->arena);
}
