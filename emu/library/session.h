// What stands behind chime.h, and is not installed. session.c, program.c and state.c are that
// header's steps in order. call.c is chime_call, with the parts in messages.h.
#pragma once

// Everything else in the project is compiled as hidden, so only these names leave libchime.so.
#pragma GCC visibility push(default)
#include "emu/library/chime.h"
#pragma GCC visibility pop

#include "emu/analysis/experiment.h"
#include "emu/host/disk.h"

#include <fenv.h>
#include <locale.h>

struct ChimeSession {
    Settings described; // by the caller
    bool is_machine_named;
    ARRAY(Define) changes; // chime_set's, to follow a `.machine` line while no machine is named
    ARRAY(Define) defines;
    int64_t length; // or OWN_LENGTH
    RunOptions options;
    Arena arena; // of those lists and their strings

    Disk disk;
    Host host;
    volatile sig_atomic_t interrupt;
    struct Exchange *exchange; // chime_call's unfinished request, or NULL
    Buffer response;

    Settings settings; // the program's
    Image image;
    Machine *machine;        // NULL without a program
    const RunResult *result; // NULL before the run

    Diagnostics diagnostics; // of the call in progress
    Buffer messages;
    locale_t plain_locale, callers_locale;
    fenv_t callers_arithmetic;
};

// Every call that returns a ChimeStatus lies between these two, which keep the caller's decimal
// comma or rounding mode from changing a result. session_leave returns `status`.
void session_enter(ChimeSession *session);
ChimeStatus session_leave(ChimeSession *session, ChimeStatus status);

// Leaves without touching chime_messages.
void session_restore(ChimeSession *session);
// Reports the mistake and returns CHIME_BAD_CALL.
PRINTF_LIKE(2, 3) ChimeStatus session_refuse(ChimeSession *session, const char *format, ...);
// If not, reports that, which is a CHIME_BAD_CALL.
bool session_has_program(ChimeSession *session);
void session_discard_program(ChimeSession *session);
// call.c
void session_drop_exchange(ChimeSession *session);
