// The NYU dialect's files: what is read, what is refused, and what is written.
#include "emu/service/nyu/files.h"
#include "emu/service/nyu/outputs.h"
#include "isa/dlxv/table.h"
#include "tests/support/harness.h"

static void assert_says(Diagnostics *diagnostics, const char *expected) {
    Buffer messages = {0};
    diagnostics_render(diagnostics, false, &messages);
    ck_assert_msg(*expected ? strstr(buffer_text(&messages), expected) != NULL : !messages.length,
                  "expected `%s` in `%.900s`", expected, buffer_text(&messages));
    buffer_free(&messages);
    diagnostics_free(diagnostics);
}

static const char *const spellings[] = {
    "LS SR1 SR0 3",
    "ls sr1 sr0 +3  \t",
    "LS SR1, SR0, 3 # a; b",
    "LS\tSR1\tSR0\t03#c",
    "ＬＳ　ＳＲ１，SR0，３；注",
    "1. LS $SR1 SR0 0x3",
    "\n  # LS\nLS SR1 SR0 3 // c\n\n",
};

TEST_EACH(code_as_people_type_it, COUNT_OF(spellings)) {
    Run *run = run_source(spellings[_i], "nyu", OWN_LENGTH);
    const Instruction *code = run->image.code.items;
    ck_assert_uint_eq(run->image.code.count, 1);
    ck_assert(code->opcode == OP_LW && code->d == 1 && code->a == NYU_SR0 && code->constant == 3);
    run_free(run);
}

// There are more different statements than the reader remembers.
TEST(repeated_statements_keep_their_own_lines_and_targets) {
    Buffer source = {0};
    for (int i = 0; i < 5000; i++)
        buffer_printf(&source, "LS SR1 SR0 %d\n LS SR1 SR0 %d, # %d\nBNE SR0 SR0 -2\n", i, i, i);
    Run *run = run_source(source.data, "nyu", OWN_LENGTH);
    ck_assert_uint_eq(run->image.code.count, 15000);
    size_t wrong = 0;
    for (size_t i = 0; i < run->image.code.count; i++) {
        bool branches = i % 3 == 2;
        buffer_truncate(&source, 0);
        buffer_printf(&source, branches ? "BNE SR0 SR0 -2" : "LS SR1 SR0 %zu", i / 3);
        wrong += run->image.code.items[i].constant != (int64_t)(branches ? i - 2 : i / 3) ||
                 run->image.lines.items[i].line != i + 1 ||
                 strcmp(run->image.lines.items[i].text, source.data) != 0;
    }
    ck_assert_uint_eq(wrong, 0);
    run_free(run);
    buffer_free(&source);
}

#define TWO_LOOPS(first, second)                                                                   \
    "CVM\nCVM\nCVM\n# one\nCVM\n# more\nCVM\nBNE SR0 SR0 " first                                   \
    "\nCVM\n# two\nCVM\n# more\nCVM\nBNE SR0 SR0 " second

static const struct {
    const char *source;
    bool count_lines, assembles;
    const char *message;
} sources[] = {
    {"ADDVV VR1 VR2 SR3", false, false, "1:15: error: expected a vector register"},
    {"ADD SR8 SR0 SR0", false, false, "SR0 to SR7"},
    {"LV VR1", false, false, "write `LV VRd SRa`"},
    {"POP SR1 \nPOP SR1 / 2", false, false, "2:9: error: too many operands"},
    {"POP SR1\nPOP SR1\nPOP SR1; POP SR2", false, true, "3:10: warning: this statement follows"},
    {"CVM SR1", false, false, "too many operands"},
    {"LS SR1 SR0 2147483648", false, false, "32 bits"},
    {"LS SR1 SR0 4294967295", false, false, "the offset is signed"},
    {"POP SR01\nPOP SR\nPOP S", false, false, "3:5: error: expected a scalar register"},
    {"POP\nPOP", false, false, "2:1: error: too few"},
    {"\033[1mCVM", false, false, "colour code"},
    {"top: CVM", false, false, "no labels"},
    {"MULVX VR1 VR1 VR1\nPOP", false, false, "2:1: error: too few"},
    {"CVM\n\n\nBEQ SR0 SR1 -3", false, false, "nyu.branch_offsets=lines"},
    {"CVM\n\n\nBEQ SR0 SR1 -3", true, true, ""},
    {"BEQ SR0 SR1 +4\n\n\n\nCVM", false, true, "nyu.branch_offsets=lines"},
    {"BEQ SR0 SR1 2\nCVM", false, true, ""},
    {"BEQ SR0 SR1 2\nCVM", true, true, ""},
    {TWO_LOOPS("-3", "-3"), false, true, "offsets count lines"},
    {TWO_LOOPS("-3", "-3"), true, true, ""},
    {TWO_LOOPS("-2", "-2"), false, true, ""},
};

TEST_EACH(sources_get_their_messages, COUNT_OF(sources)) {
    Settings settings = machine_named("nyu");
    settings.nyu_branch_offsets =
        sources[_i].count_lines ? OFFSETS_COUNT_LINES : OFFSETS_COUNT_INSTRUCTIONS;
    AsmOptions options = asm_options_for(&settings);
    Image image = {0};
    Diagnostics diagnostics = {0};
    ck_assert(assemble("Code.asm", sources[_i].source, &options, &image, &diagnostics) ==
              sources[_i].assembles);
    assert_says(&diagnostics, sources[_i].message);
    image_free(&image);
}

TEST(a_sandbox_has_a_lower_limit_and_the_same_symbols) {
    Settings settings = machine_named("nyu");
    AsmOptions options = asm_options_for(&settings);
    options.sandbox = &(Sandbox){0};
    Buffer source = {0};
    buffer_repeat(&source, '\n', LIMIT_EXPANDED_LINES / LIMIT_GRADED_DIVISOR - 1);
    buffer_add(&source, "CVM\n");
    Image image = {0};
    Diagnostics diagnostics = {0};
    ck_assert(assemble("Code.asm", source.data, &options, &image, &diagnostics));
    ck_assert_uint_eq(image_find_symbol(&image, "SDMEM")->size, 32768);
    ck_assert_uint_eq(image_find_symbol(&image, "VDMEM")->size, 524288);
    image_free(&image);
    buffer_add(&source, "CVM\n");
    ck_assert(!assemble("Code.asm", source.data, &options, &image, &diagnostics));
    assert_says(&diagnostics, "too many lines");
    buffer_free(&source);
}

static const struct {
    const char *text;
    bool valid;
    const char *message;
} memories[] = {
    {"7\n-2", true, ""},
    {"# data\n +7 \t# first\n−２\n\n\n", true, ""},
    {"7.0\n-2.000000000000000000e+00\n", true, ""},
    {"0x7\n0xfffffffe\n", true, ""},
    {"7\n4294967294\n", false, "does not fit in a signed word"},
    {"7\n\n-2\n", true, "2: warning: blank and comment lines are skipped"},
    {"\"7\",\n\"-2\",\n", true, ""},
    {"#DIV/0!\n7\n", false, "1: error: this is a spreadsheet"},
    {"7\n#N/A\n", false, "spreadsheet"},
    {"7\n2.5\n", false, "2:1: error: expected a whole number"},
    {"7.000\n", false, "expected a whole number"},
    {"7,000\n", false, "only one word"},
    {"nan\n", false, "expected a whole number"},
    {"4294967296\n", false, "does not fit"},
    {"-2147483649\n", false, "does not fit"},
    {"7\n4294967296\n", false, "2:1: error: 4294967296 does not fit"},
    {"7\n-2147483649\n", false, "does not fit"},
    {"7\n-18446744073709551618\n", false, "2:1: error"},
    {"7\n-\n", false, "2:1: error: expected a whole number"},
    {"7\n-002\n", true, ""},
    {"7 -2\n", false, "only one word"},
    {"1\n2\n3\n", false, "3:1: error: SDMEM holds only 2 words"},
};

TEST_EACH(memory_files, COUNT_OF(memories)) {
    int32_t words[2] = {0};
    size_t count = 0;
    Diagnostics diagnostics = {0};
    bool valid = nyu_memory_parse("SDMEM.txt", memories[_i].text, &(WordMemory){"SDMEM", 0, 2},
                                  words, &count, &diagnostics);
    ck_assert(valid == memories[_i].valid);
    ck_assert(!valid || (count == 2 && words[0] == 7 && words[1] == -2));
    assert_says(&diagnostics, memories[_i].message);
}

static const struct {
    const char *text, *machine, *message; // no machine for a file that is refused
} configs[] = {
    {"numLanes = 8 # wide\nvdmNumBanks=17\n\n  # more\nvdmbankbusytime\t= 6\n",
     "nyu lanes=8 banks=17 bank_busy=6", ""},
    {"vlsPipelineDepth = 21\npipelineDepthAdd = 22\npipelineDepthMul = 23\n"
     "pipelineDepthDiv = 24\npipelineDepthShuffle = 25",
     "nyu latency.load=21 latency.store=21 latency.add=22 latency.compare=22 latency.mul=23 "
     "latency.div=24 latency.shift=25",
     ""},
    {"dataQueueDepth = 2\ncomputeQueueDepth = 9", "nyu memory_queue_depth=2 queue_depth=9", ""},
    {"ourChaining = yes please", "nyu", "1:1: warning: unknown key 'ourChaining'"},
    {"numLanes = \"2\"", "nyu lanes=2", ""},
    {"numLanes = 2.0\nvdmNumBanks = 1.7e+01", "nyu lanes=2 banks=17", ""},
    {"numLanes = 2.5", NULL, "lanes cannot be '2.5'"},
    {"vdmNumBanks = 1.000", NULL, "banks cannot be '1.000'"},
    {"numLane = 2", "nyu", "did you mean numLanes?"},
    {"numLanes = 2\nnumLanes = 8", "nyu lanes=8", "replaces the numLanes on line 1"},
    {"numLanes = 0", NULL, "1:12: error: numLanes: lanes cannot be '0'"},
    {"numLanes =", NULL, "no value"},
    {"numLanes = 2 4", NULL, "one whole number"},
};

TEST_EACH(config_files, COUNT_OF(configs)) {
    Settings settings = machine_named("nyu");
    Diagnostics diagnostics = {0};
    bool valid = nyu_config_parse("Config.txt", configs[_i].text, &settings, &diagnostics);
    ck_assert(valid == (configs[_i].machine != NULL));
    Settings expected = valid ? machine_named(configs[_i].machine) : settings;
    ck_assert(settings_equal(&settings, &expected));
    assert_says(&diagnostics, configs[_i].message);
}

// Four lanes take 16 consecutive words from 16 banks in four cycles, and so never wait.
TEST(banks_interleave_by_word) {
    Run *consecutive = run_source("LV VR1 SR0", "nyu bank_busy=4", OWN_LENGTH);
    Run *one_bank = run_source("LVWS VR1 SR0 SR0", "nyu lanes=1 bank_busy=4", OWN_LENGTH);
    ck_assert_int_eq(consecutive->result->timing.cycles, 11 + 16);
    ck_assert_int_eq(one_bank->result->timing.bank_slip, 189);
    run_free(consecutive);
    run_free(one_bank);
}

TEST(outputs_have_the_course_layout) {
    Run *run =
        run_source("POP SR0\nSUB SR7 SR7 SR0\nSS SR7 SR1 1\nADDVS VR7 VR7 SR7", "nyu", OWN_LENGTH);
    int32_t least = INT32_MIN;
    ck_assert(machine_write(run->machine, 0, nyu_memories[NYU_VDMEM].address, &least, 4));
    Buffer texts[NYU_OUTPUT_COUNT] = {0};
    ck_assert(nyu_outputs(run->machine, NYU_MVL, texts));
    ck_assert_mem_eq(texts[0].data, "0\n-64\n0\n", 8);
    ck_assert_uint_eq(texts[0].length, 2 * 8192 + 2);
    ck_assert_mem_eq(texts[1].data, "-2147483648\n0\n", 14);
    ck_assert_uint_eq(texts[1].length, 2 * 131072 + 10);
    ck_assert_str_eq(texts[2].data, "0            \n-------------\n64           \n0            \n"
                                    "0            \n0            \n0            \n0            \n"
                                    "0            \n-64          \n");
    size_t row = 64 * 13 + 1;
    ck_assert_uint_eq(texts[3].length, 10 * row);
    ck_assert_mem_eq(texts[3].data + row - 27, "62           63           \n---", 30);
    ck_assert_mem_eq(texts[3].data + 9 * row, "-64          -64          ", 26);
    for (size_t i = 0; i < NYU_OUTPUT_COUNT; i++)
        buffer_free(&texts[i]);
    run_free(run);
}
