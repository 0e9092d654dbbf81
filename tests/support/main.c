// Runs the tests of the files whose paths end with the argument, or all of them.
#include "tests/support/test.h"

#include "isa/support/array.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *file;
    const TTest *test;
    int rounds;
} Registered;

static ARRAY(Registered) registered;

void register_test(const char *file, const TTest *test, int rounds) {
    array_push(&registered, (Registered){file, test, rounds});
}

static bool path_ends_with(const char *path, const char *end) {
    size_t length = strlen(path);
    return strlen(end) < length && path[length - strlen(end) - 1] == '/' &&
           strcmp(path + length - strlen(end), end) == 0;
}

int main(int count, char **arguments) {
    Suite *suite = suite_create(count > 1 ? arguments[1] : "all");
    TCase *tests = tcase_create("tests");
    array_each (entry, &registered)
        if (count < 2 || path_ends_with(entry->file, arguments[1]))
            tcase_add_loop_test(tests, entry->test, 0, entry->rounds);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    // A fork for each round is slow under the sanitizers, which stop at the first crash anyway.
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner) || !srunner_ntests_run(runner);
    srunner_free(runner);
    array_free(&registered);
    return failed;
}
