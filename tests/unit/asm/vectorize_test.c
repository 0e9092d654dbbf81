// Formulas and loops as books print them. The property test of the same name checks the values.
#include "asm/loops/loops.h"
#include "emu/grade/assignment/assignment.h"
#include "emu/grade/stage/stage.h"
#include "isa/support/limits.h"
#include "tests/support/harness.h"

#include <inttypes.h>

static const AsmOptions usual = {.mvl = 64, .memory_bytes = DEFAULT_MEMORY_BYTES};

// V or s for each statement, then each dependence as from, kind, to, array and distance.
static const struct {
    const char *source, *expected;
} verdicts[] = {
    {"for (i=0;i<100;i++) { A[i] = A[i] + B[i]; B[i+1] = C[i] + D[i]; }", "VV S2tS1:B1"},
    {"for (i=0;i<100;i++) { A[i]=A[i]*B[i]; B[i]=A[i]+c; A[i]=C[i]*c; C[i]=D[i]*A[i]; }",
     "VVVV S1tS2:A0 S3tS4:A0 S1aS2:B0 S1aS3:A0 S2aS3:A0 S3aS4:C0 S1oS3:A0"},
    {"for (i=0;i<100;i++) X[2*i+3] = X[2*i] * 5.0", "V"},
    {"for (i=0;i<50;i++) X[i+50] = X[i]", "V"},
    {"for (i=0;i<n;i++) X[i+50] = X[i]", "s S1tS1:X50"},
    {"for (i=0;i<n;i++) X[i+64] = X[i]", "V S1tS1:X64"},
    {"for (i=0;i<n;i++) X[i] = X[i+1]", "V S1aS1:X1"},
    {"for (i=n;i>0;i--) X[i] = X[i+1]", "s S1tS1:X1"},
    {"for (i=0;i<n;i++) X[2*i] = X[i]", "s S1tS1:X?"},
    {"DO 10 I=1,64\nA(I)=B(I)+C(I)\n10 D(I)=a(i)+A(I+1)", "VV S1tS2:A0 S2aS1:A1"},
    {"for (i=0;i<n;i++) { t=a[i]*b[i]; x[i+1]=x[i]+t; }", "Vs S1tS2:t0 S2tS2:x1 S2aS1:t1 S1oS1:t1"},
    {"for (i=0;i<n;i++) X[K[i]] += 1", "s S1tS1:X? S1aS1:X? S1oS1:X?"},
    {"#pragma ivdep\nfor (i=0;i<n;i++) X[K[i]] += 1", "V S1tS1:X? S1aS1:X? S1oS1:X?"},
    {"for (i=0;i<n;i++) if (a[i] > m) m = a[i];", "V S1tS1:m1 S1oS1:m1"},
    {"for (i=0;i<n;i++) a[i] = sqrt(b[i]);", "s"},
    {"for (i=1;i<9;i++) for (j=1;j<9;j++) a[i][j] = a[i-1][j];", "V S1tS1:a0"},
    {"for (k=0;k<9;k++) for (j=k+1;j<9;j++) a[k][j] = a[k][j] / a[k][k];", "V"},
};

TEST_EACH(dependences_are_listed_as_keys_list_them, COUNT_OF(verdicts)) {
    Vectorization result;
    Diagnostics diagnostics = {0};
    ck_assert(vectorize("p", verdicts[_i].source, &usual,
                        &(VectorizeOptions){.lists_dependences = true}, &result, &diagnostics));
    Buffer text = {0};
    array_each (statement, &result.statements)
        buffer_add_char(&text, statement->is_vector ? 'V' : 's');
    array_each (d, &result.dependences) {
        buffer_printf(&text, " %s%c%s:%s", result.statements.items[d->from].name, "tao"[d->kind],
                      result.statements.items[d->to].name, d->array);
        buffer_printf(&text, d->is_constant[d->loops - 1] ? "%" PRId64 : "?",
                      d->distances[d->loops - 1]);
    }
    ck_assert_str_eq(text.data, verdicts[_i].expected);
    buffer_free(&text);
    vectorization_free(&result);
}

static const char *const daxpys[] = {
    "Y = a*X + Y",
    "Ｙ＝a×Ｘ＋Ｙ。",
    "Y ← aX + Y",
    "Y <- a x X + Y",
    "Y(i) = a•X(i) + Y(i)",
    "Y(1:N) = a*X(1:N) + Y(1:N)",
    "Y(1:N) = A*X(1:N) + Y(1:N)",
    "Y(I) = A*X(I) + Y(I)",
    ".machine textbook\nY = a*X + Y",
    ".machine textbook\nfor (i = 0; i < n; i++) Y[i] = a*X[i] + Y[i];",
    "for (i = 0; i < n; i++)\n    Y[i] = a * X[i]\n         + Y[i]",
    "for i = 1 to N\n    Y[i] = a*X[i] + Y[i]",
    "for i := 1 to n do begin Y[i] := a*X[i] + Y[i]; end",
    "C     DAXPY\n      DO 10 I = 1, N\n10    Y(I) = A*X(I)\n     &     + y(i)\n      END",
    "do i = 1, n ! daxpy\n  y(i) = a*x(i) + y(i)\nend do",
    ("void daxpy(int n, double a, const double x[], double *restrict y) {\n"
     " for (int i = 0; i != n; ++i) y[i] = a*x[i] + y[i];\n}"),
};

TEST_EACH(every_spelling_of_daxpy_takes_the_books_cycles, COUNT_OF(daxpys)) {
    ck_assert_int_eq(cycles_of(daxpys[_i], "textbook", 200), 4 * (15 + 49) + 3 * 200);
}

TEST(a_formula_takes_the_cycles_of_its_fragment) {
    static const char *const machines[] = {"pipeline", "cray1", "mit", "memory", "chimes"};
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        ck_assert_int_eq(cycles_of("Y = a*X + Y", machines[i], 150),
                         cycles_of("LV V1,Rx\nMULVS.D V2,V1,F0\nLV V3,Ry\nADDV V4,V2,V3\nSV Ry,V4",
                                   machines[i], 150));
}

TEST(formulas_compute_in_order_and_point_at_their_lines) {
    Run *run = run_source(
        "double A[4] = {1, 2, 3, 6};\nmean = sum(A) / n\nD = (A - mean)^2 + 1/2\ntop = max(D)",
        "pipeline mvl=3", 4);
    ck_assert_double_eq(double_at(run, "mean", 0), 3);
    ck_assert_double_eq(double_at(run, "D", 0), 4.5);
    ck_assert_double_eq(double_at(run, "top", 0), 9.5);
    ck_assert_uint_eq(run->image.lines.items[run->trace.events.items[0].instruction].line, 2);
    ck_assert_uint_eq(run->image.lines.items[array_last(&run->trace.events)->instruction].line, 4);
    run_free(run);
}

// The first element of D, at n = 4.
static const struct {
    const char *source;
    double expected;
} values[] = {
    {"for (i=0;i<4;i++) D[i] = a*x[i] + b*D[i];", 2 * (1 + 2 / 256.0) + 2.5 * 1},
    {".data\n.double 1\nD: .space 32\n.double 2\n.text\nHALT\n"
     ".input \"D\", \"double\", 768, 0, 1, D, 0, 32",
     3},
    {"double A[4] = {3};\nfor i = 0 to 3\n D[i] = 1/2*A[i]", 1.5},
    {"double A[4] = {3};\nfor i = 0 to 3\n D[i] = A[i]^2 + (i+1)/2", 9.5},
    {"double A[4] = {3};\nfor (i=0;i<4;i++) D[i] = 1/2*A[i];", 0},
    {"int A[4] = {3};\nfor (i=0;i<4;i++) D[i] = A[i]^2;", 1},
    {"#define M (2+3)\nfor (i=0;i<4;i++) D[i] = M*2;", 10},
    {"k = 7/2\nfor i = 0 to k\n D[i] = k + mod((i+3)/2, 2)", 4},
    {"K=7\nDO 10 I=1,4\n10 D(I)=K/2", 3},
    {"IMPLICIT REAL*8 (A-Z)\nK=7\nDO 10 I=1,4\n10 D(I)=K/2", 3.5},
    {"IMPLICIT INTEGER (P-R)\nQ=7\nDO 10 I=1,4\n10 D(I)=Q/2", 3},
    {"double B[4] = {3};\nS = 2\nD[i] = B[i] * S", 6},
    {"double A[4] = {3}, B[4] = {1};\nD = (A+B)(A-B)", 8},
    {"double A[4] = {3}, B[4] = {1};\nD = A × [A + B]", 12},
};

TEST_EACH(each_language_keeps_its_own_arithmetic, COUNT_OF(values)) {
    Run *run = run_source(values[_i].source, "pipeline", 4);
    ck_assert_double_eq(double_at(run, "D", 0), values[_i].expected);
    run_free(run);
}

TEST(a_name_that_starts_with_v_can_be_an_array) {
    ck_assert_int_eq(cycles_of("Vx = A + B", "chimes", 64), 3 * 64);
}

TEST(the_length_may_follow_the_formula) {
    ck_assert_int_eq(cycles_of("Y = a•X + Y, n = 200", "chimes", OWN_LENGTH), 3 * 200);
}

TEST(the_text_keeps_element_types) {
    Vectorization result;
    ck_assert(vectorize("p", "float x[4]; int k[4]; for (i=0;i<4;i++) { x[i] = 1; k[i] = 2; }",
                        &usual, &(VectorizeOptions){0}, &result, &(Diagnostics){0}));
    Run *run = run_source(result.assembly.data, "pipeline", OWN_LENGTH);
    const ImageSymbol *x = image_find_symbol(&run->image, "x");
    const ImageSymbol *k = image_find_symbol(&run->image, "k");
    ck_assert(x->item_size == 4 && x->is_real && k->item_size == 4 && !k->is_real);
    run_free(run);
    vectorization_free(&result);
}

TEST(fortran_stores_by_columns) {
    Run *run = run_source("INTEGER*8 A(2,3)\nDO J = 1,3\nDO I = 1,2\nIF (I.EQ.1) THEN\nA(I,J) = "
                          "J\nELSE IF (J.LT.3) THEN\n"
                          "A(I,J) = -J\nELSE\nA(I,J) = 9\nEND IF\nENDDO\nEND DO",
                          "pipeline", OWN_LENGTH);
    for (size_t i = 0; i < 6; i++)
        ck_assert_int_eq(int64_at(run, "A", i), ((int64_t[]){1, -1, 2, -2, 3, 9})[i]);
    run_free(run);
}

TEST(text_that_names_n_is_right_for_another) {
    Vectorization result;
    ck_assert(vectorize("p", "long A[]; for (i = 1; i < n; i++) A[2*i] = i;", &usual,
                        &(VectorizeOptions){0}, &result, &(Diagnostics){0}));
    Run *run = run_source(result.assembly.data, "pipeline mvl=7", 1000);
    ck_assert_int_eq(int64_at(run, "A", 1998), 999);
    ck_assert_uint_eq(run->result->diagnostics.list.count, 0);
    run_free(run);
    vectorization_free(&result);
}

static const char *const assembly[] = {"V3 = V1 + V2",
                                       "V1 <- A\nB <- V1",
                                       "N = 4\nM = N*2\nLI R1,M",
                                       "S1 <- a",
                                       "Vx <- A",
                                       "N = 64",
                                       "; for (i = 0; i < n; i++)\nLV V1,R1",
                                       "for: LV V1,R1",
                                       ".macro double r\nADD \\r,\\r,\\r\n.endm\ndouble R1"};

TEST_EACH(assembly_is_not_taken_for_a_formula, COUNT_OF(assembly)) {
    ck_assert(!is_loop_source(assembly[_i]));
}

static const struct {
    const char *source, *message;
} refusals[] = {
    {"for (i=0;i<n;i++) *p++ = 0;", "pointers"},
    {"void f(double *x) { for (i=0;i<n;i++) x[i] = 0; }", "pointers"},
    {"for (i=0;i<n;i++) a[i] = f(b[i]);", "calls"},
    {"DO I=1,N\nA(I) = SIN(B(I))\nEND DO", "calls"},
    {"DO 10 I=1,N\nIF (A(I).EQ.0) GO TO 10\n10 CONTINUE", "jumps"},
    {"for (i=0;i<n;i++) { if (a[i]) continue; b[i] = 1; }", "jumps"},
    {"while (i < n) { a[i] = 0; i++; }", "trip count"},
    {"for (i=0;i<n;i++) a[i]=1; b[i]=2;", "outside the loop"},
    {"for (i=0;i<n;i--) a[i]=1;", "does not take it to its bound"},
    {"for (i=0;i<n;i++) { a[i]=1; i++; }", "cannot change its index"},
    {"for (i=0;i<n;i++) a[i+k]=a[i];", "no value"},
    {"double a[4][4]; for (j=0;j<4;j++) for (i=0;i<5;i++) a[j][i]=0;", "outside 'a'"},
    {"for (i=0;i<2000000000;i++) a[i]=0;", "no room"},
    {"DO 10 I=1,N\nA(I)=0", "nothing ends"},
    {"for (i=0;i<6;i++) c[i]=a[i]^2+b[i]^2;", "whole"},
    {"#define M 2+3\nfor (i=0;i<4;i++) a[i] = M*2;", "needs brackets"},
    {"y = a*X + y", "is a scalar"},
    {"y = a*x + y", "no array"},
    {"A(2:N) = A(1:N-1)", "overlap"},
    {"A(1:N) = B(2:N)", "not as long"},
};

static void assert_refused(const char *source, const AsmOptions *options, const char *message) {
    Image image;
    Diagnostics diagnostics = {0};
    ck_assert(!assemble("p", source, options, &image, &diagnostics));
    ck_assert_msg(strstr(diagnostics.list.items[0].message, message), "%s",
                  diagnostics.list.items[0].message);
    diagnostics_free(&diagnostics);
}

TEST_EACH(what_cannot_be_taken_is_named, COUNT_OF(refusals)) {
    assert_refused(refusals[_i].source, &usual, refusals[_i].message);
}

static const struct {
    const char *piece;
    size_t count;
    const char *message;
} excesses[] = {{"+ b[i]", LIMIT_LOOP_NESTING, "nested too deeply"},
                {"; a[i] = 1", LIMIT_LOOP_STATEMENTS, "too many statements"},
                {";", LIMIT_LOOP_TOKENS, "too many tokens"},
                {"0", LIMIT_LOOP_WORD, "too long"},
                {" ", LIMIT_LOOP_BYTES, "at most"}};

TEST_EACH(input_is_limited, COUNT_OF(excesses)) {
    Buffer source = {0};
    buffer_add(&source, "for (i = 0; i < n; i++) { a[i] = 1");
    for (size_t i = 0; i < excesses[_i].count; i++)
        buffer_add(&source, excesses[_i].piece);
    buffer_add(&source, "}");
    assert_refused(source.data, &usual, excesses[_i].message);
    buffer_free(&source);
}

TEST(a_submission_cannot_be_a_formula) {
    AsmOptions options = usual;
    options.sandbox = &(Sandbox){0};
    assert_refused("Y = a*X + Y", &options, "not assembly");
}

static const struct {
    const char *lab, *source;
} references[] = {
    {"template", "Y = A*X + Y"},
    {"strip-mining", "for (i = 0; i < N; i++) Y[i] = A*X[i] + Y[i];"},
    {"chaining", "Z = (X - Y) * (1 / (X*X + 1))"}, // by a reciprocal, as its reference does
    {"masks", "for (i = 0; i < N; i++) if (X[i] > 0) Y[i] = X[i] - TABLE[K[i]]; else Y[i] = X[i];"},
};

// The program must also give the test's results.
static int64_t cycles_on_test(void *context, const char *source) {
    const Test *test = context;
    Image image;
    ck_assert(assemble_for_test(&(Program){"p", source, .is_reference = true}, test, &image,
                                &(Diagnostics){0}));
    Machine *machine = machine_for_test(test, &image, &test->limits);
    int64_t cycles = machine_run(machine)->timing.cycles;
    ck_assert_ptr_null(find_mismatch(test, machine).first.array);
    machine_destroy(machine);
    image_free(&image);
    return cycles;
}

TEST_EACH(scheduled_code_is_no_slower_than_a_labs_reference, COUNT_OF(references)) {
    Arena arena = {0};
    Assignment assignment;
    Diagnostics diagnostics = {0};
    ck_assert(assignment_read(
        arena_printf(&arena, SOURCE_ROOT "/programs/labs/%s/assignment.yaml", references[_i].lab),
        real_host(), &assignment, &diagnostics));
    array_each (test, &assignment.tests) {
        ImageSymbol labels[LIMIT_ARRAYS];
        label_arrays(test, labels);
        Experiment experiment = {.defines = test->task.defines.items,
                                 .define_count = test->task.defines.count,
                                 .sandbox = &(Sandbox){labels, test->arrays.count},
                                 .own_memory = test->own_memory};
        AsmOptions options = experiment_options(&experiment, &test->task.settings, OWN_LENGTH);
        Vectorization result;
        ck_assert(vectorize("p", references[_i].source, &options,
                            &(VectorizeOptions){.stopwatch = cycles_on_test, .context = test},
                            &result, &diagnostics));
        ck_assert_int_le(cycles_on_test(test, result.assembly.data), test->reference_cycles);
        ck_assert_int_ge(cycles_on_test(test, references[_i].source), result.cycles);
        vectorization_free(&result);
    }
    assignment_free(&assignment);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
}
