// The calls of Linux that a C library makes. There is one process, no file, and no time but the
// simulated clock's, so every run is the same.
#include "emu/core/riscv/system.h"

#include "emu/core/printf.h"
#include "isa/riscv/code.h"

#include <inttypes.h>

enum { PROCESS_ID = 1, MOST_PIECES = 1024, MOST_RANDOM_BYTES = 256, SIGNAL_ABORT = 6 };

// The call's result is 0, unless the bytes cannot be put there.
static Outcome give(Core *core, uint64_t address, const void *bytes, size_t size) {
    if (!memory_contains(&core->memory, address, size))
        return call_returns(core, -ERROR_BAD_ADDRESS);
    if (!call_may_write(core) || !riscv_may_store(core, address, size))
        return OUTCOME_FAULTED;
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    call_has_written(core, address, size);
    return call_returns(core,
                        memory_write(&core->memory, address, bytes, size) ? 0 : -ERROR_NO_MEMORY);
}

// For a result that the program need not ask for.
static Outcome offer(Core *core, uint64_t address, const void *bytes, size_t size) {
    return address ? give(core, address, bytes, size) : call_returns(core, 0);
}

static bool has_descriptor(const Core *core) {
    return (uint32_t)call_argument(core, 0) <= STANDARD_ERROR;
}

static Outcome on_descriptor(Core *core, int64_t result) {
    return call_returns(core, has_descriptor(core) ? result : -ERROR_BAD_DESCRIPTOR);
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

static Outcome call_fstatat(Core *core) {
    char first = 1;
    memory_read(&core->memory, call_argument(core, 1), &first, 1);
    return first ? call_returns(core, -ERROR_NO_FILE) : give_status(core, call_argument(core, 2));
}

static Outcome raise_signal(Core *core, uint64_t number) {
    if (!number)
        return call_returns(core, 0);
    if (number == SIGNAL_ABORT)
        return core_fault(core, NULL, "the program called abort");
    return core_fault(core, NULL, "the program sent itself signal %" PRIu64, number);
}

// As seconds and so many parts of one.
static Outcome give_time(Core *core, uint64_t address, uint64_t parts) {
    const uint64_t second = 1000000000;
    if (!core_reads_clock(core))
        return OUTCOME_TRANSFER;
    uint64_t now = core->clock.nanoseconds;
    const uint64_t time[] = {now / second, now % second / (second / parts)};
    return offer(core, address, time, sizeof time);
}

static Outcome call_clock_getres(Core *core) {
    const uint64_t step[] = {0, 1};
    return offer(core, call_argument(core, 1), step, sizeof step);
}

static Outcome call_times(Core *core) {
    if (!core_reads_clock(core))
        return OUTCOME_TRANSFER;
    const uint64_t hundredths[4] = {core->clock.nanoseconds / 10000000};
    if (offer(core, call_argument(core, 0), hundredths, sizeof hundredths) == OUTCOME_FAULTED)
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
    return offer(core, call_argument(core, 3), limits, sizeof limits);
}

static Outcome call_sysinfo(Core *core) {
    enum { TOTAL = 4, FREE = 5, UNIT = 13, WORDS = 14 };
    uint64_t size = core->memory.size - core->memory.low;
    const uint64_t figures[WORDS] = {[TOTAL] = size, [FREE] = size, [UNIT] = 1};
    return give(core, call_argument(core, 0), figures, sizeof figures);
}

static Outcome call_getrandom(Core *core) {
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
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

static Outcome call_mremap(Core *core) {
    if (!call_may_write(core))
        return OUTCOME_FAULTED;
    if (!call_may_be_slow(core))
        return OUTCOME_TRANSFER;
    return call_returns(core, riscv_mremap(core, call_argument(core, 0), call_argument(core, 1),
                                           call_argument(core, 2), call_argument(core, 3)));
}

static Outcome lack(Core *core, const Operation *ecall, uint64_t number) {
    uint32_t index = 0;
    riscv_code_index(core->image, ecall->constant, &index);
    core_warn(core, index, "its number goes in a7",
              "chime has no system call %" PRId64 ", so it returned ENOSYS", (int64_t)number);
    return call_returns(core, -ERROR_NO_CALL);
}

// A comment names each call that its function does not.
Outcome riscv_linux_call(Core *core, const Operation *operation) {
    uint64_t number = core->riscv.scalars[X_A7];
    uint64_t first = call_argument(core, 0);
    uint64_t second = call_argument(core, 1);
    switch (number) {
    case 17:                                                 // getcwd
    case 35:                                                 // unlinkat
    case 48:                                                 // faccessat
    case 56:                                                 // openat
    case 78:                                                 // readlinkat
    case 1024: return call_returns(core, -ERROR_NO_FILE);    // newlib's open
    case 34: return call_returns(core, -ERROR_ACCESS);       // mkdirat
    case 25:                                                 // fcntl
    case 57: return on_descriptor(core, 0);                  // close
    case 29: return on_descriptor(core, -ERROR_NO_TERMINAL); // ioctl
    case 62: return on_descriptor(core, -ERROR_PIPE);        // lseek
    case 63:                                                 // read
    case 65: return call_returns(core, (uint32_t)first ? -ERROR_BAD_DESCRIPTOR : 0); // readv
    case 64: return call_write(core);
    case 66: return call_writev(core);
    case 79: return call_fstatat(core);
    case 80: return give_status(core, second);            // fstat
    case 93:                                              // exit
    case 94: return riscv_exit(core, (uint8_t)first);     // exit_group
    case 96:                                              // set_tid_address
    case 172:                                             // getpid
    case 178: return call_returns(core, PROCESS_ID);      // gettid
    case 113: return give_time(core, second, 1000000000); // clock_gettime
    case 169: return give_time(core, first, 1000000);     // gettimeofday
    case 114: return call_clock_getres(core);
    case 153: return call_times(core);
    case 129:                                                    // kill
    case 130: return raise_signal(core, second);                 // tkill
    case 131: return raise_signal(core, call_argument(core, 2)); // tgkill
    case 160: return call_uname(core);
    case 179: return call_sysinfo(core);
    case 214: return call_brk(core);
    case 215: return call_returns(core, riscv_munmap(core, first, second));
    case 216: return call_mremap(core);
    case 222: return call_mmap(core);
    case 261: return call_prlimit(core);
    case 278: return call_getrandom(core);
    case 98:  // futex
    case 99:  // set_robust_list
    case 101: // nanosleep
    case 115: // clock_nanosleep
    case 124: // sched_yield
    case 132: // sigaltstack
    case 134: // rt_sigaction
    case 135: // rt_sigprocmask
    case 173: // getppid
    case 174: // getuid
    case 175: // geteuid
    case 176: // getgid
    case 177: // getegid
    case 226: // mprotect
    case 233: // madvise
    case 259:
        return call_returns(core, 0); // riscv_flush_icache
    // A library tries these, and does without them.
    case 258:                                            // riscv_hwprobe
    case 291:                                            // statx
    case 293: return call_returns(core, -ERROR_NO_CALL); // rseq
    default: return lack(core, operation, number);
    }
}
