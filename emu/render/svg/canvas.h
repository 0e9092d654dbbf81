// Shapes and text, gathered into an SVG document. It knows nothing of what they mean.
//
// Lengths are pixels, y grows downwards, and later shapes cover earlier ones. The size is given
// last, so a picture can grow as it is drawn. Any bytes are safe as text.
#pragma once

#include "isa/support/buffer.h"

#include <stdbool.h>

#define PICTURE_OPENING "<svg "

// The hues are Okabe and Ito's, which colour-blind readers can tell apart.
typedef enum {
    COLOUR_NONE,
    COLOUR_BLUE,
    COLOUR_VERMILION,
    COLOUR_GREEN,
    COLOUR_PURPLE,
    COLOUR_ORANGE,
    COLOUR_SKY,
    COLOUR_YELLOW,
    COLOUR_BLACK,
    COLOUR_GREY,
    COLOUR_LIGHT_GREY,
    COLOUR_PALE_GREY,
    COLOUR_WHITE,
} Colour;

typedef enum { DASH_SOLID, DASH_LONG, DASH_DOTTED, DASH_MIXED } Dash;
typedef enum { MARKER_CIRCLE, MARKER_SQUARE, MARKER_TRIANGLE, MARKER_DIAMOND, MARKER_WEDGE } Marker;
typedef enum { ALIGN_START, ALIGN_MIDDLE, ALIGN_END } Align;

typedef struct {
    double x, y;
} Spot;

typedef struct {
    double x, y, width, height;
} Box;

// Zeroed, it draws no outline.
typedef struct {
    Colour colour;
    double width;
    Dash dash;
} Pen;

typedef struct {
    double size;
    Align align;
    Colour colour; // black unless given
    bool bold, monospace;
    bool upwards; // turned to read from bottom to top
} Font;

// Zeroed, it is blank.
typedef struct {
    Buffer shapes;
} Canvas;

// As CSS writes it.
const char *colour_code(Colour colour);

void canvas_line(Canvas *canvas, Spot from, Spot to, Pen pen);
void canvas_arrow(Canvas *canvas, Spot from, Spot to, Pen pen);
void canvas_polyline(Canvas *canvas, const Spot *spots, size_t count, Pen pen);
void canvas_polygon(Canvas *canvas, const Spot *spots, size_t count, Colour fill, Pen pen);
void canvas_box(Canvas *canvas, Box box, Colour fill, Pen pen);
void canvas_circle(Canvas *canvas, Spot centre, double radius, Colour fill, Pen pen);
void canvas_marker(Canvas *canvas, Spot centre, Marker marker, Colour colour);

// One line of text, centred on `at` in its height.
void canvas_text(Canvas *canvas, Spot at, Font font, const char *text);
// The same, cut short with an ellipsis if it is wider than `room`.
void canvas_text_within(Canvas *canvas, Spot at, Font font, double room, const char *text);
// A generous estimate, since the viewer chooses the typeface.
double canvas_text_width(Font font, const char *text);

// `kind` becomes the group's class. Viewers show `tooltip`, which may be NULL, under the pointer.
void canvas_begin_group(Canvas *canvas, const char *kind, const char *tooltip);
void canvas_end_group(Canvas *canvas);

// Appends the document, on white, and frees the canvas. Screen readers speak the two texts.
void canvas_finish(Canvas *canvas, double width, double height, const char *title,
                   const char *description, Buffer *out);
