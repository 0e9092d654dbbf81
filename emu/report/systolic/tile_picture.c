// The least DRAM traffic at each size of buffer, and where the chosen tiling lies.
#include "emu/report/systolic/space_report.h"

#include <math.h>

enum { WIDTH = 960, CHART_HEIGHT = 420, RIGHT_GAP = 36, MARK_ROOM = 22, BUDGETS = 48 };

static double words_of(const Tiling *tiling) {
    return (double)(tiling->pixel_words + tiling->weight_words);
}

void draw_tile(Report *report, const Subject *subject, const TileResult *result) {
    const Settings *settings = subject->settings;
    double bits = (double)settings->conv_word_bits;
    Tiling once = tiling_with_least_buffer(result->list, settings);
    double least = (double)smallest_budget(result->list, settings);
    double most = 2 * fmax(words_of(&once), words_of(&result->tiling));
    Spot points[BUDGETS];
    for (size_t i = 0; i < BUDGETS; i++) {
        int64_t budget = llround(least * pow(most / least, (double)i / (BUDGETS - 1)));
        Tiling tiling = tiling_with_least_traffic(result->list, settings, budget);
        points[i] = (Spot){(double)budget * bits, (double)tiling.dram_words};
        tiling_free(&tiling);
    }
    Spot chosen = {words_of(&result->tiling) * bits, (double)result->tiling.dram_words};

    const char *description = "DRAM traffic against buffer size";
    Subject network = {subject->program, "the unrolled design", settings};
    Page page = page_begin(
        report, &network, WIDTH,
        formatted(report, "%s, with %s", description, unrolling_phrase(report, settings)));
    Scale x =
        decade_scale(report, "Pixel buffer + weight buffer (bits)", least * bits, most * bits);
    Scale y = decade_scale(report, "DRAM traffic (words)", fmin(points[BUDGETS - 1].y, chosen.y),
                           fmax(points[0].y, chosen.y));
    Box frame = {PAGE_MARGIN, page.bottom + MARK_ROOM, WIDTH - PAGE_MARGIN - RIGHT_GAP,
                 CHART_HEIGHT};
    Chart chart = chart_begin(&page.canvas, frame, &x, &y);
    chart_mark(&chart, words_of(&once) * bits, 1, (Pen){COLOUR_GREY, 1.4, DASH_LONG},
               "fetched once");
    chart_curve(&chart, points, BUDGETS, 0);
    chart_markers(&chart, points, BUDGETS, 0);
    chart_markers(&chart, &chosen, 1, 1);
    page.bottom += MARK_ROOM + CHART_HEIGHT;
    chart_legend(&page, (const char *const[]){"The least traffic", "The tiling reported"}, 2);
    page_note(&page, "The dashed line is the least buffer that fetches every word once, apart from "
                     "rows that tiles share.");
    page_finish(&page, description);
    tiling_free(&once);
}
