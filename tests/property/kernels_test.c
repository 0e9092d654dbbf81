// The host's fastest kernels give the portable ones' bits.
#include "emu/core/kernels.h"
#include "tests/property/generate.h"
#include "tests/support/test.h"

// Past two rounds of the widest unrolled loop, so that every tail length occurs.
enum { LONGEST = 70, MOST_SKEW = 3, ROOM = LONGEST + MOST_SKEW + 8 };

typedef enum { OUT_APART, OUT_IS_A, OUT_IS_B, ALL_THE_SAME, ALIASING_COUNT } Aliasing;

typedef struct {
    uint64_t out[ROOM], a[ROOM], b[ROOM];
} Arrays;

typedef struct {
    size_t count, skew; // the skew moves the arrays off their alignment
    Shape shape;
    Aliasing aliasing;
} Call;

static Arrays after_call(Kernel kernel, Arrays arrays, Call call) {
    uint64_t *b = call.aliasing == ALL_THE_SAME ? arrays.a : arrays.b;
    uint64_t *out = call.aliasing == OUT_APART  ? arrays.out
                    : call.aliasing == OUT_IS_A ? arrays.a
                                                : b;
    kernel(out + call.skew, arrays.a + call.skew, b + call.skew, call.count, call.shape);
    return arrays;
}

// A register may hold what an instruction of another type left there.
static uint64_t random_operand(Random *random, ElementType type) {
    return random_element(random, one_in(random, 8) ? TYPE_INT64 : type);
}

static Arrays random_arrays(Random *random, ElementType type, bool b_is_mask) {
    Arrays arrays;
    for (size_t i = 0; i < ROOM; i++) {
        arrays.out[i] = random_next(random);
        arrays.a[i] = random_operand(random, type);
        arrays.b[i] = b_is_mask ? !one_in(random, 3) : random_operand(random, type);
    }
    return arrays;
}

static void compare_kernels(Random *random, Opcode opcode, ElementType type) {
    const InstructionInfo *info = &instruction_table[opcode];
    for (size_t count = 0; count <= LONGEST; count++) {
        Arrays arrays = random_arrays(random, type, info_has_operand(info, OPERAND_ANY_D));
        for (Shape shape = SHAPE_VECTORS; shape <= SHAPE_SCALAR_A; shape++)
            for (Aliasing aliasing = OUT_APART; aliasing < ALIASING_COUNT; aliasing++) {
                Call call = {count, (size_t)random_between(random, 0, MOST_SKEW), shape, aliasing};
                Arrays expected = after_call(portable_kernels(opcode, type), arrays, call);
                Arrays actual = after_call(best_kernels()(opcode, type), arrays, call);
                if (memcmp(&expected, &actual, sizeof actual) != 0)
                    ck_abort_msg("%s of %zu %s differs with shape %d, aliasing %d", info->spellings,
                                 count, type_name(type), shape, aliasing);
            }
    }
}

static const Opcode opcodes_with_kernels[] = {
#define OP(...)
#define KERNEL_OP(name, ...) OP_##name,
#include "isa/instructions.def"
#undef KERNEL_OP
#undef OP
};

TEST_EACH(both_sets_give_the_same_bits, COUNT_OF(opcodes_with_kernels)) {
    Random random = {(uint64_t)_i};
    Opcode opcode = opcodes_with_kernels[_i];
    for (ElementType type = 0; type < TYPE_COUNT; type++) {
        bool exists = info_takes_type(&instruction_table[opcode], type);
        ck_assert_int_eq(portable_kernels(opcode, type) != NULL, exists);
        ck_assert_int_eq(best_kernels()(opcode, type) != NULL, exists);
        if (exists)
            compare_kernels(&random, opcode, type);
    }
}
