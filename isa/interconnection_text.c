// Reading interconnection functions as books write them, and printing them plainly.
#include "isa/interconnection_step.h"

#include "isa/support/array.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DIGITS = 6 };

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

static bool take(const char **at, const char *text) {
    const char *start = *at + strspn(*at, " \t\r\n");
    bool found = starts_in_any_case(start, text);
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
        if (starts_with(*at, digits[digit]) && take(at, digits[digit]))
            return digit;
    return -1;
}

// A number, written between `open` and `close`. Nothing is taken unless all of it is there.
static bool take_number(const char **at, const char *open, Digits digits, const char *close,
                        int *number) {
    const char *rest = *at;
    if (!take(&rest, open))
        return false;
    take(&rest, ""); // blanks may come before the digits, but not between them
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
    return !*at || strchr("()^", *at) || is_next(at, "∘") || adds_a_cube(at) || is_next(at, "⁻") ||
           take_number(&at, "", raised_digits, "", &k) || take_scope(&at, &k);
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
        if (!starts_in_any_case(name, names[kind]))
            continue;
        const char *digits = name + strlen(names[kind]);
        size_t length = digits_at(digits);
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
    return ((power - 1) % order + order) % order + 1;
}

// Adds a step and its power, which are applied before those that `function` has.
static bool take_factor(const char **at, Interconnection *function, Buffer *problem) {
    Interconnection step = take_step(at, problem);
    if (!step)
        return false;
    const char *name_end = *at;
    int power = interconnection_take_power(at);
    bool shifts = kind_of(step) == PLUS || kind_of(step) == MINUS;
    if (shifts && k_of(step) == 2 && *at != name_end && power >= 0) {
        const char *name = names[kind_of(step)];
        buffer_printf(problem,
                      "%s2^%d could be a shift by 2^%d or a power of %s2; write %s%d for the "
                      "shift, or %s2(%s2) for a power",
                      name, power, power, name, name, power, name, name);
        return false;
    }
    int repeats = repeats_of(&step, power);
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
