#include "emu/render/assumptions.h"
#include "emu/render/measure_report.h"
#include "emu/render/svg/page.h"
#include "emu/render/svg/svg.h"
#include "emu/web/document.h"
#include "emu/web/html.h"

void measure_page(const Subject *subject, const Image *image, const Measurement *measurement,
                  Language language, Buffer *out) {
    Report report = {.language = language};
    json_t *data = json_object();
    const char *title = phrase(&report, MESSAGE_TITLE, subject->program, subject->machine);
    put(data, "title", shown_text(title, strlen(title), SIZE_MAX));
    put_text(data, "facts", machine_facts(&report, subject));
    put(data, "result", measurement_as_json(&report, subject, measurement));

    Table table = measurement_table(&report, subject->settings, measurement);
    put_texts(data, "cells", table.cells.items, table.cells.count);
    array_free(&table.cells);
    measurement_remarks(&report, subject->settings, measurement);
    Names assumed = {0};
    add_assumption_lines(&report, image, AT_MANY_LENGTHS, &assumed);
    array_each (line, &assumed)
        report_line(&report, *line);
    array_free(&assumed);
    put_text(data, "remarks", report_keep(&report, &report.text));
    put_text(data, "lengthName", phrase(&report, MESSAGE_AXIS_LENGTH));

    draw_measurement_curves(&report, measurement, false);
    draw_measurement_curves(&report, measurement, true);
    document_write(&measure_assets, language, data, buffer_text(&report.text), out);
    json_decref(data);
    report_free(&report);
}
