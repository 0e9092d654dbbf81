#include "emu/formats/machine_file.h"
#include "tests/support/harness.h"

TEST_EACH(a_preset_is_valid_and_survives_being_written, preset_count) {
    Settings settings;
    Settings again;
    Diagnostics diagnostics = {0};
    ck_assert(machine_file_parse(presets[_i].name, presets[_i].text, &settings, &diagnostics));
    Buffer text = {0};
    machine_file_write(&settings, &text);
    ck_assert(machine_file_parse("written", text.data, &again, &diagnostics));
    ck_assert(settings_equal(&settings, &again));
    buffer_free(&text);
}

static const char *const same_machine[] = {
    "format: 1\nbase: textbook\nlatency:\n  mul: 10\nregister_conflicts: true\n",
    "latency.mul: 10\nregister_conflicts: yes\nbase: textbook\nformat: 1",
    "{format: 1, base: textbook, latency: {mul: '10'}, register-conflicts: on}",
    "Format：1\nbase：“Textbook”\nlatency:\n\tmul: ０１０ # 乘法\nREGISTER_CONFLICTS: True\n",
    ("; lab 2\nformat: 1 // newest\nbase: textbook ; note: H&P\n"
     "latency.mul: 10 ； 乘\nregister_conflicts: 1"),
    "1. format: 1\n2) base: textbook\n③ latency.mul: 10\nregister_conflicts:\u00a0\u200btrue",
    "format: 1\nbase: textbook\nlatency:\n\tmul: 10\n    add: 6\nregister_conflicts: true\n",
    "｛format：1，base：‘textbook’，latency：｛mul：10｝，register_conflicts：on｝",
    "format: &a 1 # \xb1\xb8\nbase: &A textbook\nlatency.mul: 10\nregister_conflicts: *a",
    "format: 1\nbase: textbook\nlatency:\n\tmul: 10\n  add: 6\nregister_conflicts: true\n",
    "---\nformat: 1\nbase: textbook\nlatency.mul: &a 10\nunits.load: auto\nregister_conflicts: 1",
};

TEST_EACH(spellings_give_the_same_machine, COUNT_OF(same_machine)) {
    Settings expected = machine_named("textbook latency.mul=10 register_conflicts=true");
    Settings settings;
    Diagnostics diagnostics = {0};
    ck_assert(machine_file_parse("m.yaml", same_machine[_i], &settings, &diagnostics));
    ck_assert(settings_equal(&settings, &expected));
}

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"mvl: 8\n", "m.yaml:1:1: error: the line `format: 1` is missing"},
    {"format: 2\n", "m.yaml:1:9: error: format '2' is unknown"},
    {"format: 1\nlanez: 4\n", "m.yaml:2:1: error: unknown setting 'lanez'; the nearest is 'lanes'"},
    {"format: 1\nmvl: 0\n", "m.yaml:2:6: error: mvl cannot be '0'"},
    {"format: 1\nmvl: 1.5\n", "mvl cannot be '1.5'"},
    {"format: 1\nclock_mhz: nan\n", "clock_mhz cannot be 'nan'"},
    {"format: 1\nchaining: flexibel\n", "the nearest is 'flexible'"},
    {"format: 1\nmvl: [1, 2]\n", "mvl takes a single value"},
    {"format: 1\nmvl: 8\nmvl: 9\n", "m.yaml:3:1: error: 'mvl' is already set on line 2"},
    {"format: 1\nlatency.add: 1\nlatency: {add: 2}\n", "'latency.add' is already set on line 2"},
    {"format: 1\nbase: crey\n", "unknown preset 'crey'"},
    {"format: 1\nmvl:8\nlanes: 2\n", "m.yaml:2:1: error: invalid YAML"},
    {"format: 1\n---\nmvl: 8\n", "a second YAML document"},
    {"format: 1\nmvl: \"8\\0 or 9\"\n", "m.yaml:2:6: error: text cannot hold a NUL"},
    {"format: 1\nmvl: &a 8\nlanes: *A\n", "m.yaml:3:8: error: no anchor is named 'A'"},
    {"format: 1\n# \xb1\xb8\nmvl: \xa3\xb8\n", "m.yaml:3:6: error: this is not UTF-8"},
    {"format: 1\nmvl: 8\xe4\nlanes: 2\n", "m.yaml:2:7: error: this is not UTF-8"},
    {"format: 1\n\n\1mvl: 8\n", "m.yaml:3:1: error: invalid YAML: control characters"},
    {"format: 1\nlatency:\n\tmul: 10\n   add: 6\n", "indent with spaces only"},
    {"format: 1\nmvl: *nowhere\n", "no anchor is named 'nowhere'"},
    {"a: &a [0,0,0,0,0,0,0,0,0,0]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a]\n"
     "c: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]\n"
     "e: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d,*d]\nf: [*e,*e,*e,*e,*e,*e,*e,*e,*e,*e]\n",
     "expands past"},
};

TEST_EACH(a_mistake_is_named, COUNT_OF(mistakes)) {
    Settings settings;
    Diagnostics diagnostics = {0};
    ck_assert(!machine_file_parse("m.yaml", mistakes[_i].text, &settings, &diagnostics));
    Buffer text = {0};
    diagnostics_render(&diagnostics, false, &text);
    ck_assert_msg(strstr(text.data, mistakes[_i].message), "%s", text.data);
    buffer_free(&text);
    diagnostics_free(&diagnostics);
}
