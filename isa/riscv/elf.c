// ELF files, which are not yet read.
#include "isa/riscv/riscv.h"

static bool recognises(const char *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return false;
}

const ImageFormat riscv_format = {.recognises = recognises};
