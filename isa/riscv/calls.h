// System calls of chime's own, which the built-in library makes.
#pragma once

// Each has in a1 the address of a format's address, which its arguments follow, 8 bytes each. It
// returns the text's length.
#define CALL_PRINT_FORMATTED 2040 // to the descriptor in a0
#define CALL_STORE_FORMATTED 2041 // in the a2 bytes at a0
