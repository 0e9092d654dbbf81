// The rows of the timeline: the program's lines, and the row that each instruction belongs to.
#include "emu/web/run_data.h"
#include "isa/support/host.h"

#include <inttypes.h>

// Beyond either, only the lines that ran in the window are listed.
enum { MOST_LINES_LISTED = 3000, MOST_BYTES_LISTED = 300000 };

typedef struct {
    uint32_t file, line, instruction;
} Origin;

typedef struct {
    const RunPage *page;
    json_t *lines, *instructions;
    ARRAY(Origin) origins; // of the instructions that the page names
    const Origin *next;    // the first that has no row yet
    size_t lines_left, bytes_left;
} Listing;

// Generated instructions come last.
static int by_place(const void *left, const void *right) {
    const Origin *a = left;
    const Origin *b = right;
    return !a->line != !b->line ? ORDER_OF(!a->line, !b->line)
           : a->file != b->file ? ORDER_OF(a->file, b->file)
           : a->line != b->line ? ORDER_OF(a->line, b->line)
                                : ORDER_OF(a->instruction, b->instruction);
}

static void add_origin(Listing *listing, bool *seen, uint32_t instruction) {
    const SourceLine *source = &listing->page->image->lines.items[instruction];
    if (!seen[instruction])
        array_push(&listing->origins, (Origin){source->file, source->line, instruction});
    seen[instruction] = true;
}

static void find_origins(Listing *listing) {
    const RunPage *page = listing->page;
    bool *seen = allocate(page->image->code.count + 1, sizeof *seen);
    array_each (event, &page->shown.events)
        add_origin(listing, seen, event->instruction);
    if (page->stop)
        add_origin(listing, seen, page->stop->instruction);
    free(seen);
    array_sort(&listing->origins, by_place);
    array_push(&listing->origins, (Origin){.file = UINT32_MAX, .instruction = UINT32_MAX});
    listing->next = listing->origins.items;
}

static void add_line(Listing *listing, uint32_t file, uint32_t line, const char *text,
                     size_t size) {
    json_array_append_new(add_row(listing->lines, file, line),
                          shown_text(text, size, LONGEST_SHOWN_LINE));
}

// Gives the next instruction the latest row.
static void place_next(Listing *listing) {
    const RunPage *page = listing->page;
    uint32_t index = listing->next++->instruction;
    json_t *row =
        add_row(listing->instructions, index, (int64_t)json_array_size(listing->lines) - 2);
    append_text(row, statement_text(page->report, page->image, index));
}

static bool next_is_at(const Listing *listing, uint32_t file, uint32_t line) {
    return listing->next->file == file && listing->next->line == line;
}

static bool claim_room(Listing *listing, const char *text) {
    size_t bytes = strlen(text);
    size_t lines = 0;
    for (size_t i = 0; i < bytes; i++)
        lines += text[i] == '\n';
    if (lines > listing->lines_left || bytes > listing->bytes_left)
        return false;
    listing->lines_left -= lines;
    listing->bytes_left -= bytes;
    return true;
}

static void list_text(Listing *listing, uint32_t file, const char *text) {
    bool whole = claim_room(listing, text);
    for (uint32_t line = 1; *text; line++) {
        size_t size = strcspn(text, "\n");
        if (whole || next_is_at(listing, file, line))
            add_line(listing, file, line, text, size);
        while (next_is_at(listing, file, line))
            place_next(listing);
        text += size + (text[size] == '\n');
    }
}

// An image has no text, and the files that it names are not opened.
static void list_file(Listing *listing, uint32_t file, const char *source) {
    const RunPage *page = listing->page;
    const char *path = page->image->files.items[file];
    Buffer included = {0};
    if (source && !file)
        list_text(listing, file, source);
    else if (source && !host_read_regular_text(page->run->subject.host, path, &included))
        list_text(listing, file, buffer_text(&included));
    buffer_free(&included);
    while (listing->next->file == file && listing->next->line) {
        const char *text = statement_text(page->report, page->image, listing->next->instruction);
        add_line(listing, file, listing->next->line, text, strlen(text));
        place_next(listing);
    }
}

// A linked program has no lines, so each instruction gets a row, under its function's name.
static void list_linked(Listing *listing) {
    const RunPage *page = listing->page;
    const char *function = NULL;
    while (listing->next != array_last(&listing->origins)) {
        uint32_t index = listing->next->instruction;
        Place place = image_place(page->image, index);
        if (place.function && place.function != function) {
            const char *label = formatted(page->report, "%s:", place.function);
            add_line(listing, 0, 0, label, strlen(label));
        }
        function = place.function;
        const char *text = formatted(page->report, "%7" PRIx64 "  %s", place.address,
                                     statement_text(page->report, page->image, index));
        add_line(listing, 0, 0, text, strlen(text));
        place_next(listing);
    }
}

void put_source(const RunPage *page, const char *source) {
    Listing listing = {page, put_rows(page->data, "lines", "file number text"),
                       put_rows(page->data, "instructions", "index row text"),
                       .lines_left = MOST_LINES_LISTED, .bytes_left = MOST_BYTES_LISTED};
    find_origins(&listing);
    json_t *files = put_array(page->data, "files");
    for (uint32_t file = 0; file < page->image->files.count; file++) {
        bool is_listed = !file || (listing.next->file == file && listing.next->line);
        append_text(files, is_listed ? page->image->files.items[file] : "");
        if (is_listed)
            list_file(&listing, file, source);
    }
    if (page->image->is_linked)
        list_linked(&listing);
    const char *generated = phrase(page->report, MESSAGE_RUN_ADDED_LOOP);
    if (listing.next != array_last(&listing.origins))
        add_line(&listing, 0, 0, generated, strlen(generated));
    while (listing.next != array_last(&listing.origins))
        place_next(&listing);
    array_free(&listing.origins);
}
