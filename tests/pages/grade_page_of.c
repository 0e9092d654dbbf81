// Usage: grade_page_of <RESULT.json >PAGE.html
#include "emu/report/html/html.h"

#include <stdio.h>

int main(void) {
    json_t *result = json_loadf(stdin, 0, NULL);
    if (!result)
        return 1;
    Buffer page = {0};
    grade_page(result, &page);
    fputs(buffer_text(&page), stdout);
    buffer_free(&page);
    json_decref(result);
    return 0;
}
