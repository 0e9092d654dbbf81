// Every quick way of making a vector access agrees with the general one, element by element.
#include "emu/core/dlxv/execute.h"
#include "tests/property/generate/generate.h"
#include "tests/support/test.h"

enum { MVL = 70, PAGES = 4, BYTES = PAGES * PAGE_BYTES, BASE = 1, STRIDE = 2 };
enum { MOVED = REGISTER_V0, INDICES = REGISTER_V0 + 1 };

typedef enum { CONSECUTIVE, STRIDED, INDEXED, KIND_COUNT } Kind;

static int64_t random_offset(Random *random, int64_t size, int64_t most) {
    return one_in(random, 400) ? (int64_t)random_next(random) >> random_between(random, 0, 63)
                               : size * random_between(random, -most / 4, most);
}

static void fill_memory(Core *core, Random *random) {
    for (uint64_t page = 0; page < BYTES; page += PAGE_BYTES) {
        uint8_t *bytes = one_in(random, 8) ? NULL : memory_at(&core->memory, page);
        for (size_t i = 0; bytes && i < PAGE_BYTES; i += sizeof(uint64_t))
            memcpy(bytes + i, &(uint64_t){random_next(random)}, sizeof(uint64_t));
    }
}

static void fill_core(Core *core, const Image *image, Random random, int64_t size) {
    core_start(core, image, MVL, REGISTERS_PER_FILE, BYTES);
    fill_memory(core, &random);
    int64_t spread = one_in(&random, 3) ? 2000 : 20;
    bool is_masked = one_in(&random, 2);
    for (size_t i = 0; i < MVL; i++) {
        core->dlxv.vectors[MOVED][i] = random_next(&random);
        core->dlxv.vectors[INDICES][i] = (uint64_t)random_offset(&random, size, spread);
        mask_put(core->dlxv.vectors[REGISTER_VM], i, !is_masked || one_in(&random, 2));
    }
    dlxv_mask_changed(core);
    uint64_t *scalars = core->dlxv.scalars;
    scalars[REGISTER_VLR] =
        one_in(&random, 3) ? 2 * KERNEL_BLOCK : (uint64_t)random_between(&random, 0, MVL);
    scalars[BASE] = (uint64_t)(PAGE_BYTES * random_between(&random, 1, PAGES) -
                               random_offset(&random, size, 200));
    scalars[STRIDE] = (uint64_t)random_offset(&random, size, spread / 5);
}

static void list_addresses(Core *core, Kind kind, uint64_t size) {
    DlxvRegisters *own = &core->dlxv;
    for (size_t i = 0; i < MVL; i++)
        own->addresses[i] =
            own->scalars[BASE] +
            (kind == INDEXED ? own->vectors[INDICES][i] : i * (kind ? own->scalars[STRIDE] : size));
}

static void assert_same_state(const Core *one, const Core *other) {
    bool are_same = true;
    for (uint32_t i = 0; i < MVL; i++)
        are_same &= dlxv_read(one, MOVED, TYPE_INT64, i) == dlxv_read(other, MOVED, TYPE_INT64, i);
    ck_assert(are_same);
    uint8_t *bytes = allocate(2, BYTES);
    ck_assert(memory_peek(&one->memory, 0, bytes, BYTES) &&
              memory_peek(&other->memory, 0, bytes + BYTES, BYTES) &&
              memcmp(bytes, bytes + BYTES, BYTES) == 0);
    free(bytes);
}

static void assert_same_effect(const Core *quick, const Effect *expected) {
    const Effect *effect = &quick->effect;
    ck_assert(effect->length == expected->length && effect->low == expected->low &&
              effect->high == expected->high && !effect->active == !expected->active);
    if (effect->addresses)
        ck_assert_mem_eq(effect->addresses, expected->addresses, effect->length * sizeof(uint64_t));
}

static void check_access(Random *random, Kind kind, Direction direction) {
    static Executor *const executors[KIND_COUNT][2] = {
        {dlxv_load_consecutive, dlxv_store_consecutive},
        {dlxv_load_strided, dlxv_store_strided},
        {dlxv_gather, dlxv_scatter}};
    const Image image = {0};
    const Operation operation = {.type = one_in(random, 2) ? TYPE_DOUBLE : TYPE_FLOAT,
                                 .d = MOVED,
                                 .a = BASE,
                                 .b = kind == INDEXED ? INDICES : STRIDE};
    Random seed = {random_next(random)};
    Core *cores = allocate(2, sizeof *cores);
    for (size_t i = 0; i < 2; i++)
        fill_core(&cores[i], &image, seed, type_size(operation.type));
    cores[0].movers = one_in(random, 4) ? &portable_movers : best_movers();
    cores[0].may_omit_addresses = one_in(random, 2);
    list_addresses(&cores[1], kind, type_size(operation.type));
    Outcome expected = dlxv_move_elements(&cores[1], &operation, direction);
    ck_assert_int_eq(executors[kind][direction](&cores[0], &operation), expected);
    assert_same_state(&cores[0], &cores[1]);
    if (expected != OUTCOME_FAULTED)
        assert_same_effect(&cores[0], &cores[1].effect);
    Holder holder = {.frees = true};
    core_hold(&cores[0], &holder);
    core_hold(&cores[1], &holder);
    holder_finish(&holder);
    free(cores);
}

TEST_EACH(quick_accesses_equal_the_general_one, 2 * KIND_COUNT) {
    Random random = {(uint64_t)_i};
    for (int i = 0; i < 500; i++)
        check_access(&random, (Kind)(_i / 2), (Direction)(_i % 2));
}
