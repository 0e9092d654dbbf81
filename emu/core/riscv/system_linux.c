// The calls of Linux that a C library makes. There is one process, no file, and no time but the
// simulated clock's, so every run is the same.
#include "emu/core/riscv/system.h"

#include "emu/core/printf.h"

#include <inttypes.h>

enum { PROCESS_ID = 1, MOST_PIECES = 1024, MOST_RANDOM_BYTES = 256, SIGNAL_ABORT = 6 };

typedef Outcome Call(Core *core);

// The call's result is 0, unless the bytes cannot be put there.
static Outcome give(Core *core, uint64_t address, const void *bytes, size_t size) {
    if (!memory_contains(&core->memory, address, size))
        return call_returns(core, -ERROR_BAD_ADDRESS);
    if (!call_may_write(core) || !riscv_may_store(core, address, size))
        return OUTCOME_FAULTED;
    return call_returns(core,
                        memory_write(&core->memory, address, bytes, size) ? 0 : -ERROR_NO_MEMORY);
}

static Outcome succeed(Core *core) {
    return call_returns(core, 0);
}

static Outcome find_no_file(Core *core) {
    return call_returns(core, -ERROR_NO_FILE);
}

static Outcome deny(Core *core) {
    return call_returns(core, -ERROR_ACCESS);
}

// A library tries these, and does without them.
static Outcome lack_quietly(Core *core) {
    return call_returns(core, -ERROR_NO_CALL);
}

static Outcome give_process_id(Core *core) {
    return call_returns(core, PROCESS_ID);
}

static bool has_descriptor(const Core *core) {
    return (uint32_t)call_argument(core, 0) <= STANDARD_ERROR;
}

static Outcome on_descriptor(Core *core, int64_t result) {
    return call_returns(core, has_descriptor(core) ? result : -ERROR_BAD_DESCRIPTOR);
}

static Outcome call_close(Core *core) {
    return on_descriptor(core, 0);
}

static Outcome call_ioctl(Core *core) {
    return on_descriptor(core, -ERROR_NO_TERMINAL);
}

static Outcome call_lseek(Core *core) {
    return on_descriptor(core, -ERROR_PIPE);
}

static Outcome call_read(Core *core) {
    return call_returns(core, (uint32_t)call_argument(core, 0) ? -ERROR_BAD_DESCRIPTOR : 0);
}

static Outcome call_write(Core *core) {
    int64_t written =
        riscv_write(core, call_argument(core, 0), call_argument(core, 1), call_argument(core, 2));
    return core_printed(core) == OUTCOME_NEXT ? call_returns(core, written) : OUTCOME_FAULTED;
}

static Outcome call_writev(Core *core) {
    uint64_t count = call_argument(core, 2);
    if (count > MOST_PIECES)
        return call_returns(core, -ERROR_INVALID);
    core->hidden_work += count;
    int64_t total = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t piece[2];
        int64_t written = memory_read(&core->memory, call_argument(core, 1) + i * sizeof piece,
                                      piece, sizeof piece)
                              ? riscv_write(core, call_argument(core, 0), piece[0], piece[1])
                              : -ERROR_BAD_ADDRESS;
        if (core_printed(core) != OUTCOME_NEXT)
            return OUTCOME_FAULTED;
        if (written < 0)
            return call_returns(core, total ? total : written);
        total += written;
    }
    return call_returns(core, total);
}

// The three streams are pipes.
static Outcome give_status(Core *core, uint64_t address) {
    enum { MODE = 4, LINKS = 5, BLOCK_SIZE = 14, WORDS = 32, OWN_PIPE = 010600 };
    const uint32_t status[WORDS] = {[MODE] = OWN_PIPE, [LINKS] = 1, [BLOCK_SIZE] = LINUX_PAGE};
    return has_descriptor(core) ? give(core, address, status, sizeof status)
                                : call_returns(core, -ERROR_BAD_DESCRIPTOR);
}

static Outcome call_fstat(Core *core) {
    return give_status(core, call_argument(core, 1));
}

static Outcome call_fstatat(Core *core) {
    char first = 1;
    memory_read(&core->memory, call_argument(core, 1), &first, 1);
    return first ? find_no_file(core) : give_status(core, call_argument(core, 2));
}

static Outcome call_exit(Core *core) {
    return riscv_exit(core, (uint8_t)call_argument(core, 0));
}

static Outcome raise_signal(Core *core, uint64_t number) {
    if (!number)
        return succeed(core);
    if (number == SIGNAL_ABORT)
        return core_fault(core, NULL, "the program called abort");
    return core_fault(core, NULL, "the program sent itself signal %" PRIu64, number);
}

static Outcome call_kill(Core *core) {
    return raise_signal(core, call_argument(core, 1));
}

static Outcome call_tgkill(Core *core) {
    return raise_signal(core, call_argument(core, 2));
}

// As seconds and so many parts of one.
static Outcome give_time(Core *core, uint64_t address, uint64_t parts) {
    const uint64_t second = 1000000000;
    if (!core_reads_clock(core))
        return OUTCOME_TRANSFER;
    uint64_t now = core->clock.nanoseconds;
    const uint64_t time[] = {now / second, now % second / (second / parts)};
    return address ? give(core, address, time, sizeof time) : succeed(core);
}

static Outcome call_clock_gettime(Core *core) {
    return give_time(core, call_argument(core, 1), 1000000000);
}

static Outcome call_gettimeofday(Core *core) {
    return give_time(core, call_argument(core, 0), 1000000);
}

static Outcome call_clock_getres(Core *core) {
    const uint64_t step[] = {0, 1};
    return call_argument(core, 1) ? give(core, call_argument(core, 1), step, sizeof step)
                                  : succeed(core);
}

static Outcome call_times(Core *core) {
    if (!core_reads_clock(core))
        return OUTCOME_TRANSFER;
    const uint64_t hundredths[4] = {core->clock.nanoseconds / 10000000};
    if (call_argument(core, 0) &&
        give(core, call_argument(core, 0), hundredths, sizeof hundredths) == OUTCOME_FAULTED)
        return OUTCOME_FAULTED;
    return call_returns(core, (int64_t)hundredths[0]);
}

static Outcome call_uname(Core *core) {
    static const char names[6][65] = {"Linux", "chime", "6.1.0", "1", "riscv64"};
    return give(core, call_argument(core, 0), names, sizeof names);
}

static Outcome call_prlimit(Core *core) {
    enum { STACK = 3, STACK_BYTES = 8 << 20 };
    const uint64_t limits[] = {call_argument(core, 1) == STACK ? STACK_BYTES : UINT64_MAX,
                               UINT64_MAX};
    return call_argument(core, 3) ? give(core, call_argument(core, 3), limits, sizeof limits)
                                  : succeed(core);
}

static Outcome call_sysinfo(Core *core) {
    enum { TOTAL = 4, FREE = 5, UNIT = 13, WORDS = 14 };
    uint64_t size = core->memory.size - core->memory.low;
    const uint64_t figures[WORDS] = {[TOTAL] = size, [FREE] = size, [UNIT] = 1};
    return give(core, call_argument(core, 0), figures, sizeof figures);
}

static Outcome call_getrandom(Core *core) {
    uint64_t words[MOST_RANDOM_BYTES / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = random_next(&core->riscv.system->random);
    size_t size =
        call_argument(core, 1) < sizeof words ? (size_t)call_argument(core, 1) : sizeof words;
    Outcome outcome = give(core, call_argument(core, 0), words, size);
    return outcome != OUTCOME_NEXT || call_argument(core, 0) ? outcome
                                                             : call_returns(core, (int64_t)size);
}

static Outcome call_brk(Core *core) {
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    return call_returns(core, (int64_t)riscv_brk(core, call_argument(core, 0)));
}

static Outcome call_mmap(Core *core) {
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    return call_returns(core, riscv_mmap(core, call_argument(core, 0), call_argument(core, 1),
                                         call_argument(core, 3)));
}

static Outcome call_munmap(Core *core) {
    return call_returns(core, riscv_munmap(core, call_argument(core, 0), call_argument(core, 1)));
}

static Outcome call_mremap(Core *core) {
    if (!call_may_write(core))
        return OUTCOME_FAULTED;
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    return call_returns(core, riscv_mremap(core, call_argument(core, 0), call_argument(core, 1),
                                           call_argument(core, 2), call_argument(core, 3)));
}

static Call *call_numbered(uint64_t number) {
    enum { NEWLIB_OPEN = 1024 };
    static Call *const calls[] = {
        [17] = find_no_file, // getcwd
        [25] = call_close,   // fcntl
        [29] = call_ioctl,
        [34] = deny,         // mkdirat
        [35] = find_no_file, // unlinkat
        [48] = find_no_file, // faccessat
        [56] = find_no_file, // openat
        [57] = call_close,
        [62] = call_lseek,
        [63] = call_read,
        [64] = call_write,
        [65] = call_read, // readv
        [66] = call_writev,
        [78] = find_no_file, // readlinkat
        [79] = call_fstatat,
        [80] = call_fstat,
        [93] = call_exit,
        [94] = call_exit,       // exit_group
        [96] = give_process_id, // set_tid_address
        [98] = succeed,         // futex
        [99] = succeed,         // set_robust_list
        [101] = succeed,        // nanosleep
        [113] = call_clock_gettime,
        [114] = call_clock_getres,
        [115] = succeed, // clock_nanosleep
        [124] = succeed, // sched_yield
        [129] = call_kill,
        [130] = call_kill, // tkill
        [131] = call_tgkill,
        [132] = succeed, // sigaltstack
        [134] = succeed, // rt_sigaction
        [135] = succeed, // rt_sigprocmask
        [153] = call_times,
        [160] = call_uname,
        [169] = call_gettimeofday,
        [172] = give_process_id, // getpid
        [173] = succeed,         // getppid
        [174] = succeed,         // getuid
        [175] = succeed,         // geteuid
        [176] = succeed,         // getgid
        [177] = succeed,         // getegid
        [178] = give_process_id, // gettid
        [179] = call_sysinfo,
        [214] = call_brk,
        [215] = call_munmap,
        [216] = call_mremap,
        [222] = call_mmap,
        [226] = succeed,      // mprotect
        [233] = succeed,      // madvise
        [258] = lack_quietly, // riscv_hwprobe
        [259] = succeed,      // riscv_flush_icache
        [261] = call_prlimit,
        [278] = call_getrandom,
        [291] = lack_quietly, // statx
        [293] = lack_quietly, // rseq
    };
    return number < COUNT_OF(calls) ? calls[number] : number == NEWLIB_OPEN ? find_no_file : NULL;
}

bool riscv_linux_call(Core *core, uint64_t number, Outcome *outcome) {
    Call *call = call_numbered(number);
    if (call)
        *outcome = call(core);
    return call != NULL;
}
