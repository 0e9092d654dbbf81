// Films of the systolic arrays: each job of the window runs again, register by register.
#include "emu/render/systolic/line_report.h"
#include "emu/render/systolic/wavefront.h"
#include "emu/render/systolic/wavefront_film.h"
#include "emu/systolic/array/operands.h"
#include "emu/systolic/space/cost.h"
#include "emu/web/run_data.h"

// Work is in cells times cycles.
enum { FILM_BYTES = 1500000, FILM_WORK = 40000000, MOST_CELLS_RUN = 1 << 16, LINE_CELLS = 16 };

typedef struct {
    const RunPage *page;
    int64_t bytes_left, work_left;
    json_t *frames, *frame_numbers; // the distinct frames, and each one's place among them
    // Of the job being filmed.
    json_t *film;
    int64_t first_cycle, cells;
} Studio;

// Adds the frame of the job's `beat`, from 1. False when no more are wanted.
static bool shoot(Studio *studio, int64_t beat, Buffer *frame) {
    int64_t cycle = studio->first_cycle + beat - 1;
    if (frame->length) {
        json_t *number = json_object_get(studio->frame_numbers, frame->data);
        if (!number) {
            number = json_integer((json_int_t)json_array_size(studio->frames));
            put(studio->frame_numbers, frame->data, number);
            json_array_append_new(studio->frames, text_value(frame->data));
            studio->bytes_left -= (int64_t)frame->length;
        }
        json_array_append(json_object_get(studio->film, "frames"), number);
        studio->bytes_left -= 8;
    }
    buffer_free(frame);
    studio->work_left -= studio->cells;
    return cycle < studio->page->cycles.last && studio->bytes_left > 0 && studio->work_left > 0;
}

static bool is_in_window(const Studio *studio, int64_t beat) {
    return studio->first_cycle + beat - 1 >= studio->page->cycles.first;
}

// Returns whether the job can be filmed at all. Its beats begin after `lead` cycles.
static bool begin_film(Studio *studio, json_t *films, const KeptJob *job, int64_t lead,
                       int64_t cells) {
    studio->film = push_object(films);
    studio->first_cycle = job->start + lead;
    studio->cells = cells;
    put_integer(studio->film, "node", job->node);
    put_integer(studio->film, "start", job->start);
    put_integer(studio->film, "cycles", job->cycles);
    put_integer(studio->film, "lead", lead);
    put_integer(studio->film, "cells", cells);
    put_array(studio->film, "frames");
    int64_t skipped = later(studio->page->cycles.first - studio->first_cycle, 0);
    return studio->bytes_left > 0 && cells <= MOST_CELLS_RUN && skipped < studio->work_left / cells;
}

static void add_datum(Buffer *frame, Datum datum) {
    if (datum.index)
        buffer_printf(frame, "%u:%.6g", datum.index, datum.value);
    buffer_add_char(frame, ',');
}

static void mark_product(void *multiplied, const Product *product) {
    if (product->cell <= LINE_CELLS)
        ((bool *)multiplied)[product->cell - 1] = true;
}

// A frame is its cells, separated by blanks. A cell is "x,w,y,", and "*" if it multiplied.
static void film_line(Studio *studio, json_t *films, const KeptJob *job) {
    if (!begin_film(studio, films, job, job->weights, job->weights) || !job->operands)
        return;
    double *y = allocate(job->inputs, sizeof *y);
    LineArray array = line_start((int)studio->page->settings->conv_design, job->operands,
                                 job->inputs, job->operands + job->inputs, job->weights, y);
    bool multiplied[LINE_CELLS] = {false};
    array.observer = mark_product;
    array.context = multiplied;
    bool wanted = true;
    while (wanted && line_step(&array)) {
        Buffer frame = {0};
        for (int64_t i = 0; i < lesser(array.cells, LINE_CELLS) && is_in_window(studio, array.beat);
             i++) {
            buffer_add(&frame, i ? " " : "");
            add_datum(&frame, array.x[i]);
            add_datum(&frame, array.w[i]);
            add_datum(&frame, array.design->y == FLOW_FAN_IN && i + 1 == array.cells ? array.adder
                                                                                     : array.y[i]);
            buffer_add(&frame, multiplied[i] ? "*" : "");
        }
        memset(multiplied, 0, sizeof multiplied);
        wanted = shoot(studio, array.beat, &frame);
    }
    put(studio->film, "isWhole", json_boolean(wanted));
    line_free(&array);
    free(y);
}

// A frame is its rows, separated by blanks, with a letter for each cell's shade.
static bool see_array(void *context, const ArrayView *view) {
    Studio *studio = context;
    Buffer frame = {0};
    for (int64_t row = 0; row < lesser(view->rows, FILM_SIDE) && is_in_window(studio, view->cycle);
         row++) {
        buffer_add(&frame, row ? " " : "");
        for (int64_t col = 0; col < lesser(view->cols, FILM_SIDE); col++)
            buffer_add_char(&frame,
                            (char)('a' + wavefront_shade(view->cells[row * view->cols + col])));
    }
    if (view->rows > FILM_SIDE || view->cols > FILM_SIDE)
        put(studio->film, "isCorner", json_true());
    return shoot(studio, view->cycle, &frame);
}

// The cost model gives the wait for memory as one total, so the film puts it all first.
static void film_layer(Studio *studio, json_t *films, const KeptJob *job) {
    const Settings *settings = studio->page->settings;
    bool can_film = begin_film(studio, films, job, layer_cost(&job->layer, settings).memory_wait,
                               conv_multipliers(settings));
    put_text(studio->film, "layer", layer_facts(studio->page->report, &job->layer));
    if (can_film)
        array_run(&job->layer, settings, (Tensors){0}, (ArrayWatcher){see_array, studio});
}

static void describe_array(json_t *json, const RunPage *page) {
    WavefrontWording wording = wavefront_wording(page->report, page->settings);
    put_text(json, "name", wording.name);
    put_text(json, "layout", wording.layout);
    put_text(json, "movement", wording.movement);
    json_t *shades = put_rows(json, "shades", "colour label");
    for (int shade = 0; shade < SHADE_COUNT; shade++)
        json_array_append_new(shades,
                              json_pack("[sss]", "", colour_code(wavefront_colour(shade)),
                                        wording.shades[shade] ? wording.shades[shade] : ""));
}

void put_systolic(const RunPage *page) {
    Studio studio = {page, FILM_BYTES, FILM_WORK, put_array(page->data, "frames"), json_object()};
    const LineDesign *design = line_design((int)page->settings->conv_design);
    json_t *line = put_object(page->data, "line");
    put_text(line, "name", design->name);
    put_text(line, "summary", line_summary(page->report, (int)page->settings->conv_design));
    json_t *array = put_object(page->data, "array");
    describe_array(array, page);
    json_t *line_films = put_array(line, "films");
    json_t *array_films = put_array(array, "films");
    array_each (sight, &page->window->sights) {
        if (sight->kind == SIGHT_JOB && sight->job.is_layer)
            film_layer(&studio, array_films, &sight->job);
        else if (sight->kind == SIGHT_JOB)
            film_line(&studio, line_films, &sight->job);
    }
    json_decref(studio.frame_numbers);
}
