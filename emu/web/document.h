// The shell of every page: its data as JSON, and the script and style that show it.
#pragma once

#include "emu/render/json.h"
#include "emu/render/report.h"

#define PAGE_OPENING "<!DOCTYPE html>"

typedef struct {
    const char *script, *style;
} PageAssets;

// embed.cmake makes these from scripts/ and styles/.
extern const PageAssets run_assets, measure_assets, grade_assets;

// `picture` is SVG from a Canvas, or "". The script finds it in the template "picture".
void document_write(const PageAssets *assets, Language language, const json_t *data,
                    const char *picture, Buffer *out);
// Users' text, with control characters made visible, and cut with an ellipsis after `most` bytes.
json_t *shown_text(const char *text, size_t size, size_t most);
