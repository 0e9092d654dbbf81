// The output-, weight- and input-stationary arrays. A cell sees only its own registers and those
// of its neighbours to the west and north, and only the edges touch the buffers.
//
// Each dataflow lays two of the three indices of a matrix product across the rows and columns, one
// fold at a time, and streams the third through them. Cells are updated from the south-east corner
// backwards, so that each reads what its neighbours held in the cycle before.
#include "emu/systolic/array/bench.h"
#include "isa/support/allocate.h"

#include <stdlib.h>

typedef enum { INDEX_PIXEL, INDEX_TAP, INDEX_MAP, INDEX_COUNT } Index;

typedef struct {
    Index down, across, streamed;
} Mapping;

static const Mapping mappings[] = {
    [DATAFLOW_OS] = {INDEX_PIXEL, INDEX_MAP, INDEX_TAP},
    [DATAFLOW_WS] = {INDEX_TAP, INDEX_MAP, INDEX_PIXEL},
    [DATAFLOW_IS] = {INDEX_TAP, INDEX_PIXEL, INDEX_MAP},
};

// A row or column that the fold does not use carries blanks, which keep time and nothing else.
typedef enum { TOKEN_NONE, TOKEN_BLANK, TOKEN_VALUE } TokenKind;

typedef struct {
    TokenKind kind;
    int64_t item;
    double value;
} Token;

typedef struct {
    Token eastward;
    Token vertical; // flows south under os; otherwise shifts into place and stays
    Sum sum;        // stays under os; otherwise flows south
    bool has_sum;
} Cell;

typedef struct {
    Bench *bench;
    Mapping mapping;
    int64_t sizes[INDEX_COUNT];
    int64_t rows, cols;
    int64_t first_row, first_col; // of the fold
    Cell *cells;
    CellView *views;
} Grid;

// A place in the matrix product.
typedef struct {
    int64_t at[INDEX_COUNT];
} Place;

static Place place_of(const Grid *grid, int64_t row, int64_t col, int64_t item) {
    Place place = {0};
    place.at[grid->mapping.down] = grid->first_row + row;
    place.at[grid->mapping.across] = grid->first_col + col;
    place.at[grid->mapping.streamed] = item;
    return place;
}

// Of a product's two operands, the one that does not vary with `shared`.
static Token read_operand(const Grid *grid, int64_t row, int64_t col, int64_t item, Index shared) {
    if (item < 0 || item >= grid->sizes[grid->mapping.streamed])
        return (Token){TOKEN_NONE};
    Place place = place_of(grid, row, col, item);
    for (int index = 0; index < INDEX_COUNT; index++)
        if (place.at[index] >= grid->sizes[index])
            return (Token){TOKEN_BLANK, item};
    if (shared == INDEX_PIXEL)
        return (Token){TOKEN_VALUE, item,
                       bench_read_weight(grid->bench, place.at[INDEX_MAP], place.at[INDEX_TAP])};
    const Layer *layer = grid->bench->layer;
    Tap tap = numbered_tap(layer, place.at[INDEX_TAP]);
    int64_t y = place.at[INDEX_PIXEL] / layer_nox(layer) * layer->stride + tap.ky;
    int64_t x = place.at[INDEX_PIXEL] % layer_nox(layer) * layer->stride + tap.kx;
    return (Token){TOKEN_VALUE, item, bench_read_pixel(grid->bench, tap.map, y, x)};
}

// The output buffer adds what leaves the south edge to what earlier folds left.
static void accumulate(const Grid *grid, Place place, Sum sum) {
    int64_t map = place.at[INDEX_MAP];
    int64_t pixel = place.at[INDEX_PIXEL];
    bench_write_sum(grid->bench, map, pixel,
                    sum_plus(bench_read_sum(grid->bench, map, pixel), sum));
}

static void end_cycle(const Grid *grid) {
    bench_end_cycle(grid->bench, (ArrayView){0, grid->rows, grid->cols, grid->views});
}

// The operands of the last row enter first.
static void load_stationary(const Grid *grid) {
    for (int64_t row = grid->rows - 1; row >= 0 && !grid->bench->stopped; row--) {
        for (int64_t i = grid->rows * grid->cols - 1; i >= 0; i--) {
            Cell *cell = &grid->cells[i];
            cell->vertical = i >= grid->cols
                                 ? cell[-grid->cols].vertical
                                 : read_operand(grid, row, i, 0, grid->mapping.streamed);
            grid->views[i] =
                (CellView){cell->vertical.kind == TOKEN_VALUE ? CELL_MOVING : CELL_IDLE};
        }
        end_cycle(grid);
    }
}

static bool sums_stay(const Grid *grid) {
    return grid->mapping.streamed == INDEX_TAP;
}

// Each row and column starts a cycle after the one before, so that operands meet.
static CellView stream_cell(const Grid *grid, int64_t row, int64_t col, int64_t beat) {
    Cell *cell = &grid->cells[row * grid->cols + col];
    cell->eastward =
        col > 0 ? cell[-1].eastward : read_operand(grid, row, 0, beat - row, grid->mapping.across);
    if (sums_stay(grid)) {
        cell->vertical = row > 0 ? cell[-grid->cols].vertical
                                 : read_operand(grid, 0, col, beat - col, grid->mapping.down);
    } else {
        cell->sum = row > 0 ? cell[-grid->cols].sum : (Sum){0};
        cell->has_sum = row > 0 && cell[-grid->cols].has_sum;
    }
    bool multiplies = cell->eastward.kind == TOKEN_VALUE && cell->vertical.kind == TOKEN_VALUE;
    if (multiplies) {
        cell->sum = sum_plus(cell->sum, sum_of_product(grid->bench->layer, cell->eastward.value,
                                                       cell->vertical.value));
        cell->has_sum = true;
        grid->bench->counts.macs++;
    }
    if (!sums_stay(grid) && row == grid->rows - 1 && cell->has_sum)
        accumulate(grid, place_of(grid, row, col, cell->eastward.item), cell->sum);

    if (multiplies)
        return (CellView){CELL_MULTIPLYING, cell->eastward.item};
    if (sums_stay(grid))
        return (CellView){cell->has_sum ? CELL_HOLDING : CELL_IDLE};
    if (cell->has_sum)
        return (CellView){CELL_MOVING};
    return (CellView){cell->vertical.kind == TOKEN_VALUE ? CELL_HOLDING : CELL_IDLE};
}

// Until the last item reaches the far corner.
static void stream(const Grid *grid) {
    const Token *corner = &grid->cells[grid->rows * grid->cols - 1].eastward;
    int64_t last = grid->sizes[grid->mapping.streamed] - 1;
    for (int64_t beat = 0; !grid->bench->stopped; beat++) {
        for (int64_t row = grid->rows - 1; row >= 0; row--)
            for (int64_t col = grid->cols - 1; col >= 0; col--)
                grid->views[row * grid->cols + col] = stream_cell(grid, row, col, beat);
        end_cycle(grid);
        if (corner->kind != TOKEN_NONE && corner->item == last)
            return;
    }
}

// The sums of the last row leave first.
static void drain_sums(const Grid *grid) {
    int64_t south_edge = (grid->rows - 1) * grid->cols;
    for (int64_t row = grid->rows - 1; row >= 0 && !grid->bench->stopped; row--) {
        for (int64_t i = grid->rows * grid->cols - 1; i >= 0; i--) {
            Cell *cell = &grid->cells[i];
            if (i >= south_edge && cell->has_sum)
                accumulate(grid, place_of(grid, row, i - south_edge, 0), cell->sum);
            *cell = i >= grid->cols ? cell[-grid->cols] : (Cell){0};
            grid->views[i] = (CellView){cell->has_sum ? CELL_MOVING : CELL_IDLE};
        }
        end_cycle(grid);
    }
}

static void run_fold(const Grid *grid) {
    for (int64_t i = 0; i < grid->rows * grid->cols; i++)
        grid->cells[i] = (Cell){0};
    if (!sums_stay(grid))
        load_stationary(grid);
    stream(grid);
    if (sums_stay(grid))
        drain_sums(grid);
}

void run_systolic_grid(Bench *bench) {
    const Layer *layer = bench->layer;
    Grid grid = {bench,
                 mappings[bench->settings->conv_dataflow],
                 {map_pixels(layer), layer_taps(layer), group_outputs(layer)},
                 bench->settings->conv_rows,
                 bench->settings->conv_cols};
    grid.cells = allocate((size_t)(grid.rows * grid.cols), sizeof(Cell));
    grid.views = allocate((size_t)(grid.rows * grid.cols), sizeof(CellView));
    int64_t height = grid.sizes[grid.mapping.down];
    int64_t width = grid.sizes[grid.mapping.across];
    for (; grid.first_col < width && !bench->stopped; grid.first_col += grid.cols)
        for (grid.first_row = 0; grid.first_row < height && !bench->stopped;
             grid.first_row += grid.rows)
            run_fold(&grid);
    free(grid.cells);
    free(grid.views);
}
