// The files that a command writes. They wait with the host, and take their places together when
// it ends.
//
// An output never replaces a file that the command read. Nor does it replace one that is not of its
// own kind, since `--html class/*.s`, with the page's name forgotten, names a file that is not
// read. Nor does an interrupted command replace anything, since the old file may be complete.
#pragma once

#include "emu/service/service.h"

typedef enum {
    OUTPUT_PAGE,
    OUTPUT_PICTURE,
    OUTPUT_TRACE,
    OUTPUT_IMAGE,
    OUTPUT_RESULTS, // what would have been printed
    OUTPUT_GRADEBOOK,
    OUTPUT_ZIP,
    OUTPUT_FEEDBACK,
    OUTPUT_ASSEMBLY,
    OUTPUT_MEMBER, // of a folder whose names chime chooses, and whose writer asks for --force
} OutputKind;

// Makes call->host note each file that is read.
void watch_inputs(Invocation *call);
// For refusing early what write_output_file would refuse.
ExitStatus check_output_path(Invocation *call, OutputKind kind, const char *path);
// Refuses a path that exists, unless --force was given.
ExitStatus check_unused(Invocation *call, const char *path);
// Whether both name one regular file. `other` may be NULL.
bool is_same_file(const Invocation *call, const char *path, const char *other);

ExitStatus write_output_file(Invocation *call, OutputKind kind, const char *path,
                             const Buffer *bytes);
// For a file too long to hold in memory. `*draft` is set only while it is open.
ExitStatus begin_output_file(Invocation *call, OutputKind kind, const char *path, Draft **draft);
ExitStatus finish_output_file(Invocation *call, const char *path, Draft **draft);
// If the option names a file, calls `draw` with a report and the other arguments, and writes that.
#define DRAW(call, option, draw, ...)                                                              \
    (option_value(call, option)                                                                    \
         ? (draw(&(call)->picture, __VA_ARGS__), save_picture(call, option))                       \
         : EXIT_DONE)
ExitStatus save_picture(Invocation *call, Option option);
// Moves the report into the --output file, if there is one.
ExitStatus divert_report(Invocation *call);
// The same for a shard, which is JSON whatever the options say.
ExitStatus give_shard(Invocation *call, json_t *shard);
ExitStatus cannot_write(Invocation *call, const char *path, const char *problem);
ExitStatus make_folder(Invocation *call, const char *path);
// An earlier output that this command does not write again. It need not exist.
void remove_stale_file(Invocation *call, const char *path);

// Puts the files in place, unless `status` says that the command was refused or could not write.
ExitStatus commit_outputs(Invocation *call, ExitStatus status);
void close_ledger(Invocation *call);

// output_kinds.c
// Refuses a file that is not an earlier output of this kind.
ExitStatus check_output_kind(Invocation *call, OutputKind kind, const char *path);
// Whether the file begins as these new bytes do, which only an earlier run's would.
bool is_rerun(Invocation *call, OutputKind kind, const char *path, const Buffer *bytes);
// Empty for anything but a regular file.
const char *first_line(Invocation *call, const char *path);
