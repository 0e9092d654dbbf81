// What surrounds every picture: a heading above it, and notes below.
#pragma once

#include "emu/render/report.h"
#include "emu/render/svg/canvas.h"

enum { PAGE_MARGIN = 24 };

typedef struct {
    Report *report;
    Canvas canvas;
    const char *title;
    double width;
    double bottom; // of what is drawn so far; whoever draws moves it down
} Page;

// `subtitle` may be empty.
Page page_begin(Report *report, const Subject *subject, double width, const char *subtitle);
void page_note(Page *page, const char *note);
// Appends the document to the report's text.
void page_finish(Page *page, const char *description);
