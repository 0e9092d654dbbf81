// Heap allocation that never returns NULL.
//
// Limits bound everything that an input can make these allocate, so failure means the host itself
// is out of memory. That ends the process with status 4, the one exit that the libraries contain.
// Simulated memory does not come from here: running out of it is an ordinary end of a run.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))
#ifdef CHIME_NO_FORCED_INLINING
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// For a local that is freed on every way out of its block.
#define FREED_BY(function) __attribute__((cleanup(function)))

// Zero-filled.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t count, size_t size);
// Zero-filled, for a block that will be filled from its start. A large one asks for huge pages,
// since faulting in small ones can take longer than filling them.
__attribute__((returns_nonnull)) void *allocate_dense(size_t count, size_t size);
// Zero-filled, and aligned for the widest SIMD access.
__attribute__((returns_nonnull)) void *allocate_aligned(size_t count, size_t size);
