// Integer instructions as SIMD loops over operands of one width. Other widths are converted before
// and after, and a mask is applied after.
#pragma once

#include "emu/core/riscv/vector_unit.h"

// Works on `size` bytes, rounded up to whole blocks. `b_step` is 0 to repeat one block.
typedef void RvBlockLoop(uint8_t *d, const uint8_t *a, const uint8_t *b, size_t b_step, size_t size,
                         unsigned sew);

Outcome riscv_compute_blocks(Core *core, const Operation *operation, RvBlockLoop *loop);
// The loop gives 0 or 1 for each element.
Outcome riscv_compare_blocks(Core *core, const Operation *operation, RvBlockLoop *loop);

// The loop gives the elements that replace those of vs2 where v0 is set.
Outcome riscv_merge_blocks(Core *core, const Operation *operation, RvBlockLoop *loop);

enum { A_IS_SIGNED = 1, B_IS_SIGNED = 2, A_IS_WIDE = 4, D_IS_NARROW = 8 };
// The loop works at twice SEW.
Outcome riscv_compute_wide(Core *core, const Operation *operation, RvBlockLoop *loop,
                           unsigned traits);
