#include "emu/web/document.h"

#include "isa/support/text.h"

// The policy forbids every request, so a page is the same offline.
static const char head[] =
    "<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<title>chime</title>\n";

void document_write(const PageAssets *assets, Language language, const json_t *data,
                    const char *picture, Buffer *out) {
    bool is_chinese = language == LANGUAGE_CHINESE;
    buffer_printf(out,
                  PAGE_OPENING "\n<html lang=\"%s\">\n%s<style>\n%s</style>\n<body>\n"
                               "<noscript>%s</noscript>\n"
                               "<template id=\"picture\">%s</template>\n"
                               "<script type=\"application/json\" id=\"data\">",
                  is_chinese ? "zh" : "en", head, assets->style,
                  is_chinese ? "本页需要 JavaScript。" : "This page needs JavaScript.", picture);
    json_add(out, data, JSON_IN_PAGE);
    buffer_printf(out, "</script>\n<script type=\"module\">\n%s</script>\n</html>\n",
                  assets->script);
}

json_t *shown_text(const char *text, size_t size, size_t most) {
    size_t kept = size < most ? size : most;
    while (kept && kept < size && (text[kept] & 0xc0) == 0x80)
        kept--;
    Buffer visible = {0};
    text_add_visible(&visible, text, kept);
    buffer_add(&visible, kept < size ? "…" : "");
    json_t *value = bytes_value(buffer_text(&visible), visible.length);
    buffer_free(&visible);
    return value;
}
