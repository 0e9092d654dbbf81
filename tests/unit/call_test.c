// chime_call, against the program itself.
#include "emu/host/file.h"
#include "emu/library/chime.h"
#include "emu/library/messages.h"
#include "tests/support/classroom.h"
#include "tests/support/harness.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAB "programs/labs/chaining"
#define FRAGMENT "programs/daxpy/fragment.s"

// A command, its operands and its options. Any `before` makes an input for it.
static const struct {
    const char *command, *operands, *options, *before;
    ExitStatus status;
} cases[] = {
    {"run", FRAGMENT,
     "machine=textbook n=200 timeline dump=V1:2 html=a.html svg=a.svg trace=a.json"},
    {"run", "programs/network/cannon.s", "set=net.topology=torus:3x3 html=a.html trace=a.json"},
    {"run", "programs/network/deadlock.s", "set=net.topology=uniring:4 set=net.vcs=1",
     .status = EXIT_STOPPED},
    {"run", "programs/network/sum.s", "set=net.topology=edges:in/g.txt",
     "printf '0 1\\n1 2\\n2 3\\n3 0\\n' >in/g.txt"},
    {"run", "", "iodir=in/dot", "cp -r programs/nyu/dot in"},
    {"run", "in/a.img", "", "chime asm programs/daxpy/vector.s -o in/a.img"},
    {"run", "in/a.s", "", "echo '.include \"b.s\"' >in/a.s; echo 'LI R1,' >in/b.s", EXIT_INPUT},
    {"run", "missing.s", "", .status = EXIT_INPUT},
    {"run", FRAGMENT, "set=lanes=none", .status = EXIT_USAGE},
    {"run", FRAGMENT, "html=" FRAGMENT, .status = EXIT_USAGE},
    {"run", FRAGMENT, "html=nowhere/a.html", .status = EXIT_OUTPUT},
    {"run", FRAGMENT, "svg=a.svg html=in/notes", "echo mine >in/notes", EXIT_USAGE},
    {"measure", FRAGMENT, "scalar=programs/daxpy/scalar.s svg=a.svg html=a.html lang=zh"},
    {"explain", "programs/cray/chain.s", "machine=programs/machines/cray1.yaml answer=143"},
    {"sweep", FRAGMENT, "vary=lanes=1,2 vary=n=16..64:16 svg=a.svg"},
    {"solve", FRAGMENT, "machine=textbook find=n=1..20 so-that=cycles=94 svg=a.svg"},
    {"vectorize", "programs/loops/reorder.loop", "notation=cray svg=a.svg lang=zh"},
    {"amdahl", "", "ratio=10 speedup=2 svg=a.svg"},
    {"asm", FRAGMENT, "n=66 output=a.img"},
    {"disasm", "in/a.img", "", "chime asm programs/daxpy/vector.s -o in/a.img"},
    {"machine", "", "machine=cray1"},
    {"grade", LAB " " LAB "/wrong", "feedback=notes/week html=a.html"},
    {"grade", LAB " in/class.zip", "feedback=back.zip",
     "chime lab handout " LAB " -o in/class.zip"},
    {"lab new", "week3", ""},
    {"lab check", "programs/labs/template", ""},
    {"lab handout", LAB, "output=a.zip"},
    {"lab questions", LAB, "student=1001 student=1002 output=sheets"},
    {"merge", "in/1.json in/2.json", "",
     "for i in 1 2; do chime sweep " FRAGMENT " --vary lanes=1,2 --shard $i/2 -o in/$i.json; done"},
    {"net info", "torus:4x4", "svg=a.svg"},
    {"net map", "shuffle", "nodes=8"},
    {"net permute", "omega:8 shuffle", ""},
    {"net route", "hypercube:4 6 13", ""},
    {"net send", "mesh:4x4 0 15", "words=3"},
    {"net collective", "ring:8 broadcast", ""},
    {"net multicast", "hypercube:3 0 3 5", "method=greedy"},
    {"net traffic", "mesh:3x3", "load=0.1,0.2 cycles=300"},
    {"systolic", "all", "inputs=5"},
    {"conv layers", "alexnet", "svg=a.svg"},
    {"conv tile", "alexnet", ""},
    {"conv product", "", "a=1,2 lang=zh"},
};

static json_t *send(ChimeSession *session, json_t *request) {
    char *text = json_dumps(request, 0);
    json_t *response = json_loads(chime_call(session, text), 0, NULL);
    free(text);
    json_decref(request);
    ck_assert_ptr_nonnull(response);
    return response;
}

static const char *text_at(const json_t *json, const char *key) {
    return json_string_value(json_object_get(json, key));
}

// Takes as many slices as the request needs, and joins their text.
static json_t *finish(ChimeSession *session, json_t *request, int slice, int *turns) {
    if (slice)
        json_object_set_new(request, "slice", json_integer(slice));
    json_t *response = send(session, request);
    while (strcmp(text_at(response, "status"), "running") == 0) {
        json_t *next = send(session, json_pack("{si}", "slice", slice));
        json_object_set_new(next, "text",
                            json_pack("s+", text_at(response, "text"), text_at(next, "text")));
        json_decref(response);
        response = next;
        ++*turns;
    }
    return response;
}

static int shell(const char *line) {
    Buffer whole = {0};
    buffer_printf(&whole, "chime() { '%s' \"$@\"; }; { %s; } >out 2>err", CHIME_PROGRAM, line);
    // NOLINTNEXTLINE(cert-env33-c): the lines are this file's own
    int status = system(whole.data);
    buffer_free(&whole);
    return WEXITSTATUS(status);
}

static void expect_file(const char *path, const char *bytes, size_t size) {
    Buffer file = {0};
    ck_assert_msg(!file_read(path, 1 << 26, &file), "no %s", path);
    ck_assert_msg(file.length == size && !memcmp(buffer_text(&file), bytes, size),
                  "%s differs:\n%.800s\nand\n%.800s", path, buffer_text(&file), bytes);
    buffer_free(&file);
}

static void expect_printed(const char *path, const char *text) {
    expect_file(path, text, strlen(text));
}

static void give_all(json_t *files, const char *path, Arena *arena) {
    Names names = {0};
    Buffer bytes = {0};
    Buffer encoded = {0};
    if (host_list(real_host(), path, arena, &names) && !file_read(path, 1 << 26, &bytes)) {
        base64_encode(&bytes, &encoded);
        json_object_set_new(files, path, json_pack("{ss}", "base64", buffer_text(&encoded)));
    }
    array_each (name, &names)
        give_all(files, arena_printf(arena, "%s/%s", path, *name), arena);
    array_free(&names);
    buffer_free(&bytes);
    buffer_free(&encoded);
}

// Also appends the same as a command line.
static json_t *request_for(size_t index, Arena *arena, Buffer *line) {
    json_t *operands = json_array();
    json_t *options = json_object();
    buffer_printf(line, "chime %s %s", cases[index].command, cases[index].operands);
    char *rest = arena_string(arena, cases[index].operands);
    for (char *word = NULL; (word = strtok_r(rest, " ", &rest));)
        json_array_append_new(operands, json_string(word));
    rest = arena_string(arena, cases[index].options);
    for (char *word = NULL; (word = strtok_r(rest, " ", &rest));) {
        buffer_printf(line, " --%s", word);
        char *value = NULL;
        const char *name = strtok_r(word, "=", &value);
        if (!json_object_get(options, name))
            json_object_set_new(options, name, json_array());
        json_array_append_new(json_object_get(options, name),
                              value && *value ? json_string(value) : json_true());
    }
    json_t *files = json_object();
    give_all(files, "programs", arena);
    give_all(files, "in", arena);
    return json_pack("{sssososo}", "command", cases[index].command, "operands", operands, "options",
                     options, "files", files);
}

static void expect_same_files(json_t *response) {
    const char *path = NULL;
    const json_t *contents = NULL;
    json_object_foreach (json_object_get(response, "files"), path, contents) {
        Buffer bytes = {0};
        if (json_is_string(contents))
            buffer_add(&bytes, json_string_value(contents));
        else
            ck_assert(base64_decode(text_at(contents, "base64"), &bytes));
        expect_file(path, buffer_text(&bytes), bytes.length);
        buffer_free(&bytes);
        unlink(path);
    }
    ck_assert_uint_eq(json_object_size(json_object_get(response, "files")),
                      json_array_size(json_object_get(response, "written")));
    shell("find . -type f -newer begun ! -name out ! -name err");
    expect_printed("out", "");
}

static void expect_same_as_program(json_t *response, ExitStatus status, Buffer *line) {
    static const char *const statuses[] = {"done", "bad_input", "bad_request", "stopped",
                                           "cannot_write"};
    ck_assert_msg(strcmp(text_at(response, "status"), statuses[status]) == 0, "%.800s",
                  text_at(response, "messages"));
    ck_assert_int_eq(shell(line->data), status);
    expect_printed("out", text_at(response, "text"));
    expect_printed("err", text_at(response, "messages"));
    expect_same_files(response);
    buffer_add(line, " --json");
    shell(line->data);
    json_t *printed = json_load_file("out", 0, NULL);
    ck_assert(json_equal(json_object_get(response, "result"), printed ? printed : json_null()));
    json_decref(printed);
}

// The files are in memory, and the call is made from an empty folder. Runs are cut into slices.
TEST_EACH(a_request_gives_what_the_command_line_gives, COUNT_OF(cases)) {
    enter_scratch();
    ck_assert_int_eq(shell("mkdir in empty; ln -s '" SOURCE_ROOT "/programs' programs"), 0);
    ck_assert(!cases[_i].before || shell(cases[_i].before) == 0);
    put_file("begun", "");
    Arena arena = {0};
    Buffer line = {0};
    json_t *request = request_for((size_t)_i, &arena, &line);
    ChimeSession *session = chime_new();
    ck_assert_int_eq(chdir("empty"), 0);
    json_t *response = finish(session, request, 3, &(int){0});
    ck_assert(chdir("..") == 0 && rmdir("empty") == 0);
    expect_same_as_program(response, cases[_i].status, &line);
    json_decref(response);
    chime_free(session);
    buffer_free(&line);
    arena_free(&arena);
    leave_scratch();
}

static void expect_response(ChimeSession *session, const char *request, const char *status,
                            const char *words) {
    const char *text = chime_call(session, request);
    json_t *response = json_loads(text, 0, NULL);
    ck_assert_msg(strcmp(text_at(response, "status"), status) == 0 && strstr(text, words),
                  "%s gave %.1500s", request, text);
    json_decref(response);
}

TEST(every_described_command_is_compared) {
    ChimeSession *session = chime_new();
    json_t *response = send(session, json_pack("{sb}", "describe", true));
    const json_t *commands = json_object_get(json_object_get(response, "result"), "commands");
    ck_assert_uint_gt(json_array_size(commands), 20);
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const char *name = text_at(json_array_get(commands, i), "name");
        // These two have tests of their own.
        bool is_compared = strcmp(name, "debug") == 0 || strcmp(name, "lab gradescope") == 0;
        for (size_t j = 0; j < COUNT_OF(cases); j++)
            is_compared |= strcmp(cases[j].command, name) == 0;
        ck_assert_msg(is_compared, "%s has no case", name);
    }
    json_decref(response);
    expect_response(session, "{\"describe\":true}", "done", "\"key\": \"lanes\"");
    expect_response(session, "{\"describe\":true}", "done", "\"name\": \"cray1\"");
    chime_free(session);
}

TEST(instructions_and_directives_are_described) {
    ChimeSession *session = chime_new();
    expect_response(session, "{\"describe\":true}", "done", "Load elements Rb bytes apart");
    expect_response(session, "{\"describe\":true}", "done", "\"VRd SRa SRb\"");
    expect_response(session, "{\"describe\":true}", "done", "\".double\"");
    chime_free(session);
}

static void expect_row_at(const char *text, const json_t *table) {
    for (json_int_t line = 1; line < json_integer_value(json_object_get(table, "line")); line++)
        text = strchr(text, '\n') + 1;
    for (size_t i = 0; i < strlen(text_at(table, "alignment")); i++) {
        const char *cell = json_string_value(json_array_get(json_object_get(table, "cells"), i));
        text += strspn(text, " ");
        ck_assert_int_eq(strncmp(text, cell, strlen(cell)), 0);
        text += strlen(cell);
    }
}

TEST(tables_are_where_the_text_has_them) {
    ChimeSession *session = chime_new();
    json_t *response = send(session, json_pack("{sss[s]}", "command", "explain", "operands",
                                               SOURCE_ROOT "/programs/daxpy/fragment.s"));
    const json_t *tables = json_object_get(response, "tables");
    ck_assert_uint_gt(json_array_size(tables), 4);
    for (size_t i = 0; i < json_array_size(tables); i++)
        expect_row_at(text_at(response, "text"), json_array_get(tables, i));
    json_decref(response);
    chime_free(session);
}

TEST(an_autograder_would_hold_the_caller_so_it_is_refused) {
    ChimeSession *session = chime_new();
    expect_response(session,
                    "{\"command\":\"lab gradescope\",\"operands\":[\"" LABS "/chaining\"]}",
                    "bad_input", "holds the chime program");
    chime_free(session);
}

TEST(a_debugger_in_slices_answers_as_the_command_line_does) {
    static const char *const lines[] = {
        "watch Y[70]", "c",    "delete", "s 9", "cycle 150", "info registers",
        "nonsense",    "rs 4", "bt",     "c",   "run",       "quit"};
    const char *path = SOURCE_ROOT "/programs/daxpy/vector.s";
    enter_scratch();
    ChimeSession *session = chime_new();
    Buffer script = {0};
    Buffer text = {0};
    int turns = 0;
    for (size_t i = 0; i <= COUNT_OF(lines); i++) {
        json_t *request = i ? json_pack("{ss}", "line", lines[i - 1])
                            : json_pack("{sss[s]}", "command", "debug", "operands", path);
        json_t *response = finish(session, request, 2, &turns);
        ck_assert_str_eq(text_at(response, "status"),
                         i < COUNT_OF(lines) ? "waiting" : "bad_request");
        buffer_add(&text, text_at(response, "text"));
        buffer_printf(&script, "%s\n", i ? lines[i - 1] : "printf %s '");
        buffer_truncate(&script, script.length - !i);
        json_decref(response);
    }
    ck_assert_int_gt(turns, 5);
    buffer_printf(&script, "' | chime debug '%s'", path);
    shell(script.data);
    expect_printed("out", text.data);
    buffer_free(&script);
    buffer_free(&text);
    chime_free(session);
    leave_scratch();
}

#define ENDLESS(command)                                                                           \
    "{\"command\":\"" command                                                                      \
    "\",\"operands\":[\"a.s\"],\"slice\":100,\"files\":{\"a.s\":\"LI R1,7\\nagain: J again\\n\"}"

TEST(a_stopped_run_writes_a_new_file_and_replaces_none) {
    ChimeSession *session = chime_new();
    expect_response(session, ENDLESS("run") ",\"options\":{\"svg\":\"a.svg\"}}", "running", "");
    expect_response(session, "{\"stop\":true}", "stopped", "</svg>");
    expect_response(session,
                    "{\"command\":\"run\",\"operands\":[\"a.s\"],\"slice\":100,"
                    "\"files\":{\"a.s\":\"again: J again\\n\",\"a.svg\":\"complete\"},"
                    "\"options\":{\"svg\":\"a.svg\",\"html\":\"a.html\"}}",
                    "running", "");
    expect_response(session, "{\"stop\":true}", "stopped", "\"files\": {}");
    chime_free(session);
}

TEST(an_endless_run_can_be_stopped_or_dropped) {
    ChimeSession *session = chime_new();
    expect_response(session, ENDLESS("run") "}", "running", "");
    expect_response(session, "{\"line\":\"step\"}", "bad_request", "not waiting");
    expect_response(session, "{\"slice\":100}", "running", "");
    expect_response(session, "{\"stop\":true}", "stopped", "\"status\": \"interrupted\"");
    expect_response(session, "{\"slice\":100}", "bad_request", "a command is needed");
    expect_response(session,
                    ENDLESS("run") ",\"options\":{\"trace\":\"a.json\",\"html\":\"a.html\"}}",
                    "running", "\"files\": {}");
    expect_response(session, ENDLESS("debug") "}", "waiting", "\"line\": 1");
    expect_response(session, "{\"complete\":\"cont\"}", "waiting", "\"continue\"");
    expect_response(session, "{\"line\":\"continue\",\"slice\":100}", "running", "");
    expect_response(session, "{\"stop\":true}", "waiting", "Interrupted");
    expect_response(session, "{\"line\":\"info registers R1\"}", "waiting", "\"value\": 7");
    expect_response(session, "{\"line\":\"display R1+1\"}", "waiting", "\"value\": 8");
    expect_response(session, "{\"line\":\"break 1\"}", "waiting", "Breakpoint 1");
    expect_response(session, "{\"line\":\"info breakpoints\"}", "waiting", "\"kind\": \"break\"");
    expect_response(session, "{\"line\":\"list\"}", "waiting", "\"text\": \"again: J again\"");
    expect_response(session, "{\"line\":\"continue\",\"slice\":100}", "running", "");
    chime_free(session);
}

static const char *const mistakes[][2] = {
    {"", "not JSON"},
    {"[]", "is an object"},
    {"{\"comand\":\"run\"}", "no key 'comand'"},
    {"{\"command\":7}", "takes a string"},
    {"{\"command\":\"rnu\"}", "unknown command"},
    {"{\"command\":\"run\"}", "needs FILE"},
    {"{\"command\":\"run\",\"slice\":0}", "above 0"},
    {"{\"command\":\"run\",\"stop\":true}", "only one of"},
    {"{\"files\":{}}", "needs 'command'"},
    {"{\"command\":\"run\",\"operands\":[[]]}", "a string or a number"},
    {"{\"command\":\"run\",\"options\":{\"machin\":\"x\"}}", "did you mean --machine"},
    {"{\"command\":\"run\",\"options\":{\"machine\":true}}", "takes a string"},
    {"{\"command\":\"run\",\"options\":{\"json\":1}}", "true or false"},
    {"{\"command\":\"run\",\"files\":{\"a\":{\"base64\":\"?\"}}}", "base64"},
    {"{\"command\":\"run\",\"files\":{\"a\":\"\",\"a/b\":\"\"}}", "Not a directory"},
    {"{\"command\":\"run\",\"files\":{\"a\":\"\",\"./a\":\"\"}}", "has that name"},
    {"{\"command\":\"asm\",\"operands\":[\"a\"],\"options\":{\"define\":\"N=(\"},\"files\":{\"a\":"
     "\"LI R1,N\"}}",
     "\"blame\": \"define\""},
};

TEST_EACH(a_mistaken_request_is_explained, COUNT_OF(mistakes)) {
    ChimeSession *session = chime_new();
    expect_response(session, mistakes[_i][0], "bad_request", mistakes[_i][1]);
    chime_free(session);
}

// A file's name does not decide what kind of error it has.
TEST(a_source_named_like_a_flag_is_still_an_input) {
    ChimeSession *session = chime_new();
    expect_response(session,
                    "{\"command\":\"asm\",\"operands\":[\"-D\"],\"files\":{\"-D\":\"LI R1,\"}}",
                    "bad_input", "\"blame\": \"file\"");
    chime_free(session);
}

TEST(without_files_a_request_uses_the_file_system) {
    enter_scratch();
    put_file("a.s", "LI R1,7\n");
    ChimeSession *session = chime_new();
    expect_response(
        session, "{\"command\":\"asm\",\"operands\":[\"a.s\"],\"options\":{\"output\":\"a.img\"}}",
        "done", "\"written\": [\n    \"a.img\"");
    ck_assert_int_eq(chime_load(session, "a.img"), CHIME_OK);
    chime_free(session);
    leave_scratch();
}
