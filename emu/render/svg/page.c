#include "emu/render/svg/page.h"

#include <math.h>

static void add_line(Page *page, Font font, const char *text) {
    double height = 1.5 * font.size;
    canvas_text_within(&page->canvas, (Spot){PAGE_MARGIN, page->bottom + height / 2}, font,
                       page->width - 2 * PAGE_MARGIN, text);
    page->bottom += height;
}

Page page_begin(Report *report, const Subject *subject, double width, const char *subtitle) {
    Page page = {.report = report,
                 .title = subject->machine
                              ? phrase(report, MESSAGE_TITLE, subject->program, subject->machine)
                              : subject->program,
                 .width = width,
                 .bottom = 16};
    // A long path shrinks before it is cut, since the machine's name comes last.
    Font font = {20, .bold = true};
    double fit = (width - 2 * PAGE_MARGIN) / canvas_text_width(font, page.title);
    font.size = fmax(12, floor(font.size * fmin(1, fit)));
    add_line(&page, font, page.title);
    if (*subtitle)
        page_note(&page, subtitle);
    page.bottom += 12;
    return page;
}

void page_note(Page *page, const char *note) {
    add_line(page, (Font){15, .colour = COLOUR_GREY}, note);
}

void page_finish(Page *page, const char *description) {
    canvas_finish(&page->canvas, page->width, page->bottom + 16, page->title, description,
                  &page->report->text);
}
