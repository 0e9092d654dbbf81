// Usage: stopwatch OUTPUT COMMAND [ARGUMENT]...
// Runs a command with its stdout in OUTPUT, and prints wall seconds, user seconds and peak KiB.
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
    int output = count > 2 ? open(arguments[1], O_WRONLY | O_CREAT | O_TRUNC, 0666) : -1;
    if (output < 0) {
        fputs("usage: stopwatch OUTPUT COMMAND [ARGUMENT]...\n", stderr);
        return 2;
    }
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        execvp(arguments[2], arguments + 2);
        perror(arguments[2]);
        _exit(127);
    }
    int status = 1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    printf("%.6f %.6f %ld\n", now() - start,
           (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6, usage.ru_maxrss);
    return status != 0;
}
