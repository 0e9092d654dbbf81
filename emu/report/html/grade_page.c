#include "emu/report/html/document.h"
#include "emu/report/html/html.h"

void grade_page(const json_t *result, Buffer *out) {
    document_write(&grade_assets, result, "", out);
}
