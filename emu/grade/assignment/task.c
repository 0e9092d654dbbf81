// What tests and questions share: a name, points, a machine and defines.
#include "emu/grade/assignment/reader.h"

#include "emu/formats/machine_file.h"

static void choose_machine(Reader *reader, const YamlNode *node, Task *task) {
    task->machine = presets[0].name;
    field_text(reader, node, &task->machine);
    FREED_BY(buffer_free) Buffer problem = {0};
    MachineSearch search = machine_find(task->machine, reader->assignment->path, reader->host,
                                        &task->settings, &problem, reader->diagnostics);
    if (search == MACHINE_UNKNOWN)
        error_on(reader, node, "%s", problem.data);
    if (search != MACHINE_FOUND)
        task->settings = preset_settings(&presets[0]);
}

static void read_defines(Reader *reader, const YamlNode *map, Task *task) {
    each_child (node, field_of_kind(reader, map, YAML_MAP)) {
        Define define = {node->key};
        if (!field_text(reader, node, &define.value))
            continue;
        size_t at = 0;
        while (at < task->defines.count && strcmp(task->defines.items[at].name, define.name) != 0)
            at++;
        if (at < task->defines.count)
            task->defines.items[at] = define;
        else if (at == LIMIT_DEFINES)
            error_on(reader, map, "there are more than %d defines", LIMIT_DEFINES);
        else
            arena_push(reader->arena, &task->defines, define);
    }
}

static void count_nodes(Reader *reader, const YamlNode *node, Task *task) {
    FREED_BY(diagnostics_free) Diagnostics found = {0};
    Topology topology = {0};
    task->nodes = 1;
    if (machine_check_settings(&task->settings, reader->host, &found) &&
        settings_have_network(&task->settings) &&
        topology_build(task->settings.net_topology, reader->host, &topology, &found))
        task->nodes = topology.node_count;
    array_each (problem, &found.list)
        if (problem->severity == SEVERITY_ERROR && problem->blame == BLAME_REQUEST)
            error_on(reader, node, "%s", problem->message);
        else if (problem->severity == SEVERITY_ERROR)
            diagnose_error(reader->diagnostics, (Place){problem->file, problem->line}, "%s",
                           problem->message);
    topology_free(&topology);
}

static bool name_is_taken(const Assignment *assignment, const Task *task) {
    array_each (test, &assignment->tests)
        if (&test->task != task && strcmp(test->task.name, task->name) == 0)
            return true;
    array_each (question, &assignment->questions)
        if (&question->task != task && strcmp(question->task.name, task->name) == 0)
            return true;
    return false;
}

bool check_name_is_free(Reader *reader, const YamlNode *node, const Task *task) {
    return !name_is_taken(reader->assignment, task) ||
           error_on(reader, node, "the name '%s' is already used", task->name);
}

bool read_task(Reader *reader, const YamlNode *node, const char *default_name, Task *task) {
    size_t errors = reader->diagnostics->errors;
    *task = (Task){.name = default_name, .place = node->place, .points = 1};
    field_text(reader, yaml_child(node, "name"), &task->name);
    field_real(reader, yaml_child(node, "points"), 0, 1e6, &task->points);
    field_flag(reader, yaml_child(node, "hidden"), &task->hidden);
    choose_machine(reader, inherited(reader, node, "machine"), task);
    const YamlNode *blamed = node;
    const YamlNode *const levels[] = {reader->root, node};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const YamlNode *set = field_of_kind(reader, yaml_child(levels[i], "set"), YAML_MAP);
        if (set)
            machine_file_apply(set, reader->host, &task->settings, reader->diagnostics);
        blamed = set ? set : blamed;
        read_defines(reader, yaml_child(levels[i], "define"), task);
    }
    if (reader->diagnostics->errors == errors)
        count_nodes(reader, blamed, task);
    return reader->diagnostics->errors == errors;
}
