// What `explain` says holds for random programs on random machines.
#include "emu/analysis/explain.h"
#include "tests/property/generate/runs.h"

static void assert_path_adds_up(const Image *image, const Settings *settings) {
    Trace trace = {.scope = TRACE_EVERYTHING};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Finished run = run_image(image, settings, options);
    CriticalPath path;
    find_critical_path(image, settings, &trace, 0, &path);
    int64_t by_terms = 0;
    int64_t by_rounds = 0;
    array_each (term, &path.terms)
        by_terms += term->cycles;
    array_each (round, &path.rounds)
        by_rounds += round->cycles * (int64_t)round->times;
    ck_assert_int_eq(by_terms, run.result->timing.cycles);
    ck_assert_int_eq(by_rounds, run.result->timing.cycles);
    critical_path_free(&path);
    machine_destroy(run.machine);
    trace_free(&trace);
}

static Settings any_machine(Random *random) {
    return random_machine(random, random_between(random, 1, MOST_MVL));
}

TEST_EACH(a_programs_critical_path_sums_to_its_cycles, 400) {
    Random random = {(uint64_t)_i};
    Settings settings = any_machine(&random);
    Image image = random_program_image(&random, &settings);
    assert_path_adds_up(&image, &settings);
    image_free(&image);
}

TEST_EACH(a_fragments_critical_path_sums_to_its_cycles, 400) {
    Random random = {(uint64_t)_i};
    Settings settings = any_machine(&random);
    Buffer source = {0};
    random_fragment(&random, &source);
    Image image = assembled("fragment.s", source.data, &settings,
                            random_between(&random, 1, 4 * settings.mvl));
    assert_path_adds_up(&image, &settings);
    image_free(&image);
    buffer_free(&source);
}

TEST_EACH(a_replay_takes_as_long_as_a_run, 150) {
    Random random = {(uint64_t)_i};
    Settings recorded = any_machine(&random);
    Settings other = random_machine(&random, recorded.mvl);
    Image image = random_program_image(&random, &recorded);
    Recording recording = {0};
    RunOptions options = {0};
    recording_listen(&recording, &options);
    machine_destroy(run_image(&image, &recorded, options).machine);
    Finished run = run_image(&image, &other, (RunOptions){0});
    if (run.result->status == STATUS_HALTED)
        ck_assert_int_eq(replay_cycles(&recording, &image, &other), run.result->timing.cycles);
    machine_destroy(run.machine);
    recording_free(&recording);
    image_free(&image);
}

TEST(a_formula_predicts_lengths_that_it_has_not_seen) {
    size_t predictions = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Settings settings = random_machine(&random, 2 * random_between(&random, 2, 6));
        settings.lanes = random_between(&random, 1, 2);
        Buffer source = {0};
        random_fragment(&random, &source);
        Experiment experiment = {"fragment.s", source.data};
        Formula formula = find_formulas(&experiment, &settings, 0).general;
        for (int tries = 0; tries < 12; tries++) {
            // Between strips 18 and 63 only whole strips were run.
            int64_t n = random_between(&random, 18, 62) * settings.mvl +
                        random_between(&random, 1, settings.mvl - 1);
            Sample sample;
            Diagnostics diagnostics = {0};
            if (!formula_covers(&formula, n))
                continue;
            ck_assert_int_eq(experiment_run(&experiment, &settings, n, &sample, &diagnostics),
                             TRIAL_DONE);
            ck_assert_msg(formula_cycles(&formula, n) == sample.cycles, "seed %d, n %d", (int)seed,
                          (int)n);
            predictions++;
        }
        buffer_free(&source);
    }
    ck_assert_uint_gt(predictions, 150);
}

TEST_EACH(a_reordering_keeps_the_values_and_saves_what_it_says, 100) {
    Random random = {(uint64_t)_i};
    Settings settings = any_machine(&random);
    Image image = random_program_image(&random, &settings);
    Trace trace = {.scope = TRACE_EVERYTHING};
    RunOptions options = {0};
    trace_listen(&trace, &options);
    Finished before = run_image(&image, &settings, options);
    Reordering found =
        find_reordering(&image, &settings, &(RunOptions){0}, &trace, before.result->timing.cycles,
                        before.result->status == STATUS_HALTED ? 40 : 0);
    Image reordered = image;
    size_t size = image.code.count * sizeof(Instruction);
    reordered.code.items = memcpy(allocate(size, 1), image.code.items, size);
    uint32_t begin = UINT32_MAX;
    array_each (index, &found.order)
        begin = *index < begin ? *index : begin;
    for (size_t i = 0; i < found.order.count; i++)
        reordered.code.items[begin + i] = image.code.items[found.order.items[i]];
    Finished after = run_image(&reordered, &settings, (RunOptions){0});
    ck_assert_pstr_eq(value_difference(before, after, &image, settings.mvl), NULL);
    ck_assert_int_eq(after.result->timing.cycles, found.cycles);
    machine_destroy(after.machine);
    machine_destroy(before.machine);
    free(reordered.code.items);
    array_free(&found.order);
    trace_free(&trace);
    image_free(&image);
}
