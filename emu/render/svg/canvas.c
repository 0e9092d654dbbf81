#include "emu/render/svg/canvas.h"

#include "isa/support/text.h"

#include <math.h>
#include <string.h>

static const char *const colour_codes[] = {
    [COLOUR_NONE] = "none",     [COLOUR_BLUE] = "#0072b2",       [COLOUR_VERMILION] = "#d55e00",
    [COLOUR_GREEN] = "#009e73", [COLOUR_PURPLE] = "#cc79a7",     [COLOUR_ORANGE] = "#e69f00",
    [COLOUR_SKY] = "#56b4e9",   [COLOUR_YELLOW] = "#f0e442",     [COLOUR_BLACK] = "#000000",
    [COLOUR_GREY] = "#595959",  [COLOUR_LIGHT_GREY] = "#d9d9d9", [COLOUR_PALE_GREY] = "#f2f2f2",
    [COLOUR_WHITE] = "#ffffff"};

const char *colour_code(Colour colour) {
    return colour_codes[colour];
}

// A tenth of a pixel is too fine to see, and keeps files short. Adding 0 turns -0 into 0.
static double snapped(double length) {
    return round(length * 10) / 10 + 0.0;
}

static void add_length(Buffer *out, const char *name, double length) {
    buffer_printf(out, " %s=\"%.10g\"", name, snapped(length));
}

static void add_escaped(Buffer *out, const char *text) {
    Buffer visible = {0};
    text_add_visible(&visible, text, strlen(text));
    for (size_t at = 0, size = 0; at < visible.length; at += size) {
        int32_t character = 0;
        size = text_next(visible.data + at, visible.length - at, &character);
        switch (character) {
        case '&': buffer_add(out, "&amp;"); break;
        case '<': buffer_add(out, "&lt;"); break;
        case '>': buffer_add(out, "&gt;"); break;
        case '"': buffer_add(out, "&quot;"); break;
        case '\t':
        case '\n': buffer_add_char(out, ' '); break;
        // Valid UTF-8, but not XML.
        case 0xfffe:
        case 0xffff: buffer_add(out, "\ufffd"); break;
        default: buffer_append(out, visible.data + at, size); break;
        }
    }
    buffer_free(&visible);
}

static void add_text_element(Buffer *out, const char *name, const char *text) {
    buffer_printf(out, "<%s>", name);
    add_escaped(out, text);
    buffer_printf(out, "</%s>\n", name);
}

static void end_shape(Buffer *out, Colour fill, Pen pen) {
    static const char *const dashes[] = {
        [DASH_LONG] = "9 5", [DASH_DOTTED] = "2.5 3.5", [DASH_MIXED] = "10 4 2.5 4"};
    buffer_printf(out, " fill=\"%s\"", colour_codes[fill]);
    if (pen.colour) {
        buffer_printf(out, " stroke=\"%s\"", colour_codes[pen.colour]);
        add_length(out, "stroke-width", pen.width);
        if (pen.dash)
            buffer_printf(out, " stroke-dasharray=\"%s\"", dashes[pen.dash]);
    }
    buffer_add(out, "/>\n");
}

static void add_outline(Buffer *out, const char *name, const Spot *spots, size_t count) {
    buffer_printf(out, "<%s points=\"", name);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s%.10g,%.10g", i ? " " : "", snapped(spots[i].x), snapped(spots[i].y));
    buffer_add_char(out, '"');
}

void canvas_polyline(Canvas *canvas, const Spot *spots, size_t count, Pen pen) {
    add_outline(&canvas->shapes, "polyline", spots, count);
    end_shape(&canvas->shapes, COLOUR_NONE, pen);
}

void canvas_polygon(Canvas *canvas, const Spot *spots, size_t count, Colour fill, Pen pen) {
    add_outline(&canvas->shapes, "polygon", spots, count);
    end_shape(&canvas->shapes, fill, pen);
}

void canvas_line(Canvas *canvas, Spot from, Spot to, Pen pen) {
    canvas_polyline(canvas, (Spot[]){from, to}, 2, pen);
}

// The head is a polygon, because slide programs often drop SVG's own markers.
void canvas_arrow(Canvas *canvas, Spot from, Spot to, Pen pen) {
    Spot span = {to.x - from.x, to.y - from.y};
    double length = sqrt(span.x * span.x + span.y * span.y);
    if (length == 0)
        return;
    double share = fmin(1, (5 + 2.5 * pen.width) / length);
    Spot neck = {to.x - span.x * share, to.y - span.y * share};
    Spot barb = {-span.y * share * 0.45, span.x * share * 0.45};
    Spot head[] = {to, {neck.x + barb.x, neck.y + barb.y}, {neck.x - barb.x, neck.y - barb.y}};
    canvas_line(canvas, from, neck, pen);
    canvas_polygon(canvas, head, COUNT_OF(head), pen.colour, (Pen){0});
}

void canvas_box(Canvas *canvas, Box box, Colour fill, Pen pen) {
    Buffer *out = &canvas->shapes;
    buffer_add(out, "<rect");
    add_length(out, "x", box.x);
    add_length(out, "y", box.y);
    add_length(out, "width", box.width);
    add_length(out, "height", box.height);
    end_shape(out, fill, pen);
}

void canvas_circle(Canvas *canvas, Spot centre, double radius, Colour fill, Pen pen) {
    Buffer *out = &canvas->shapes;
    buffer_add(out, "<circle");
    add_length(out, "cx", centre.x);
    add_length(out, "cy", centre.y);
    add_length(out, "r", radius);
    end_shape(out, fill, pen);
}

void canvas_marker(Canvas *canvas, Spot centre, Marker marker, Colour colour) {
    static const struct {
        size_t count;
        Spot corners[4];
    } outlines[] = {
        [MARKER_SQUARE] = {4, {{-4.5, -4.5}, {4.5, -4.5}, {4.5, 4.5}, {-4.5, 4.5}}},
        [MARKER_TRIANGLE] = {3, {{0, -7}, {6.5, 4.5}, {-6.5, 4.5}}},
        [MARKER_DIAMOND] = {4, {{0, -6.5}, {6.5, 0}, {0, 6.5}, {-6.5, 0}}},
        [MARKER_WEDGE] = {3, {{0, 7}, {6.5, -4.5}, {-6.5, -4.5}}},
    };
    Pen rim = {COLOUR_WHITE, 0.8};
    if (marker == MARKER_CIRCLE) {
        canvas_circle(canvas, centre, 5, colour, rim);
        return;
    }
    Spot corners[4] = {0};
    for (size_t i = 0; i < outlines[marker].count; i++)
        corners[i] = (Spot){centre.x + outlines[marker].corners[i].x,
                            centre.y + outlines[marker].corners[i].y};
    canvas_polygon(canvas, corners, outlines[marker].count, colour, rim);
}

void canvas_text(Canvas *canvas, Spot at, Font font, const char *text) {
    Buffer *out = &canvas->shapes;
    buffer_add(out, "<text");
    add_length(out, "x", at.x);
    // Viewers disagree about dominant-baseline, so the baseline is placed here.
    add_length(out, "y", at.y + 0.35 * font.size);
    add_length(out, "font-size", font.size);
    if (font.align)
        buffer_printf(out, " text-anchor=\"%s\"", font.align == ALIGN_END ? "end" : "middle");
    if (font.colour)
        buffer_printf(out, " fill=\"%s\"", colour_codes[font.colour]);
    if (font.bold)
        buffer_add(out, " font-weight=\"bold\"");
    if (font.monospace)
        buffer_add(out, " font-family=\"monospace\"");
    if (font.upwards)
        buffer_printf(out, " transform=\"rotate(-90 %.10g %.10g)\"", snapped(at.x), snapped(at.y));
    buffer_add_char(out, '>');
    add_escaped(out, text);
    buffer_add(out, "</text>\n");
}

static double column_width(Font font) {
    return font.size * (font.monospace ? 0.61 : font.bold ? 0.7 : 0.63);
}

double canvas_text_width(Font font, const char *text) {
    Buffer visible = {0};
    text_add_visible(&visible, text, strlen(text));
    size_t columns = text_width(buffer_text(&visible), visible.length);
    buffer_free(&visible);
    return (double)columns * column_width(font);
}

void canvas_text_within(Canvas *canvas, Spot at, Font font, double room, const char *text) {
    if (canvas_text_width(font, text) <= room) {
        canvas_text(canvas, at, font, text);
        return;
    }
    Buffer shown = {0};
    text_add_visible(&shown, text, strlen(text));
    size_t kept = 0;
    for (size_t columns = 1; kept < shown.length;) {
        int32_t character = 0;
        size_t size = text_next(shown.data + kept, shown.length - kept, &character);
        columns += text_width(shown.data + kept, size);
        if ((double)columns * column_width(font) > room)
            break;
        kept += size;
    }
    buffer_truncate(&shown, kept);
    buffer_add(&shown, "…");
    canvas_text(canvas, at, font, buffer_text(&shown));
    buffer_free(&shown);
}

void canvas_begin_group(Canvas *canvas, const char *kind, const char *tooltip) {
    buffer_add(&canvas->shapes, "<g class=\"");
    add_escaped(&canvas->shapes, kind);
    buffer_add(&canvas->shapes, "\">\n");
    if (tooltip)
        add_text_element(&canvas->shapes, "title", tooltip);
}

void canvas_end_group(Canvas *canvas) {
    buffer_add(&canvas->shapes, "</g>\n");
}

void canvas_finish(Canvas *canvas, double width, double height, const char *title,
                   const char *description, Buffer *out) {
    buffer_printf(out,
                  PICTURE_OPENING
                  "xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\" role=\"img\" font-family=\"sans-serif\" "
                  "stroke-linejoin=\"round\">\n",
                  ceil(width), ceil(height), ceil(width), ceil(height));
    add_text_element(out, "title", title);
    add_text_element(out, "desc", description);
    buffer_add(out, "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n");
    buffer_add(out, buffer_text(&canvas->shapes));
    buffer_add(out, "</svg>\n");
    buffer_free(&canvas->shapes);
}
