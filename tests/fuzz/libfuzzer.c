// libFuzzer's entry points. The target is named by the environment variable FUZZ_TARGET.
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const FuzzTarget *chosen_target(void) {
    const char *name = getenv("FUZZ_TARGET");
    return target_named(name ? name : "");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen_target()->run((const char *)data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    const FuzzTarget *target = chosen_target();
    Random random = {seed};
    if (!target->mutate || random_between(&random, 0, 2) == 0)
        return LLVMFuzzerMutate(data, size, room);
    Buffer input = {0};
    buffer_append(&input, data, size);
    bool changed = target->mutate(&input, &random) && input.length <= room;
    if (changed)
        memcpy(data, input.data, size = input.length);
    buffer_free(&input);
    return changed ? size : LLVMFuzzerMutate(data, size, room);
}
