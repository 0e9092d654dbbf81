// Every way of typing and saving a file, crossed with every reader of tables and of YAML.
#include "emu/formats/machine_file.h"
#include "emu/formats/number_file.h"
#include "emu/host/file_batch.h"
#include "emu/net/graph/topology.h"
#include "emu/systolic/space/network.h"
#include "tests/support/harness.h"
#include "tests/support/test.h"

#include <ctype.h>
#include <iconv.h>
#include <unistd.h>

static void read_machine(const char *path, const Host *host, Buffer *out,
                         Diagnostics *diagnostics) {
    Settings settings;
    if (machine_file_read(path, host, &settings, diagnostics))
        buffer_printf(out, "%d %d %d %s", (int)settings.mvl, (int)settings.latency_mul,
                      (int)(settings.order == ORDER_PER_UNIT), settings.conv_inter_order);
}

static void read_numbers(const char *path, const Host *host, Buffer *out,
                         Diagnostics *diagnostics) {
    Buffer text = {0};
    Numbers numbers = {0};
    ck_assert_ptr_null(host_read_text(host, path, &text));
    if (numbers_parse(path, text.data, "x", TYPE_DOUBLE, 0, &numbers, diagnostics))
        array_each (bits, &numbers)
            buffer_printf(out, "%g ", as_double(*bits));
    array_free(&numbers);
    buffer_free(&text);
}

static void read_layers(const char *path, const Host *host, Buffer *out, Diagnostics *diagnostics) {
    LayerList list = {0};
    if (layer_list_load(path, host, &list, diagnostics))
        array_each (entry, &list.layers)
            buffer_printf(out, "%s %d ", entry->name, (int)layer_macs(&entry->layer));
    layer_list_free(&list);
}

static void read_edges(const char *path, const Host *host, Buffer *out, Diagnostics *diagnostics) {
    Topology topology;
    Buffer spec = {0};
    buffer_printf(&spec, "edges:%s", path);
    if (topology_build(spec.data, host, &topology, diagnostics))
        for (uint32_t i = 0; i < topology.link_count; i++)
            buffer_printf(out, "%u>%u ", topology.link_source[i], topology.link_target[i]);
    topology_free(&topology);
    buffer_free(&spec);
}

static const struct {
    void (*read)(const char *path, const Host *host, Buffer *out, Diagnostics *diagnostics);
    const char *text, *expected;
} readers[] = {
    {read_machine,
     "format: 1\nmvl: 32\nlatency: {mul: 9, add: 2}\norder: per-unit\n"
     "conv.inter_order: \"4,3,2,1\"\n",
     "32 9 1 4,3,2,1"},
    {read_numbers, "i, x\n0, -1.5\n1, \"2e3\"\n", "-1.5 2000 "},
    {read_layers,
     "layer, height, width, nky, nkx, channels, filters, stride\n"
     "\"L-1\", 9, 8, 3, 2, 4, 6, 1\nL-2, 4, 4, 1, 1, 2, 3, 2\n",
     "L-1 7056 L-2 24 "},
    {read_edges, "from, to\n0-1\n\"1\", 2\n2 -> 0\n", "0>1 1>0 1>2 2>0 2>1 "},
};

typedef enum { AS_TYPED, UPPER_CASE, FULL_WIDTH, NO_LAST_LINE_END } Style;

static const struct {
    const char *before, *from, *to, *after, *encoding;
    Style style;
} forms[] = {
    {"", "", ""},
    {"\ufeff", "", ""},
    {"\ufeff", "\n", "\r\n", .encoding = "UTF-16LE"},
    {"\ufeff", "", "", .encoding = "UTF-16BE"},
    {"", "", "", .encoding = "UTF-16LE"},
    {"# 向量處理\n", ",", "，", .encoding = "GB18030"},
    {"", "\n", " # 衆\n", .encoding = "GB18030"}, // its second byte is a backslash
    {"# café\n", " ", "\u00a0", .encoding = "WINDOWS-1252"},
    {"", "-", "–", .encoding = "WINDOWS-1252"},
    {"", "\"", "”", .encoding = "WINDOWS-1252"},
    {"", "\n", "\r\n"},
    {"", "\n", "\r"},
    {"", "\n", " \t\n\n"},
    {"", "", "", .style = NO_LAST_LINE_END},
    {"", "", "", .style = UPPER_CASE},
    {"", "", "", .style = FULL_WIDTH},
    {"", " ", "\u3000"},
    {"", " ", "\u00a0"},
    {"", " ", "\u200b \u200b"},
    {"", "\n", "\u200b\n\u200b"},
    {"", "-", "−"},
    {"", "\"", "“"},
    {"", ", ", " "},
    {"① ", "\n", "\n② "},
    {"1) ", "\n", "\n2) ", "# end"},
    {"# 1, 2: \"3\n", "\n", " # note 4, 5; 6\n"},
    {"// 1, 2: \"3\n", "\n", " // note 4, 5; 6\n"},
    {"; run 1, 2: \"3\n", "\n", " ; note 4, 5\n"},
    {"```\n", "", "", "```\n"},
};

static void retype(const char *text, size_t form, Buffer *out) {
    const char *from = forms[form].from;
    buffer_add(out, forms[form].before);
    for (const char *at = text; *at; at++) {
        int wide = 0xff01 + (*at - '!');
        if (*from && strncmp(at, from, strlen(from)) == 0) {
            buffer_add(out, forms[form].to);
            at += strlen(from) - 1;
        } else if (forms[form].style == FULL_WIDTH && *at > ' ') {
            buffer_printf(out, "\xef%c%c", 0x80 | (wide >> 6 & 0x3f), 0x80 | (wide & 0x3f));
        } else if (forms[form].style != NO_LAST_LINE_END || at[1]) {
            buffer_add_char(out, (char)(forms[form].style == UPPER_CASE ? toupper(*at) : *at));
        }
    }
    buffer_add(out, forms[form].after ? forms[form].after : "");
}

static void save(const char *path, Buffer *text, const char *encoding) {
    char bytes[2000], *input = text->data, *output = bytes;
    size_t left = text->length, room = sizeof bytes;
    iconv_t converter = iconv_open(encoding ? encoding : "UTF-8", "UTF-8");
    ck_assert_uint_eq(iconv(converter, &input, &left, &output, &room), 0);
    iconv_close(converter);
    ck_assert_ptr_null(file_write(path, bytes, sizeof bytes - room));
}

TEST_EACH(every_form_gives_the_clean_result, COUNT_OF(readers) * COUNT_OF(forms)) {
    size_t reader = (size_t)_i / COUNT_OF(forms), form = (size_t)_i % COUNT_OF(forms);
    Buffer text = {0}, result = {0};
    retype(readers[reader].text, form, &text);
    char path[] = "typed-XXXXXX";
    close(mkstemp(path));
    save(path, &text, forms[form].encoding);
    Diagnostics diagnostics = {0};
    readers[reader].read(path, &(Host){forms[form].encoding, real_host()->files}, &result,
                         &diagnostics);
    unlink(path);
    diagnostics_render(&diagnostics, false, &result);
    ck_assert_msg(strcmp(buffer_text(&result), readers[reader].expected) == 0, "%s\ngives %.500s",
                  text.data, buffer_text(&result));
    diagnostics_free(&diagnostics);
    buffer_free(&result);
    buffer_free(&text);
}
