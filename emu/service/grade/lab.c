// The commands that write an assignment's files.
#include "emu/service/grade/commands.h"

#include "emu/grade/authoring/authoring.h"

static void report_written(Invocation *call, const char *path, const Package *package,
                           const char *next) {
    if (wants_text(call))
        report_line(&call->report, formatted(&call->report, "Wrote %s. %s", path, next));
    json_t *json = result_object();
    put_text(json, "path", path);
    json_t *files = put_array(json, "files");
    array_each (member, &package->members)
        json_array_append_new(files, text_value(member->name));
    give_data(call, json);
}

static ExitStatus write_zip(Invocation *call, const char *path, const Package *package) {
    FREED_BY(buffer_free) Buffer bytes = {0};
    const char *problem = zip_write(package->members.items, package->members.count, &bytes);
    if (!problem)
        return write_output_file(call, OUTPUT_ZIP, path, &bytes);
    diagnose_error(&call->diagnostics, (Place){.file = path}, "%s", problem);
    return EXIT_OUTPUT;
}

static ExitStatus write_member(Invocation *call, const char *folder, const ZipMember *member) {
    const char *path = formatted(&call->report, "%s/%s", folder, member->name);
    TRY(check_output_path(call, OUTPUT_MEMBER, path));
    TRY(check_unused(call, path));
    TRY(make_folder(call,
                    arena_copy(&call->report.arena, path, (size_t)(base_name(path) - path - 1))));
    return write_output_file(call, OUTPUT_MEMBER, path, &member->bytes);
}

static ExitStatus write_folder(Invocation *call, const char *folder, const Package *package) {
    array_each (member, &package->members)
        TRY(write_member(call, folder, member));
    return EXIT_DONE;
}

static ExitStatus replace_handout(Invocation *call, const char *folder, const Package *package) {
    Names old = list_handout(&call->host, folder, &call->report.arena);
    TRY(write_folder(call, folder, package));
    array_each (path, &old)
        remove_stale_file(call, *path);
    return EXIT_DONE;
}

static ExitStatus run_new(Invocation *call) {
    const char *folder = without_final_slash(&call->report.arena, call->operand);
    if (!*folder)
        return usage_error(call, "the folder's name is empty");
    FREED_BY(package_free) Package package = {0};
    package_scaffold(*base_name(folder) == '.' || !*base_name(folder) ? "lab" : base_name(folder),
                     &package);
    TRY(write_folder(call, folder, &package));
    report_written(
        call, folder, &package,
        formatted(&call->report, "Edit its files, then run `chime lab check %s`.", folder));
    return EXIT_DONE;
}

typedef bool (*Packer)(const Assignment *assignment, Package *package, Diagnostics *diagnostics);

static ExitStatus pack(Invocation *call, Packer packer, const char *usual_path, const char *next) {
    const char *path = option_value(call, OPTION_OUTPUT);
    path = path ? path : usual_path;
    bool is_zip = has_extension(path, ".zip") || has_extension(usual_path, ".zip");
    if (is_zip) {
        TRY(check_unused(call, path));
        TRY(check_output_path(call, OUTPUT_ZIP, path));
    }
    FREED_BY(assignment_free) Assignment assignment = {0};
    FREED_BY(package_free) Package package = {0};
    TRY(load_assignment(call, &assignment));
    if (!packer(&assignment, &package, &call->diagnostics))
        return EXIT_INPUT;
    TRY(is_zip ? write_zip(call, path, &package) : replace_handout(call, path, &package));
    report_written(call, path, &package, next);
    return EXIT_DONE;
}

static ExitStatus run_handout(Invocation *call) {
    return pack(call, package_handout, "handout", "It holds no solution and no hidden test.");
}

static ExitStatus run_gradescope(Invocation *call) {
    return pack(call, package_autograder, "autograder.zip",
                "Upload it under Configure Autograder.");
}

const Command lab_new_command = {
    .name = "lab new",
    .operand = "FOLDER",
    .summary = "Start an assignment from a small one that already works",
    .example = "chime lab new week3",
    .options = OPTIONS(OPTION_FORCE),
    .run = run_new,
};

const Command lab_handout_command = {
    .name = "lab handout",
    .operand = "ASSIGNMENT",
    .summary = "Write the students' folder or zip: the task, a starter and the visible tests",
    .example = "chime lab handout programs/labs/strip-mining -o handout",
    .options = OPTIONS(OPTION_OUTPUT, OPTION_FORCE),
    .run = run_handout,
    OWN_HELP({OPTION_OUTPUT, "Where it goes (default: handout)", "DIR|FILE.zip"}),
};

const Command lab_gradescope_command = {
    .name = "lab gradescope",
    .operand = "ASSIGNMENT",
    .summary = "Write an autograder zip for Gradescope that needs nothing installed",
    .example = "chime lab gradescope programs/labs/strip-mining -o autograder.zip",
    .options = OPTIONS(OPTION_OUTPUT, OPTION_FORCE),
    .run = run_gradescope,
    OWN_HELP({OPTION_OUTPUT, "Where it goes (default: autograder.zip)"}),
};
