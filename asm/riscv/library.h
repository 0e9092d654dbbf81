// A little of the C library, for what a compiler's assembly calls. Its sources are in library/.
#pragma once

// The source that defines a global name, or NULL. `path` is for messages.
const char *riscv_library_member(const char *name, const char **path);
