// The body of quick_reals.h, for one type of Real and its Bits. SPLITTER cuts a significand in
// half. A product of at least LEAST_PRODUCT has no bit below the least subnormal.

ALWAYS_INLINE Bits NAMED(bits_of)(Real value) {
    Bits bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALWAYS_INLINE Real NAMED(value_of)(Bits bits) {
    Real value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Doubt gathers the bits of reals that should be zero, of either sign.
ALWAYS_INLINE bool NAMED(is_sure)(Bits doubt) {
    return !(Bits)(doubt << 1);
}

ALWAYS_INLINE Bits NAMED(unless_finite)(Real value) {
    return NAMED(bits_of)(value * 0);
}

// Taking the larger term from a rounded sum is exact, so it leaves the other only if the sum is.
ALWAYS_INLINE Bits NAMED(unless_sum)(Real a, Real b, Real sum) {
    return NAMED(bits_of)(sum - a - b) | NAMED(bits_of)(sum - b - a);
}

ALWAYS_INLINE Real NAMED(if_tiny)(Real tested, Real doubt) {
    return BUILTIN(fabs)(tested) < LEAST_PRODUCT ? doubt : 0;
}

// Without this doubt, neither the product nor any sum with it can be both tiny and inexact.
ALWAYS_INLINE Bits NAMED(if_tiny_product)(Real a, Real b) {
    return NAMED(bits_of)(NAMED(if_tiny)(a * b, a != 0 ? b : 0));
}

// What rounding took from a + b (Knuth).
ALWAYS_INLINE Real NAMED(sum_error)(Real a, Real b) {
    Real sum = a + b;
    Real from_b = sum - a;
    return (a - (sum - from_b)) + (b - from_b);
}

// What rounding took from a * b (Dekker), if that is not tiny. It is not finite if a step
// overflows.
ALWAYS_INLINE Real NAMED(product_error)(Real a, Real b) {
    if (HOST_FUSES)
        return BUILTIN(fma)(a, b, -(a * b));
    Real a_high = a * SPLITTER - (a * SPLITTER - a);
    Real b_high = b * SPLITTER - (b * SPLITTER - b);
    Real a_low = a - a_high;
    Real b_low = b - b_high;
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

ALWAYS_INLINE Bits NAMED(unless_product)(Real a, Real b, Real product) {
    return NAMED(if_tiny_product)(a, b) | NAMED(bits_of)(NAMED(product_error)(a, b)) |
           NAMED(bits_of)(a * b - product);
}

// Without the host's help: the two errors, added with rounding to odd, correct the twice-rounded
// sum (Boldo and Melquiond).
ALWAYS_INLINE Real NAMED(fuse)(Real a, Real b, Real c, Bits *doubt) {
    if (HOST_FUSES)
        return BUILTIN(fma)(a, b, c);
    Real first = NAMED(product_error)(a, b);
    Real second = NAMED(sum_error)(a * b, c);
    Real lost = NAMED(sum_error)(first, second);
    *doubt |= NAMED(unless_finite)(lost);
    Bits nearest = NAMED(bits_of)(first + second);
    Bits is_inexact = -NAMED(bits_of)(BUILTIN(fabs)(lost)) >> (8 * sizeof(Bits) - 1);
    Bits went_outwards = (nearest ^ NAMED(bits_of)(lost)) >> (8 * sizeof(Bits) - 1) & is_inexact;
    // Taking away +0 leaves even a zero's sign alone.
    return a * b + c - (0 - NAMED(value_of)((nearest - went_outwards) | is_inexact));
}

ALWAYS_INLINE Real NAMED(divide)(Real a, Real b, bool must_be_exact, Bits *doubt) {
    Real quotient = a / b;
    *doubt |= must_be_exact ? NAMED(unless_product)(quotient, b, a)
                            : NAMED(bits_of)(NAMED(if_tiny)(quotient, a));
    return quotient;
}

ALWAYS_INLINE Bits NAMED(quick)(RealOperation operation, Bits a_bits, Bits b_bits, Bits c_bits,
                                bool must_be_exact, Bits *doubt) {
    Real a = NAMED(value_of)(a_bits);
    Real b = NAMED(value_of)(b_bits);
    Real c = NAMED(value_of)(c_bits);
    Real result = 0;
    switch (operation) {
    case REAL_ADD:
        result = a + c;
        *doubt |= must_be_exact ? NAMED(unless_sum)(a, c, result) : 0;
        break;
    case REAL_MULTIPLY:
        result = a * b;
        *doubt |= NAMED(if_tiny_product)(a, b);
        *doubt |= must_be_exact ? NAMED(bits_of)(NAMED(product_error)(a, b)) : 0;
        break;
    case REAL_DIVIDE: result = NAMED(divide)(a, b, must_be_exact, doubt); break;
    case REAL_DIVIDE_INTO: result = NAMED(divide)(b, a, must_be_exact, doubt); break;
    case REAL_ROOT:
        result = BUILTIN(sqrt)(b);
        *doubt |= must_be_exact ? NAMED(unless_product)(result, result, b) : 0;
        break;
    default:
        result = must_be_exact ? a * b + c : NAMED(fuse)(a, b, c, doubt);
        *doubt |= NAMED(if_tiny_product)(a, b);
        *doubt |= must_be_exact ? NAMED(bits_of)(NAMED(product_error)(a, b)) |
                                      NAMED(unless_sum)(a * b, c, result)
                                : 0;
    }
    // What shows a result to be exact shows it to be finite.
    *doubt |= must_be_exact ? 0 : NAMED(unless_finite)(result);
    return NAMED(bits_of)(result);
}

// Adds each term to the total in turn. False if there is doubt.
ALWAYS_INLINE bool NAMED(quick_sum)(const uint8_t *terms, size_t count, bool must_be_exact,
                                    uint64_t *total) {
    Real sum = NAMED(value_of)((Bits)*total);
    Bits doubt = 0;
    for (size_t i = 0; i < count; i++) {
        Real term = 0;
        memcpy(&term, terms + i * sizeof term, sizeof term);
        doubt |= must_be_exact ? NAMED(unless_sum)(sum, term, sum + term) : 0;
        sum += term;
    }
    *total = NAMED(bits_of)(sum);
    return NAMED(is_sure)(doubt | NAMED(unless_finite)(sum));
}

#undef Real
#undef Bits
#undef NAMED
#undef BUILTIN
#undef SPLITTER
#undef LEAST_PRODUCT
