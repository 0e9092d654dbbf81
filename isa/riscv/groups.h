// Which registers a vector instruction's operands take, and the rules that they must keep.
//
// Both depend on SEW and LMUL. The two together are the *mode*: the low six bits of vtype.
#pragma once

#include "isa/riscv/table.h"

enum { MODE_E64_M1 = 0x18, MODE_BITS = 0x3f, MODE_ILLEGAL = 0xff };
enum { VTYPE_TAIL_AGNOSTIC = 0x40, VTYPE_MASK_AGNOSTIC = 0x80 };

// The width of an operand's elements.
typedef enum {
    WIDTH_SEW,
    WIDTH_WIDE, // twice SEW
    WIDTH_HALF,
    WIDTH_QUARTER,
    WIDTH_EIGHTH,
    WIDTH_SIXTEEN,
    WIDTH_ENCODED,    // as the load or store says
    WIDTH_BIT,        // a mask, in one register
    WIDTH_FIRST,      // one element of SEW bits, in one register
    WIDTH_WIDE_FIRST, // the same, twice as wide
    WIDTH_WHOLE,      // as many registers as the instruction says, whatever the mode
} RvWidth;

typedef enum {
    READS_VD = 1,
    REDUCES = 2,
    IN_ORDER = 4,
    STANDS_APART = 8, // vd may overlap no source
    READS_ANYWHERE = 16,
    PACKS = 32,
} RvShapeTraits;

// A row of shapes.def.
typedef struct {
    uint8_t vd, vs2, vs1; // RvWidth
    uint8_t traits;       // RvShapeTraits
} RvWidths;

extern const RvWidths riscv_shapes[];

typedef struct {
    uint8_t first, count; // registers, for all its fields; none if it is not a vector
    uint8_t width;        // RvWidth
    int8_t multiplier;    // log2 of EMUL
    uint16_t bits;        // in an element
} RvGroup;

typedef struct {
    RvGroup vd, vs2, vs1;
    uint8_t fields;           // of a segment; else 1
    uint8_t traits;           // RvShapeTraits
    bool reads_v0, is_masked; // v0 may be an operand instead
} RvGroups;

static inline bool is_one_element(RvGroup group) {
    return group.width == WIDTH_FIRST || group.width == WIDTH_WIDE_FIRST;
}

// Not for the widths that the instruction encodes.
static inline unsigned width_bits(RvWidth width, unsigned sew) {
    static const uint8_t eighths[] = {
        [WIDTH_SEW] = 8,    [WIDTH_WIDE] = 16, [WIDTH_HALF] = 4,        [WIDTH_QUARTER] = 2,
        [WIDTH_EIGHTH] = 1, [WIDTH_FIRST] = 8, [WIDTH_WIDE_FIRST] = 16, [WIDTH_WHOLE] = 8};
    return width == WIDTH_BIT ? 1 : width == WIDTH_SIXTEEN ? 16 : sew / 8 * eighths[width];
}

static inline unsigned mode_sew(uint8_t mode) {
    return 8U << (mode >> 3 & 3);
}

// log2 of LMUL.
static inline int mode_multiplier(uint8_t mode) {
    return sign_extend(mode, 3);
}

static inline uint32_t mode_vlmax(uint8_t mode, uint32_t vlenb) {
    return (vlenb << (mode_multiplier(mode) + 3)) / mode_sew(mode);
}

// MODE_ILLEGAL for a vtype that sets vill.
static inline uint8_t riscv_mode_of(uint64_t vtype) {
    uint8_t mode = vtype & MODE_BITS;
    bool is_legal = vtype <= UINT8_MAX && mode < 0x20 && mode_multiplier(mode) >= (mode >> 3) - 3;
    return is_legal ? mode : MODE_ILLEGAL;
}

// The vtype in a vsetvli or vsetivli.
static inline uint32_t riscv_set_vtype(const Instruction *instruction) {
    return instruction->word >> 20 & (instruction->opcode == RV_vsetvli ? 0x7ff : 0x3ff);
}

// The mode must be legal. The groups need not be.
RvGroups riscv_groups(const Instruction *instruction, uint8_t mode);
// Whether a vector instruction may run in this mode. If not, `why` gets the rule that it breaks.
bool riscv_is_legal(const Instruction *instruction, uint8_t mode, Buffer *why);
