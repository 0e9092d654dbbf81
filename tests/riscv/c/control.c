// What is not a loop: recursion, a jump table, pointers to functions, thread-local data, atomics.
#include <stdatomic.h>
#include <stdio.h>

static _Thread_local volatile long depth = 3;
static atomic_int calls;

static long paths(long rows, long columns) {
    atomic_fetch_add(&calls, 1);
    return rows && columns ? paths(rows - 1, columns) + paths(rows, columns - 1) : 1;
}

static long mix(long a, long b) {
    switch (a % 7) {
    case 0: return a / (b + 1);
    case 1: return a % (b + 2);
    case 2: return a << (b & 7);
    case 3: return (long)((unsigned __int128)a * 0xfedcba9876543210U >> 64);
    case 4: return -a * b;
    case 5: return (int)(a * 0x12345678);
    default: return depth++;
    }
}

static long (*volatile const steps[])(long, long) = {paths, mix};

int main(void) {
    for (long i = 0; i < 28; i++)
        printf("%ld%c", steps[i % 2](i % 2 ? i : i / 4, depth), i == 27 ? '\n' : ' ');
    return atomic_load(&calls);
}
