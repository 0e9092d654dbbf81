#include "tests/property/asm/random_loops.h"

#include <math.h>

// Subscripts stay in range for indices up to LAST_INDEX, or in a nest LAST_NESTED_INDEX.
enum { ELEMENTS = 160, SIDE = 24, LAST_INDEX = 40, LAST_NESTED_INDEX = 9, INDEX_MASK = 15 };

const LoopVariable loop_variables[] = {
    {"A", "[160]", TYPE_DOUBLE, ELEMENTS},
    {"B", "[160]", TYPE_DOUBLE, ELEMENTS},
    {"C", "[160]", TYPE_DOUBLE, ELEMENTS},
    {"D", "[160]", TYPE_DOUBLE, ELEMENTS},
    {"F", "[160]", TYPE_FLOAT, ELEMENTS},
    {"G", "[160]", TYPE_FLOAT, ELEMENTS},
    {"P", "[160]", TYPE_INT32, ELEMENTS},
    {"Q", "[160]", TYPE_INT32, ELEMENTS},
    {"L", "[160]", TYPE_INT64, ELEMENTS},
    {"K", "[160]", TYPE_INT32, ELEMENTS},  // indices
    {"W", "[160]", TYPE_DOUBLE, ELEMENTS}, // never written, and finite
    {"M", "[24][24]", TYPE_DOUBLE, SIDE *SIDE},
    {"R", "[160]", TYPE_DOUBLE, ELEMENTS, true},
    {"s", "", TYPE_DOUBLE, 1, true},
    {"m", "", TYPE_DOUBLE, 1, true},
    {"a", "", TYPE_DOUBLE, 1},
    {"t", "", TYPE_DOUBLE, 1},
    {"u", "", TYPE_DOUBLE, 1},
    {"f", "", TYPE_FLOAT, 1},
    {"c", "", TYPE_INT32, 1},
    {"p", "", TYPE_INT32, 1},
};
const size_t loop_variable_count = COUNT_OF(loop_variables);

size_t loop_variable_bytes(const LoopVariable *variable) {
    return ((size_t)variable->elements * type_size(variable->type) + 7) / 8 * 8;
}

void add_loop_declarations(Buffer *out) {
    for (const LoopVariable *variable = loop_variables;
         variable < loop_variables + loop_variable_count; variable++)
        buffer_printf(out, "%s %s%s;\n",
                      (const char *[]){"double", "float", "int", "long"}[variable->type],
                      variable->name, variable->shape);
}

static uint64_t random_element(Random *random, const LoopVariable *variable) {
    if (!type_is_real(variable->type))
        return (uint64_t)random_between(random, *variable->name == 'K' ? 0 : -6, INDEX_MASK);
    double value = (double)random_between(random, -300, 300) / 70;
    if (strchr("ABCFG", *variable->name) && !random_between(random, 0, 9))
        value = (double[]){0.0, -0.0, 0.0, 1, NAN}[random_between(random, 0, 4)];
    return variable->type == TYPE_FLOAT ? float_bits((float)value) : double_bits(value);
}

void add_random_loop_data(Random *random, Buffer *out) {
    for (const LoopVariable *variable = loop_variables;
         variable < loop_variables + loop_variable_count; variable++) {
        char *bytes = buffer_extend(out, loop_variable_bytes(variable));
        for (int i = 0; i < variable->elements; i++) {
            uint64_t bits = random_element(random, variable);
            memcpy(bytes + i * type_size(variable->type), &bits, type_size(variable->type));
        }
    }
}

typedef struct {
    Random *random;
    Buffer *out;
    bool is_nest;
    int mischief;   // in 100: how often a subscript or a type is an awkward one
    bool is_set[2]; // t and u, in this iteration
} Author;

static int pick(Author *w, int count) {
    return (int)random_between(w->random, 0, count - 1);
}

static bool is_awkward(Author *w) {
    return pick(w, 100) < w->mischief;
}

// `x` is a double, `f` a float, `n` an integer, `c` a condition, `e` a subscript and `d` a digit,
// each after a $. One of the alternatives between the @ signs is taken.
static void expand(Author *w, const char *alternatives, int depth);

static void add_subscript(Author *w, int depth) {
    if (!is_awkward(w))
        expand(w, w->is_nest ? "i@i@i + j" : "i", depth);
    else if (w->is_nest)
        expand(w, "i + $d@j + $d@i + 10*j@2*i + j + $d@20 + i - j@K[i]@K[j] + i", depth);
    else
        expand(
            w,
            "i + $d@i + $d@i + 1@i + 1@i + 2@2*i + $d@3*i + $d@50 - i + $d@$d@K[i]@K[i + $d] + $d@"
            "i + 8@i/2@(i*i) & 63",
            depth);
}

static void add_double(Author *w, int depth) {
    int temporary = pick(w, 6);
    if (temporary < 2 && (w->is_set[temporary] || (is_awkward(w) && !pick(w, 4))))
        buffer_add_char(w->out, "tu"[temporary]);
    else if (depth <= 0 && w->is_nest && pick(w, 2))
        expand(w,
               is_awkward(w) ? "M[j + $d][i + $d]@M[i + $d][j + $d]@M[j][j]@M[K[i]][j]@M[i][K[i]]"
                             : "M[j][i]@M[i][j]",
               0);
    else if (depth <= 0)
        expand(w, "A[$e]@B[$e]@C[$e]@D[$e]@W[$e]@a@$d.5@$d", 0);
    else if (is_awkward(w) && !pick(w, 4))
        expand(w, "sqrt($x)@(double)$n@(double)$f@(s + 0.0)", depth - 1);
    else
        expand(
            w,
            "($x + $x)@($x - $x)@($x * $x)@($x + $x)@($x / ($x + 0.0))@(1.0 / $x)@(- $x)@fabs($x)@"
            "fmax($x, $x)@fmin($x, $x)@($c ? $x : $x)",
            depth - 1 - pick(w, 2));
}

static void add_float(Author *w, int depth) {
    if (depth <= 0)
        expand(w, "F[$e]@G[$e]@f@$d.1f", 0);
    else
        expand(w,
               is_awkward(w) ? "($f * 2.0)@($f + 0.1)@fabs($f)@(float)L[$e]"
                             : "($f + $f)@($f * $f)@($f / $f)@fabsf($f)@(- $f)",
               depth - 1);
}

static void add_integer(Author *w, int depth) {
    if (depth <= 0)
        expand(w, "P[$e]@Q[$e]@P[$e]@L[$e]@i@$d@p", 0);
    else
        expand(w,
               "($n + $n)@($n - $n)@($n * $n)@($n & $n)@($n ^ $n)@($n / (($n & 7) + 1))@($n % "
               "3)@($n >> $d)@"
               "($n << ($n & 3))@(- $n)@abs(Q[$e])@($n < $n)@(int)W[$d]",
               depth - 1);
}

// After && and ||, operands are simple, since a choice may not stand there.
static void add_condition(Author *w, int depth) {
    if (depth > 0 && !pick(w, 3))
        expand(w,
               "($c && A[$e] < $d)@($c || B[$e] >= C[$e])@(!$c)@(Q[i] != 0 && P[i] / Q[i] > 1)@"
               "($c || (P[$e] > 2 && !(D[$e] < a)))",
               depth - 1);
    else
        expand(w,
               "($x < $x)@($x > 0)@($x >= $x)@($x != 0)@($x == $x)@(1 <= $x)@($n > $n)@($f < "
               "0.5)@(i % 2)",
               depth > 1);
}

static void expand(Author *w, const char *alternatives, int depth) {
    int count = 1;
    for (const char *at = alternatives; *at; at++)
        count += *at == '@';
    for (int skipped = pick(w, count); skipped; skipped--)
        alternatives = strchr(alternatives, '@') + 1;
    for (const char *at = alternatives; *at && *at != '@'; at++)
        switch (*at == '$' ? *++at : 0) {
        case 'x': add_double(w, depth); break;
        case 'f': add_float(w, depth); break;
        case 'n': add_integer(w, depth); break;
        case 'c': add_condition(w, depth); break;
        case 'e': add_subscript(w, depth); break;
        case 'd': buffer_printf(w->out, "%d", pick(w, 10)); break;
        default: buffer_add_char(w->out, *at); break;
        }
}

static void add_statements(Author *w, int count, int nesting);

static void add_if(Author *w, int nesting) {
    bool was_set[2] = {w->is_set[0], w->is_set[1]};
    expand(w, "if $c {\n", 1 + pick(w, 2));
    for (int branches = 1 + pick(w, 2); branches--;) {
        add_statements(w, 1 + pick(w, 2), nesting + 1);
        memcpy(w->is_set, was_set, sizeof was_set);
        buffer_add(w->out, branches ? "} else {\n" : "}\n");
    }
}

static void add_statement(Author *w, int nesting) {
    int kind = pick(w, 20);
    int depth = pick(w, 4);
    if (kind < 3 && nesting < 3) {
        add_if(w, nesting);
    } else if (kind < 6) {
        expand(w, kind % 2 ? "u = $x;\n" : "t = $x;\n", depth);
        w->is_set[kind % 2] = true;
    } else if (kind < 8) {
        expand(w,
               "s += W[$e] * a;\n@s = s - W[$e] + W[$e];\n@s = W[$e] - 1 + s;\n@c += $n;\n@c++;\n@"
               "m = fmax(m, $x);\n@if (A[i] < m) m = A[i];\n@if (P[i] >= c) c = P[i];\n@R[3] += "
               "W[$e];\n",
               depth);
    } else if (kind < 11) {
        expand(w,
               "F[$e] = $f;\n@G[$e] *= $f;\n@P[$e] = $n;\n@Q[$e] -= $n;\n@L[$e] = $n;\n@K[$e] = $n "
               "& 15;\n@"
               "if (Q[i]) P[$e] = P[i] % Q[i];\n",
               depth);
    } else if (kind < 15 && w->is_nest) {
        expand(w, "M[j][i] = $x;\n@M[i][j] = $x;\n@M[j + $d][i + $d] = $x;\n@R[j] += W[$e];\n",
               depth);
    } else {
        expand(w, "A[$e] = $x;\n@B[$e] = $x;\n@C[$e] = $x;\n@D[$e] += $x;\n@A[i] = $c ? $x : $x;\n",
               depth);
    }
}

static void add_statements(Author *w, int count, int nesting) {
    while (count--)
        add_statement(w, nesting);
}

// Every value is computed before any is used, so that they cannot all have registers.
static void add_crowd(Author *w) {
    int count = 6 + pick(w, 34);
    for (int i = 0; i < count; i++) {
        buffer_printf(w->out, "double v%d = W[i + %d] * %d.25 + ", i, i, i);
        expand(w, "$x;\n", 0);
    }
    for (int i = 0; i < count; i++) {
        buffer_printf(w->out,
                      i % 3 ? "D[i] += v%d;\n"
                            : "if (v%d > 1) { v%d = C[i]; D[i] -= v%d; } else D[i] *= 0.5;\n",
                      i, (i + 1) % count, i);
    }
}

void add_random_loop(Random *random, Buffer *out) {
    Author w = {random, out};
    w.is_nest = !pick(&w, 4);
    w.mischief = (int[]){5, 15, 30, 60}[pick(&w, 4)];
    int last = w.is_nest ? LAST_NESTED_INDEX : pick(&w, LAST_INDEX + 1);
    if (w.is_nest)
        expand(&w, "for (j = 0; j < $d; j++) {\n@for (j = 9; j > 1; j -= 2) {\nB[j] = A[j] + 1;\n",
               0);
    static const char *const headers[] = {
        "for (i = 0; i < %d; i++) {\n",     "for (i = 1; i <= %d; ++i) {\n",
        "for (i = 2; i < %d; i += 3) {\n",  "for (i = %d; i >= 0; i--) {\n",
        "for (i = j + 1; i < %d; i++) {\n", "for (i = %d; i > j; i -= 2) {\n"};
    buffer_printf(out, headers[pick(&w, w.is_nest ? 6 : 4)], last);
    add_statements(&w, 1 + pick(&w, 5), 0);
    if (!pick(&w, 12))
        add_crowd(&w);
    buffer_add(out, w.is_nest ? "}\n}\n" : "}\n");
}
