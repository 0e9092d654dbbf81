#include "isa/interconnection.h"

#include "isa/support/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Stored in images, so the numbers never change. Those from CUBE on take a K.
typedef enum {
    IDENTITY = 1,
    SHUFFLE,
    UNSHUFFLE,
    BUTTERFLY,
    REVERSE,
    CUBE,
    SUBSHUFFLE,
    SUPERSHUFFLE,
    PLUS,
    MINUS,
    SUBBUTTERFLY,
    SUPERBUTTERFLY,
    SUBREVERSE,
    SUPERREVERSE,
    FLIP, // its K is kept as a logarithm
    KIND_END
} Kind;

enum { KIND_BITS = 4, STEP_BITS = 9, MOST_STEPS = 7, HIGHEST_K = 31, MOST_DIGITS = 6 };

static const char *const names[KIND_END] = {
    "",        "identity",     "shuffle",        "unshuffle",    "butterfly",
    "reverse", "cube",         "subshuffle",     "supershuffle", "pm2+",
    "pm2-",    "subbutterfly", "superbutterfly", "subreverse",   "superreverse",
    "flip"};

// How books spell them. Longer spellings come before their beginnings.
static const struct {
    const char *printed, *plain;
} spellings[] = {
    {"σ-1", "unshuffle"},
    {"σ", "shuffle"},
    {"sigma", "shuffle"},
    {"β", "butterfly"},
    {"ρ", "reverse"},
    {"reversal", "reverse"},
    {"pm2i", "pm2"},
    {"exchange", "cube0"},
    {"−", "-"},
    {"₊", "+"},
    {"₋", "-"},
    {"₀", "0"},
    {"₁", "1"},
    {"₂", "2"},
    {"₃", "3"},
    {"₄", "4"},
    {"₅", "5"},
    {"₆", "6"},
    {"₇", "7"},
    {"₈", "8"},
    {"₉", "9"},
    {"_", ""},
    {"{", ""},
    {"}", ""},
};

static Kind kind_of(Interconnection step) {
    return (Kind)(step % (1U << KIND_BITS));
}

static unsigned k_of(Interconnection step) {
    return step % (1U << STEP_BITS) >> KIND_BITS;
}

static bool take(const char **at, const char *text) {
    const char *start = *at + strspn(*at, " \t\r\n");
    bool found = strncasecmp(start, text, strlen(text)) == 0;
    *at = found ? start + strlen(text) : *at;
    return found;
}

static bool is_next(const char *at, const char *text) {
    return take(&at, text);
}

typedef const char *const Digits[10];
static Digits plain_digits = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
static Digits raised_digits = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
static Digits lowered_digits = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};

static int take_digit(const char **at, Digits digits) {
    for (int digit = 0; digit < 10; digit++)
        if (take(at, digits[digit]))
            return digit;
    return -1;
}

// A number, written between `open` and `close`. Nothing is taken unless all of it is there.
static bool take_number(const char **at, const char *open, Digits digits, const char *close,
                        int *number) {
    const char *rest = *at;
    if (!take(&rest, open))
        return false;
    int value = 0, count = 0;
    for (int digit; count < MOST_DIGITS && (digit = take_digit(&rest, digits)) >= 0; count++)
        value = value * 10 + digit;
    if (!count || !take(&rest, close))
        return false;
    *at = rest;
    *number = value;
    return true;
}

int interconnection_take_power(const char **at) {
    int power = 1;
    if (take_number(at, "⁻", raised_digits, "", &power) ||
        take_number(at, "^-", plain_digits, "", &power) ||
        take_number(at, "^{-", plain_digits, "}", &power) ||
        take_number(at, "^(-", plain_digits, ")", &power))
        return -power;
    if (!take_number(at, "", raised_digits, "", &power) &&
        !take_number(at, "^", plain_digits, "", &power))
        take_number(at, "^{", plain_digits, "}", &power);
    return power;
}

// Books write the sub- and super- forms with a lowered or raised K in brackets.
static const char *take_scope(const char **at, int *k) {
    if (take_number(at, "₍", lowered_digits, "₎", k) ||
        take_number(at, "_(", plain_digits, ")", k) ||
        take_number(at, "_{(", plain_digits, ")}", k))
        return "sub";
    if (take_number(at, "⁽", raised_digits, "⁾", k) ||
        take_number(at, "^{(", plain_digits, ")}", k))
        return "super";
    return NULL;
}

// Appends the plain form of what `at` begins with, and returns what follows it.
static const char *respell(const char *at, Buffer *out) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        size_t length = strlen(spellings[i].printed);
        if (strncasecmp(at, spellings[i].printed, length) == 0) {
            buffer_add(out, spellings[i].plain);
            return at + length;
        }
    }
    if (!isspace((unsigned char)*at))
        buffer_add_char(out, *at);
    return at + 1;
}

// Cubes commute, so books add them.
static bool adds_a_cube(const char *at) {
    return take(&at, "+") && is_next(at, "cube");
}

static bool ends_name(const char *at) {
    int k = 0;
    const char *rest = at;
    return !*at || strchr("()^", *at) || is_next(at, "∘") || adds_a_cube(at) || is_next(at, "⁻") ||
           take_digit(&rest, raised_digits) >= 0 || take_scope(&rest, &k);
}

static void take_name(const char **at, Buffer *name) {
    Buffer word = {0};
    while (!ends_name(*at))
        *at = respell(*at, &word);
    int k = 0;
    const char *scope = take_scope(at, &k);
    if (scope)
        buffer_printf(name, "%s%s%d", scope, buffer_text(&word), k);
    else
        buffer_add(name, buffer_text(&word));
    buffer_free(&word);
}

// 0 if the name is unknown.
static Interconnection step_named(const char *name) {
    for (Kind kind = IDENTITY; kind < KIND_END; kind++) {
        if (strncasecmp(name, names[kind], strlen(names[kind])) != 0)
            continue;
        const char *digits = name + strlen(names[kind]);
        size_t length = strspn(digits, "0123456789");
        unsigned long k = length ? strtoul(digits, NULL, 10) : 0;
        if (kind == FLIP && (!k || k & (k - 1)))
            return 0;
        k = kind == FLIP ? (unsigned long)__builtin_ctzl(k) : k;
        if (!digits[length] && !length == (kind < CUBE) && k <= HIGHEST_K)
            return kind | k << KIND_BITS;
    }
    return 0;
}

static Interconnection take_step(const char **at, Buffer *problem) {
    const char *typed = *at;
    Buffer name = {0};
    take_name(at, &name);
    Interconnection step = step_named(buffer_text(&name));
    bool is_flip = strncasecmp(buffer_text(&name), "flip", 4) == 0;
    buffer_free(&name);
    if (step)
        return step;
    int length = (int)(*at - typed);
    if (is_flip) {
        buffer_printf(problem, "%.*s needs groups of a power of two of nodes", length, typed);
        return 0;
    }
    buffer_printf(problem, "unknown interconnection function '%.*s'; they are", length, typed);
    for (Kind kind = IDENTITY; kind < KIND_END; kind++)
        buffer_printf(problem, "%s %s%s", kind > IDENTITY ? "," : "", names[kind],
                      kind < CUBE ? "" : "K");
    return 0;
}

// How often the step is repeated for this power. For a negative one, it may become its inverse.
static int repeats_of(Interconnection *step, int power) {
    static const Kind inverses[KIND_END] = {
        [SHUFFLE] = UNSHUFFLE, [UNSHUFFLE] = SHUFFLE, [PLUS] = MINUS, [MINUS] = PLUS};
    Kind kind = kind_of(*step);
    if (inverses[kind]) {
        *step = power < 0 ? *step - kind + inverses[kind] : *step;
        return abs(power);
    }
    bool rotates = kind == SUBSHUFFLE || kind == SUPERSHUFFLE;
    int order = !rotates ? 2 : k_of(*step) ? (int)k_of(*step) : 1;
    // A whole turn is kept, so that a K which the network lacks is still refused.
    return power == 1 ? 1 : ((power - 1) % order + order) % order + 1;
}

static size_t step_count(Interconnection function) {
    size_t count = 0;
    for (; function; function >>= STEP_BITS)
        count++;
    return count;
}

// Adds a step and its power, which are applied before those that `function` has.
static bool take_factor(const char **at, Interconnection *function, Buffer *problem) {
    Interconnection step = take_step(at, problem);
    if (!step)
        return false;
    int repeats = repeats_of(&step, interconnection_take_power(at));
    if (step_count(*function) + (size_t)(repeats ? repeats : 1) > MOST_STEPS) {
        buffer_printf(problem, "write at most %d functions, counting each of a power's",
                      MOST_STEPS);
        return false;
    }
    do
        *function = *function << STEP_BITS | (repeats ? step : IDENTITY);
    while (--repeats > 0);
    return true;
}

static bool refuse_rest(const char *at, Buffer *problem) {
    if (is_next(at, "^("))
        buffer_add(problem, "^(K) could be a power or a super- form; write ^K or ^{(K)}");
    else
        buffer_printf(problem, "%s%s%s; write functions as in cube0(shuffle) or shuffle^2",
                      *at ? "did not expect '" : "a ')' is missing", at, *at ? "'" : "");
    return false;
}

bool interconnection_parse(const char *text, Interconnection *function, Buffer *problem) {
    *function = 0;
    size_t brackets = 0;
    for (bool more = true; more;) {
        if (!take_factor(&text, function, problem))
            return false;
        bool opens = take(&text, "(");
        brackets += opens;
        more = opens || take(&text, "∘") ||
               (kind_of(*function) == CUBE && adds_a_cube(text) && take(&text, "+"));
    }
    while (brackets && take(&text, ")"))
        brackets--;
    take(&text, "");
    return (!brackets && !*text) || refuse_rest(text, problem);
}

bool interconnection_is_valid(Interconnection function) {
    for (Interconnection rest = function; rest; rest >>= STEP_BITS)
        if (!kind_of(rest) || kind_of(rest) >= KIND_END || (kind_of(rest) < CUBE && k_of(rest)))
            return false;
    return function && !(function >> (STEP_BITS * MOST_STEPS));
}

static void print_step(Interconnection step, Buffer *out) {
    buffer_add(out, names[kind_of(step)]);
    if (kind_of(step) >= CUBE)
        buffer_printf(out, "%u", kind_of(step) == FLIP ? 1U << k_of(step) : k_of(step));
}

void interconnection_print(Interconnection function, Buffer *out) {
    size_t count = step_count(function);
    for (size_t i = count; i--;) {
        print_step(function >> (i * STEP_BITS), out);
        buffer_add(out, i ? "(" : "");
    }
    buffer_repeat(out, ')', count ? count - 1 : 0);
}

bool interconnection_fits(Interconnection function, uint32_t nodes, Buffer *problem) {
    unsigned bits = (unsigned)__builtin_ctz(nodes);
    for (; function; function >>= STEP_BITS) {
        Kind kind = kind_of(function);
        unsigned k = k_of(function);
        bool needs_bits = kind != IDENTITY && kind != PLUS && kind != MINUS && kind != FLIP;
        bool names_a_bit = kind == CUBE || kind == PLUS || kind == MINUS;
        bool k_fits =
            kind < CUBE || (names_a_bit ? 1U << k < nodes : (k || kind == FLIP) && k <= bits);
        if (k_fits && (!needs_bits || nodes == 1U << bits))
            continue;
        print_step(function, problem);
        if (needs_bits && nodes != 1U << bits)
            buffer_printf(problem, " needs a power of two of nodes, not %u", nodes);
        else
            buffer_printf(problem, " does not exist on %u node%s", nodes, nodes == 1 ? "" : "s");
        return false;
    }
    return true;
}

// Rotates the `width` bits from bit `low` up, by one place.
static uint32_t rotate(uint32_t node, unsigned low, unsigned width, bool left) {
    if (!width)
        return node;
    uint32_t mask = (1U << width) - 1;
    uint32_t field = node >> low & mask;
    field = left ? field << 1 | field >> (width - 1) : field >> 1 | field << (width - 1);
    return (node & ~(mask << low)) | (field & mask) << low;
}

static uint32_t swap_ends(uint32_t node, unsigned low, unsigned width) {
    if (width < 2)
        return node;
    unsigned high = low + width - 1;
    uint32_t differ = (node >> low ^ node >> high) & 1;
    return node ^ differ << low ^ differ << high;
}

static uint32_t mirror(uint32_t node, unsigned low, unsigned width) {
    for (; width > 1; low++, width -= 2)
        node = swap_ends(node, low, width);
    return node;
}

static uint32_t apply_step(Interconnection step, uint32_t nodes, uint32_t node, bool forwards) {
    unsigned bits = (unsigned)__builtin_ctz(nodes);
    unsigned k = k_of(step);
    switch (kind_of(step)) {
    case SHUFFLE: return rotate(node, 0, bits, forwards);
    case UNSHUFFLE: return rotate(node, 0, bits, !forwards);
    case BUTTERFLY: return swap_ends(node, 0, bits);
    case SUBBUTTERFLY: return swap_ends(node, 0, k);
    case SUPERBUTTERFLY: return swap_ends(node, bits - k, k);
    case REVERSE: return mirror(node, 0, bits);
    case SUBREVERSE: return mirror(node, 0, k);
    case SUPERREVERSE: return mirror(node, bits - k, k);
    case FLIP: return node ^ ((1U << k) - 1);
    case CUBE: return node ^ 1U << k;
    case SUBSHUFFLE: return rotate(node, 0, k, forwards);
    case SUPERSHUFFLE: return rotate(node, bits - k, k, forwards);
    case PLUS:
    case MINUS:
        return (forwards == (kind_of(step) == PLUS) ? node + (1U << k) : node + nodes - (1U << k)) %
               nodes;
    default: return node;
    }
}

uint32_t interconnection_apply(Interconnection function, uint32_t nodes, uint32_t node) {
    for (; function; function >>= STEP_BITS)
        node = apply_step(function, nodes, node, true);
    return node;
}

uint32_t interconnection_invert(Interconnection function, uint32_t nodes, uint32_t node) {
    for (size_t i = step_count(function); i--;)
        node = apply_step(function >> (i * STEP_BITS), nodes, node, false);
    return node;
}
