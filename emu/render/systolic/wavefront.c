#include "emu/render/systolic/wavefront.h"

#include "emu/render/svg/page.h"
#include "emu/render/systolic/wavefront_film.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { PAGE_WIDTH = 1000, FRAME_GAP = 28, LARGEST_CELL = 30, CAPTION_HEIGHT = 24 };

static const Colour shade_colours[SHADE_COUNT] = {
    [CELL_IDLE] = COLOUR_WHITE,         [CELL_HOLDING] = COLOUR_LIGHT_GREY,
    [CELL_MULTIPLYING] = COLOUR_BLUE,   [CELL_MOVING] = COLOUR_GREEN,
    [CELL_FROM_BUFFER] = COLOUR_BLUE,   [CELL_FROM_NEIGHBOUR] = COLOUR_ORANGE,
    [CELL_FROM_FIFO] = COLOUR_PURPLE,   [CELL_FROM_TWIN] = COLOUR_SKY,
    [CELL_PADDING] = COLOUR_LIGHT_GREY, [SHADE_FIRST_ITEM] = COLOUR_VERMILION,
    [SHADE_ODD_ITEM] = COLOUR_SKY,
};

static const struct {
    Message name, layout, movement;
    Message shades[SHADE_COUNT];
} wordings[] = {
    [DATAFLOW_OS] = {MESSAGE_ARRAY_OS_NAME,
                     MESSAGE_ARRAY_OS_LAYOUT,
                     MESSAGE_ARRAY_OS_MOVEMENT,
                     {[SHADE_FIRST_ITEM] = MESSAGE_ARRAY_FIRST_TAP,
                      [CELL_MULTIPLYING] = MESSAGE_ARRAY_LATER_TAPS,
                      [CELL_HOLDING] = MESSAGE_ARRAY_HOLDING_SUM,
                      [CELL_MOVING] = MESSAGE_ARRAY_SUM_DRAINING}},
    [DATAFLOW_WS] = {MESSAGE_ARRAY_WS_NAME,
                     MESSAGE_ARRAY_WS_LAYOUT,
                     MESSAGE_ARRAY_WS_MOVEMENT,
                     {[SHADE_FIRST_ITEM] = MESSAGE_ARRAY_FIRST_PIXEL,
                      [CELL_MULTIPLYING] = MESSAGE_ARRAY_LATER_PIXELS,
                      [CELL_HOLDING] = MESSAGE_ARRAY_HOLDING_WEIGHT,
                      [CELL_MOVING] = MESSAGE_ARRAY_WEIGHT_PASSING}},
    [DATAFLOW_IS] = {MESSAGE_ARRAY_IS_NAME,
                     MESSAGE_ARRAY_IS_LAYOUT,
                     MESSAGE_ARRAY_IS_MOVEMENT,
                     {[SHADE_FIRST_ITEM] = MESSAGE_ARRAY_FIRST_MAP,
                      [CELL_MULTIPLYING] = MESSAGE_ARRAY_LATER_MAPS,
                      [CELL_HOLDING] = MESSAGE_ARRAY_HOLDING_PIXEL,
                      [CELL_MOVING] = MESSAGE_ARRAY_PIXEL_PASSING}},
    [DATAFLOW_UNROLLED] = {MESSAGE_ARRAY_ROUTER_NAME,
                           MESSAGE_ARRAY_ROUTER_LAYOUT,
                           MESSAGE_ARRAY_ROUTER_MOVEMENT,
                           {[CELL_FROM_BUFFER] = MESSAGE_ARRAY_FROM_BUFFER,
                            [CELL_FROM_NEIGHBOUR] = MESSAGE_ARRAY_FROM_EAST,
                            [CELL_FROM_FIFO] = MESSAGE_ARRAY_FROM_FIFO,
                            [CELL_FROM_TWIN] = MESSAGE_ARRAY_FROM_TWIN,
                            [CELL_PADDING] = MESSAGE_ARRAY_NEW_PADDING}},
};

static const Pen cell_outline = {COLOUR_GREY, 0.4};

WavefrontWording wavefront_wording(Report *report, const Settings *settings) {
    int64_t dataflow = settings->conv_dataflow;
    bool undrained = dataflow == DATAFLOW_OS && !settings->conv_drain;
    WavefrontWording wording = {
        phrase(report, wordings[dataflow].name), phrase(report, wordings[dataflow].layout),
        phrase(report, undrained ? MESSAGE_ARRAY_UNDRAINED_MOVEMENT : wordings[dataflow].movement)};
    for (int shade = 0; shade < SHADE_COUNT; shade++)
        if (wordings[dataflow].shades[shade])
            wording.shades[shade] = phrase(report, wordings[dataflow].shades[shade]);
    return wording;
}

Colour wavefront_colour(int shade) {
    return shade_colours[shade];
}

int wavefront_shade(CellView cell) {
    if (cell.activity != CELL_MULTIPLYING)
        return (int)cell.activity;
    return cell.item == 0 ? SHADE_FIRST_ITEM : cell.item % 2 ? SHADE_ODD_ITEM : CELL_MULTIPLYING;
}

static const char *caption_of(Report *report, const Film *film, const FilmFrame *frame,
                              bool unrolled) {
    if (unrolled)
        return phrase(report, MESSAGE_ARRAY_TAP, whole(report, frame->map),
                      whole(report, frame->ky), whole(report, frame->kx));
    int busy = 0;
    for (int64_t i = 0; i < film->rows * film->cols; i++)
        busy += frame->cells[i].activity == CELL_MULTIPLYING;
    return phrase(report, MESSAGE_ARRAY_N_MULTIPLYING, whole(report, busy));
}

// Arrows repeat what the colour says, for print without colour.
static void draw_cell(Canvas *canvas, Box box, CellView cell) {
    Pen outline = cell.activity == CELL_IDLE ? cell_outline : (Pen){COLOUR_WHITE, 0.7};
    canvas_box(canvas, box, shade_colours[wavefront_shade(cell)], outline);
    bool west = cell.activity == CELL_FROM_NEIGHBOUR;
    if (box.width < 12 || (!west && cell.activity != CELL_FROM_FIFO))
        return;
    Spot centre = {box.x + box.width / 2, box.y + box.height / 2};
    Spot reach = {west ? 0.3 * box.width : 0, west ? 0 : 0.3 * box.height};
    canvas_arrow(canvas, (Spot){centre.x + reach.x, centre.y + reach.y},
                 (Spot){centre.x - reach.x, centre.y - reach.y}, (Pen){COLOUR_BLACK, 1});
}

static void draw_frames(Page *page, const Film *film, bool unrolled) {
    double pitch = (page->width - 2 * PAGE_MARGIN + FRAME_GAP) / film->frames_to_a_line;
    double room = pitch - FRAME_GAP;
    double side = fmin(LARGEST_CELL, room / fmax((double)film->rows, (double)film->cols));
    for (int i = 0; i < film->count; i++) {
        const FilmFrame *frame = &film->frames[i];
        int place = i % film->frames_to_a_line;
        Spot corner = {PAGE_MARGIN + place * pitch, page->bottom + CAPTION_HEIGHT};
        const char *cycle =
            phrase(page->report, MESSAGE_ARRAY_CYCLE_N, whole(page->report, frame->cycle));
        Font bold = {14, .bold = true};
        double indent = canvas_text_width(bold, cycle) + 6;
        canvas_begin_group(&page->canvas, "frame", cycle);
        canvas_text(&page->canvas, (Spot){corner.x, corner.y - 12}, bold, cycle);
        canvas_text_within(&page->canvas, (Spot){corner.x + indent, corner.y - 12},
                           (Font){13, .colour = COLOUR_GREY}, pitch - indent,
                           caption_of(page->report, film, frame, unrolled));
        for (int64_t row = 0; row < film->rows; row++)
            for (int64_t col = 0; col < film->cols; col++)
                draw_cell(
                    &page->canvas,
                    (Box){corner.x + (double)col * side, corner.y + (double)row * side, side, side},
                    frame->cells[row * film->cols + col]);
        canvas_end_group(&page->canvas);
        if (place == film->frames_to_a_line - 1 || i == film->count - 1)
            page->bottom = corner.y + (double)film->rows * side + 16;
    }
}

static bool film_shows(const Film *film, int shade) {
    for (int frame = 0; frame < film->count; frame++)
        for (int64_t i = 0; i < film->rows * film->cols; i++)
            if (wavefront_shade(film->frames[frame].cells[i]) == shade)
                return true;
    return false;
}

static void draw_key(Page *page, const Film *film, const WavefrontWording *wording) {
    static const int order[] = {SHADE_FIRST_ITEM,    SHADE_ODD_ITEM, CELL_MULTIPLYING,
                                CELL_HOLDING,        CELL_MOVING,    CELL_FROM_BUFFER,
                                CELL_FROM_NEIGHBOUR, CELL_FROM_FIFO, CELL_FROM_TWIN,
                                CELL_PADDING,        CELL_IDLE};
    bool seen[SHADE_COUNT] = {false};
    for (int shade = 0; shade < SHADE_COUNT; shade++)
        seen[shade] = film_shows(film, shade);
    // The two shades of the later items share a label.
    seen[SHADE_ODD_ITEM] = seen[CELL_MULTIPLYING] = seen[SHADE_ODD_ITEM] || seen[CELL_MULTIPLYING];
    Font font = {14};
    double x = PAGE_MARGIN;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (!seen[order[i]])
            continue;
        canvas_box(&page->canvas, (Box){x, page->bottom, 14, 14}, shade_colours[order[i]],
                   cell_outline);
        x += 14;
        const char *label = order[i] == CELL_IDLE ? phrase(page->report, MESSAGE_ARRAY_IDLE)
                                                  : wording->shades[order[i]];
        if (label) {
            canvas_text(&page->canvas, (Spot){x + 6, page->bottom + 7}, font, label);
            x += canvas_text_width(font, label) + 20;
        }
    }
    page->bottom += 26;
}

static const char *two_ways(Report *report, int64_t down, int64_t across) {
    return formatted(report, "%" PRId64 "×%" PRId64, down, across);
}

const char *layer_facts(Report *report, const Layer *layer) {
    int64_t across = layer_across(layer).stride;
    const char *facts = phrase(
        report, MESSAGE_ARRAY_LAYER_FACTS,
        formatted(report, "%s×%" PRId64, two_ways(report, layer->niy, layer->nix), layer->nif),
        two_ways(report, layer->nky, layer->nkx), counted(report, layer->nof, MAP),
        across == layer->stride ? whole(report, across) : two_ways(report, layer->stride, across),
        layer->pads_to_same ? "same" : whole(report, layer->padding));
    return layer->batch > 1
               ? phrase(report, MESSAGE_ARRAY_BATCH, facts, whole(report, layer->batch))
               : facts;
}

// The caption claims only what the frames show.
static const char *describe_router(Page *page, const Film *film) {
    const char *shift =
        phrase(page->report, film_shows(film, CELL_FROM_NEIGHBOUR) ? MESSAGE_ARRAY_ROUTER_SHIFTS
                                                                   : MESSAGE_ARRAY_ROUTER_NO_SHIFT);
    page_note(page, shift);
    page_note(page, phrase(page->report, film_shows(film, CELL_FROM_FIFO)
                                             ? MESSAGE_ARRAY_ROUTER_QUEUES
                                             : MESSAGE_ARRAY_ROUTER_NO_QUEUE));
    return shift;
}

void draw_wavefront(Report *report, const Layer *layer, const Settings *settings) {
    WavefrontWording wording = wavefront_wording(report, settings);
    bool unrolled = settings->conv_dataflow == DATAFLOW_UNROLLED;
    Film *film = film_array(layer, settings);
    Subject subject = {
        phrase(report, MESSAGE_ARRAY_ON,
               phrase(report, unrolled ? MESSAGE_ARRAY_FIRST_CYCLES : MESSAGE_ARRAY_WAVEFRONT),
               phrase(report, MESSAGE_ARRAY_THE_ARRAY, whole(report, film->whole_rows),
                      whole(report, film->whole_cols), wording.name)),
        .settings = settings};
    Page page = page_begin(report, &subject, PAGE_WIDTH, layer_facts(report, layer));
    draw_frames(&page, film, unrolled);
    draw_key(&page, film, &wording);
    page_note(&page, wording.layout);
    if (unrolled)
        wording.movement = describe_router(&page, film);
    else
        page_note(&page, wording.movement);
    if (film->rows < film->whole_rows || film->cols < film->whole_cols)
        page_note(&page, phrase(report, MESSAGE_ARRAY_CORNER, whole(report, film->rows),
                                whole(report, film->cols)));
    if (film->hides_later_folds)
        page_note(&page, phrase(report, MESSAGE_ARRAY_FIRST_FOLD));
    if (film->reduced)
        page_note(&page, phrase(report, MESSAGE_ARRAY_REDUCED));
    page_finish(&page, wording.movement);
    free(film);
}
