#include "emu/web/document.h"
#include "emu/web/html.h"

// Each status of --json is its own English wording.
static void put_statuses(json_t *data, Language language) {
    Report english = {0};
    Report translated = {.language = language};
    json_t *statuses = put_object(data, "statuses");
    for (Message status = MESSAGE_VERDICT_ERROR; status <= MESSAGE_VERDICT_PASSED; status++)
        put_text(statuses, phrase(&english, status), phrase(&translated, status));
    report_free(&english);
    report_free(&translated);
}

void grade_page(const json_t *result, Language language, Buffer *out) {
    json_t *data = json_deep_copy(result);
    put_statuses(data, language);
    document_write(&grade_assets, language, data, "", out);
    json_decref(data);
}
