// --load and --dump: a program's arrays, registers and memory, by name.
#pragma once

#include "emu/debug/location.h"
#include "emu/render/run_report.h"
#include "emu/service/service.h"

// What one --dump asks for.
typedef struct {
    const char *request, *label;
    Location location; // a register's may follow its type, and be whole: as long as VL ends up
    bool is_address;   // and not an array's name
} DumpPlan;

ExitStatus load_arrays(Invocation *call, Machine *machine);
// Checks the request before the run; take_dump reads the values after it.
ExitStatus plan_dump(Invocation *call, const char *request, DumpPlan *plan);
ExitStatus take_dump(Invocation *call, Machine *machine, const DumpPlan *plan, Dump *dump);
