/* libchime: chime's assembler and emulator. Build with `pkg-config --cflags --libs chime`.
 *
 * Describe a machine, assemble a program, write its inputs, run it and read the results, in that
 * order. Sessions share nothing, so each thread may have its own. Pointer arguments must not be
 * NULL unless that is stated. If the host has no memory left, the process exits with status 4.
 *
 * While the soname is libchime.so.1, functions and enumerators are added but never changed. */
#ifndef CHIME_H
#define CHIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ChimeSession ChimeSession;

/* Anything but CHIME_OK is explained by chime_messages. Treat an unknown value as a failure. */
typedef enum {
    CHIME_OK = 0,
    CHIME_BAD_INPUT = 1, /* a source, image or machine is missing or has errors */
    CHIME_BAD_CALL = 2,  /* an argument is wrong, or the call came at the wrong time */
    CHIME_FAULT = 3,     /* these three come from chime_run, and leave the state readable */
    CHIME_LIMIT = 4,
    CHIME_DEADLOCK = 5
} ChimeStatus;

typedef enum {
    CHIME_CYCLES = 0, /* of the slowest node; the next three are totals */
    CHIME_INSTRUCTIONS = 1,
    CHIME_VECTOR_INSTRUCTIONS = 2,
    CHIME_FLOPS = 3,
    CHIME_NODES = 4
} ChimeCount;

/* Such as "0.1.0". */
const char *chime_version(void);

/* A session with the default machine and no program. */
ChimeSession *chime_new(void);
/* Accepts NULL. */
void chime_free(ChimeSession *session);
/* The errors and warnings of the latest call that returned a ChimeStatus, as UTF-8 lines, or "".
 * Valid until the next such call. */
const char *chime_messages(const ChimeSession *session);

/* 1. The machine and the constants. A program depends on them, so a change discards it. */

/* Replaces every setting by those of a preset, such as "cray1", or else of a machine file.
 * Until this is called, a source's .machine line counts. */
ChimeStatus chime_use_machine(ChimeSession *session, const char *preset_or_path);
/* As --set KEY=VALUE. */
ChimeStatus chime_set(ChimeSession *session, const char *key, const char *value);
/* As -D NAME=VALUE. The value is an expression, checked when a source is assembled. */
ChimeStatus chime_define(ChimeSession *session, const char *name, const char *value);
/* As --n: the constant N, or a fragment's vector length. -1 leaves it to the source again. */
ChimeStatus chime_set_length(ChimeSession *session, int64_t length);
/* As --max-instructions. 0 restores the default limits. */
ChimeStatus chime_set_limit(ChimeSession *session, uint64_t instructions);

/* 2. The program. On failure the session has none. */

/* `name` stands for the source in messages, and its .include files are found beside it. */
ChimeStatus chime_assemble(ChimeSession *session, const char *name, const char *source);
/* A source file, or an image from chime_save or `chime asm`. An image keeps the dialect and the
 * delay slots that it was assembled with, whatever the settings are now. */
ChimeStatus chime_load(ChimeSession *session, const char *path);
/* Writes the program as an image. */
ChimeStatus chime_save(ChimeSession *session, const char *path);

/* 3. Running. */

/* Runs to the end. To run again, call chime_reset first. */
ChimeStatus chime_run(ChimeSession *session);
/* Returns memory and registers to how the program starts. */
ChimeStatus chime_reset(ChimeSession *session);
/* -1 for an unknown count or before the run; CHIME_NODES needs only a program. */
int64_t chime_count(const ChimeSession *session, ChimeCount count);
/* What the program printed, with a NUL after it; "" before the run. `size` may be NULL. Valid
 * until the program is reset or discarded. */
const char *chime_output(const ChimeSession *session, size_t *size);

/* 4. Memory and registers, before or after the run. Nodes count from 0. */

/* Where a data label or a fragment's array is, and its bytes. Either result may be NULL. */
ChimeStatus chime_find(ChimeSession *session, const char *label, uint64_t *address, uint64_t *size);
ChimeStatus chime_read(ChimeSession *session, uint32_t node, uint64_t address, void *bytes,
                       size_t size);
ChimeStatus chime_write(ChimeSession *session, uint32_t node, uint64_t address, const void *bytes,
                        size_t size);
/* The 64 bits of "R1", "F0" or "VLR", whose only element is 0, or of an element of "V1" or "VM".
 * RISC-V's are named as in the debugger, and a vector's elements are those of its latest writer. */
ChimeStatus chime_register(ChimeSession *session, uint32_t node, const char *name, uint32_t element,
                           uint64_t *bits);

/* Or any command at all: a request as JSON gives a response as JSON, which is valid until the next
 * such call. The manual's page on the library has both forms. A session holds one unfinished
 * request, such as a debugger's, and the four steps above neither see it nor change it. */
const char *chime_call(ChimeSession *session, const char *request);

#ifdef __cplusplus
}
#endif

#endif
