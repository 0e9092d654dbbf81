#include "emu/render/systolic/wavefront_film.h"

#include "emu/systolic/array/operands.h"
#include "emu/systolic/space/nest.h"
#include "isa/support/allocate.h"

typedef struct {
    Film *film;
    int64_t wanted[FILM_FRAMES];
    int count;
    int64_t skipped; // cycles that the whole array takes before the corner's first
} Camera;

static bool take_frame(void *context, const ArrayView *view) {
    Camera *camera = context;
    Film *film = camera->film;
    if (view->cycle != camera->wanted[film->count])
        return true;
    FilmFrame *frame = &film->frames[film->count++];
    *frame = (FilmFrame){view->cycle + camera->skipped, view->map, view->ky, view->kx};
    for (int64_t row = 0; row < film->rows; row++)
        for (int64_t col = 0; col < film->cols; col++)
            frame->cells[row * film->cols + col] = view->cells[row * view->cols + col];
    return film->count < camera->count;
}

static void want(Camera *camera, int64_t cycle) {
    if (camera->count == 0 || cycle > camera->wanted[camera->count - 1])
        camera->wanted[camera->count++] = cycle;
}

// Data moves only south and east, so a corner streams exactly as an array of its size would. It
// does not load or drain like one, and those cycles are shown only of a whole array.
static void aim_at_grid(Camera *camera, const Layer *layer, Settings *corner) {
    enum { SHOTS = 8, LONGEST_STREAM = 256 };
    Film *film = camera->film;
    bool whole = film->rows == film->whole_rows && film->cols == film->whole_cols;
    bool loads = corner->conv_dataflow != DATAFLOW_OS;
    int64_t items = !loads                                 ? layer_taps(layer)
                    : corner->conv_dataflow == DATAFLOW_WS ? layer_pixels(layer)
                                                           : group_outputs(layer);
    int64_t loading = loads ? film->rows : 0;
    int64_t crossing = film->rows + film->cols - 1;
    bool to_the_end = items <= LONGEST_STREAM;
    film->hides_later_folds = !whole && corner->conv_folds == FOLDS_OVERLAPPED;
    if (!whole)
        corner->conv_folds = FOLDS_SERIAL;
    corner->conv_rows = film->rows;
    corner->conv_cols = film->cols;
    camera->skipped = loads ? film->whole_rows - film->rows : 0;

    if (whole && loads)
        want(camera, loading - lesser(loading, layer_taps(layer)) / 2);
    bool drains = whole && !loads && to_the_end && corner->conv_drain;
    int leaving = to_the_end && items > crossing / 2 ? 2 : 0;
    int entering = SHOTS - camera->count - leaving - drains;
    for (int i = 0; i < entering; i++)
        want(camera, loading + 1 + (crossing - 1) * i / (entering - 1));
    for (int i = 1; i <= leaving; i++)
        want(camera, loading + items + (crossing - 1) * i / (leaving + 1));
    if (drains)
        want(camera, items + crossing - 1 + (film->rows + 1) / 2);
}

// Halves the widest unrolling until a cycle is quick to simulate.
static bool reduce_unrolling(const Layer *layer, Settings *settings) {
    enum { MOST_SIMULATED = 1 << 16 };
    for (bool reduced = false;; reduced = true) {
        Nest nest = nest_of(layer, settings);
        int64_t multipliers = 1;
        Axis widest = AXIS_KX;
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            multipliers *= nest.unroll[axis];
            widest = nest.unroll[axis] >= nest.unroll[widest] ? axis : widest;
        }
        if (multipliers <= MOST_SIMULATED)
            return reduced;
        axis_set(settings, widest, nest.unroll[widest] / 2, nest.tile[widest]);
    }
}

// The steps along a side of the kernel until a pixel is wanted again, or 1 if it never is.
static int64_t steps_to_reuse(const Nest *nest, Axis axis) {
    int64_t stride = nest->stride[axis];
    return stride < nest->tile[axis] && stride % nest->unroll[axis] == 0
               ? stride / nest->unroll[axis]
               : 1;
}

// A line of frames for each of three kernel rows: the first, and two that the FIFOs can serve. In
// each are the first kernel column, and those that shifts can serve.
static void aim_at_router(Camera *camera, const Nest *nest) {
    enum { LATEST_CYCLE = 1024 };
    int64_t across = count_pieces(nest->tile[AXIS_KX], nest->unroll[AXIS_KX]);
    int64_t served = steps_to_reuse(nest, AXIS_KY);
    int64_t shifted = steps_to_reuse(nest, AXIS_KX);
    if ((across < 3 && served == 1) || (served + 1) * across > LATEST_CYCLE) {
        for (int cycle = 1; cycle <= FILM_FRAMES; cycle++)
            want(camera, cycle);
        return;
    }
    camera->film->frames_to_a_line =
        (int)lesser(across - shifted + 1, camera->film->frames_to_a_line);
    int64_t kernel_rows[] = {0, served, served + 1};
    for (size_t i = 0; i < COUNT_OF(kernel_rows); i++)
        for (int place = 0; place < camera->film->frames_to_a_line; place++)
            want(camera, kernel_rows[i] * across + (place ? shifted + place : 1));
}

Film *film_array(const Layer *layer, const Settings *settings) {
    Film *film = allocate(1, sizeof *film);
    Camera camera = {film};
    Settings filmed = *settings;
    bool unrolled = settings->conv_dataflow == DATAFLOW_UNROLLED;
    film->reduced = unrolled && reduce_unrolling(layer, &filmed);
    Nest nest = nest_of(layer, &filmed);
    film->whole_rows = unrolled ? nest.unroll[AXIS_OY] : settings->conv_rows;
    film->whole_cols = unrolled ? nest.unroll[AXIS_OX] : settings->conv_cols;
    film->rows = lesser(film->whole_rows, FILM_SIDE);
    film->cols = lesser(film->whole_cols, FILM_SIDE);
    film->frames_to_a_line = 4;
    if (unrolled)
        aim_at_router(&camera, &nest);
    else
        aim_at_grid(&camera, layer, &filmed);
    array_run(layer, &filmed, (Tensors){0}, (ArrayWatcher){take_frame, &camera});
    return film;
}
