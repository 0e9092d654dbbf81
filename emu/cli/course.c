#include "emu/cli/course.h"

ExitStatus save_course_files(Invocation *call, Machine *machine, const RunResult *result) {
    (void)call, (void)machine, (void)result;
    return EXIT_DONE;
}
