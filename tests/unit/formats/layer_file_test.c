#include "emu/systolic/space/network.h"
#include "tests/support/test.h"

#include <string.h>

#define HEADER                                                                                     \
    "Layer name,IFMAP Height,IFMAP Width,Filter Height,Filter Width,Channels,Num Filter,Strides"
#define ROW "c,9,8,3,2,4,6,1"
#define READ "c 9x8 3x2 4>6 s1 p0 g1;"

static const struct {
    const char *text, *expected; // the layers, or how the first error begins
} cases[] = {
    {ROW, READ},
    {",9,8,3,2,4,6,1", "layer1 9x8 3x2 4>6 s1 p0 g1;"},
    {HEADER "\n,px,px,px,px,maps,maps,px\n" ROW, READ},
    {HEADER ",\n\n,,,,\nc, 9, 8, 3, 2, 4, 6, 1,\n", READ},
    {"c;9;8;3;2;4;6;1;", READ},
    {"c\t 9\t8\t3\t2\t4\t6\t1\t", READ},
    {"c,\t9,\t8,\t3,\t2,\t4,\t6,\t1", READ},
    {"c 9 8 3 2 4 6 1", READ},
    {"c,\u00a09,8\u00a0,3,2,4,6,1", READ},
    {"My network, 2024\n" HEADER "\nFirst block,\n" ROW, READ},
    {"层,高,宽,核高,核宽,通道,核数,步长\n" ROW, READ},
    {HEADER "\n" ROW ",#dw; 1; 2\n" ROW ", see above\n" ROW " # last", READ READ READ},
    {HEADER ",,Eh,Ew\n" ROW ",,7,7", READ},
    {HEADER "\n# " ROW "\n" HEADER "\n" ROW, READ},
    {",," HEADER "\n,," ROW, READ},
    {"\"c\",\"9\",8.0,3,2,4,6,1", READ},
    {"Layer,H,W,R,S,Channels,Filters,Stride\n" ROW, READ},
    {"Stride,Filters,Channels,Nkx,Nky,Width,Height,Name\n1,6,4,2,3,8,9,c", READ},
    {HEADER ",Groups,Padding\n" ROW ",2,1\n" ROW ",,", "c 9x8 3x2 4>6 s1 p1 g2;" READ},
    {"\"a, b\",5,\"1,024\",7", "a, b 5x1 1x1 7>1024 s1 p0 g1;"},
    {"Layer,M,K,N,Sparsity,\nfc,5,7,6,2:4,", "fc 5x1 1x1 7>6 s1 p0 g1;"},
    {"// a, b, 1, 2, 3\n" ROW " // 1, 2\n", READ},
    {"; sizes: 1, 2, 3, 4\n" ROW " ; first\n", READ},
    {"1. " ROW "\n② " ROW "\n(3) " ROW, READ READ READ},
    {"“ｃ”，９，８，３，２，４，６，１", READ},
    {"卷积（一）,5,6,7", "卷积（一） 5x1 1x1 7>6 s1 p0 g1;"},
    {"\"a\n\"\"b\"\"\",5,6,7", "a \"b\" 5x1 1x1 7>6 s1 p0 g1;"},
    {"Layer,\"K\n(inner)\",M,N\nfc,7,5,6", "fc 5x1 1x1 7>6 s1 p0 g1;"},
    {"\"a\nb\",5,6,7\nfc,5,6,x", "n.csv:3:8: error: the size K is 'x'"},
    {HEADER ",Padding\n" ROW " # was 2, 3", READ},
    {"a; b,5,6,7\nc//d,5,6,7\ne # f,5,6,7",
     "a; b 5x1 1x1 7>6 s1 p0 g1;c//d 5x1 1x1 7>6 s1 p0 g1;e # f 5x1 1x1 7>6 s1 p0 g1;"},
    {"# Name,K,M,N\nfc,7,5,6", "fc 5x1 1x1 7>6 s1 p0 g1;"},
    {"My small network for lab 2\nc 9 8 3 2 4 6 1", READ},
    {"\xcd\xf8\n" ROW ",\xb1\xb8", READ},
    {"\xbe\xed,5,6,7", "n.csv:1:1: error: this is not UTF-8"},
    {ROW "\n" ROW "\nc 9 8 3 2 4 6 1", "n.csv:3:1: error: this row has another separator"},
    {"name,C,K,H,W,R,S,stride\nc,4,6,9,8,3,2,1", READ},
    {"名称,步长,高,宽,核高,核宽,通道,核数\nc,1,9,8,3,2,4,6", READ},
    {HEADER ",Dilation\n" ROW ",1", READ},
    {HEADER ",Dilation\n" ROW ",2", "n.csv:2:17: error: this value could change the counts"},
    {HEADER ",Gruops\n" ROW ",2", "n.csv:2:17: error: this value could change the counts"},
    {HEADER ",Zero padding\n" ROW ",1", "n.csv:2:17: error: this value could change the counts"},
    {"Name,H,W,R,S,C,K,Note,Strde\n" ROW ",2", "n.csv:1:18: error: the heading 'Note' is not"},
    {"a,?,?,?,?,?,?,?\n" ROW, "n.csv:1:3: error: the heading '?' is not known"},
    {"", "n.csv: error: there are no layers"},
    {HEADER "\nc,H,W,R,S,C,K,U", "n.csv:2:3: error: the input height is 'H'"},
    {"Layer,M,N,K\nfc,M,N,K\nfc,1,2,3", "n.csv:2:4: error: the size M is 'M'"},
    {ROW "\nc,9,8,3", "n.csv:2:8: error: the filter width is missing"},
    {"c,9,8,3,2,4,6", "n.csv:1:14: error: the stride is missing"},
    {"fc,1,2,3\n" ROW, "n.csv:2:9: error: this row is a convolution"},
    {"Layer,M,N,K\nfc,1,024,16,8", "n.csv:2:6: error: a thousands separator has split"},
    {"c,9,,3,2,4,6,1", "n.csv:1:5: error: the input width is missing"},
    {"c,9,8,3,2,4,6,0", "n.csv:1:15: error: the stride is '0'"},
    {"c,9,8.5,3,2,4,6,1", "n.csv:1:5: error: the input width is '8.5'"},
    {"c;9;8;3;2;4;2.000;1", "n.csv:1:13: error: the number of filters is '2.000'"},
    {"c,2,8,3,2,4,6,1", "n.csv:1:1: error: the kernel's Nky"},
    {HEADER ",Padding\n" ROW ",full", "n.csv:2:17: error: the padding is 'full'"},
    {HEADER ",Padding\n" ROW ",VALID", READ},
    {HEADER ",Batch\n" ROW ",0", "n.csv:2:17: error: the batch size is '0'"},
    {HEADER ",Type\n" ROW ",Conv+Pool", READ},
    {HEADER ",Type\n" ROW ",Conv+ReLU\n" ROW ",Batch Norm\n" ROW ",add\n" ROW ",Normal", READ READ},
    {HEADER ",Type\nd,9,8,3,2,4,1,1,DepthwiseConv2D", "d 9x8 3x2 4>4 s1 p0 g4;"},
    {HEADER ",Type\nd,9,8,3,2,4,8,1,Conv dw", "d 9x8 3x2 4>8 s1 p0 g4;"},
    {HEADER ",Type,Groups\nd,9,8,3,2,4,4,1,DW,1", "n.csv:2:20: error: a depthwise layer has"},
    {HEADER ",Type\n" ROW ",Conv2DTranspose", "n.csv:2:17: error: a layer of type 'Conv2DTr"},
    {HEADER ",Type\nd,9,8,3,2,4,4,1,dw 3x3", "d 9x8 3x2 4>4 s1 p0 g4;"},
    {HEADER ",Type\n" ROW ",Input\n" ROW ",\n" ROW ",Upsample\n" ROW ",SiLU", READ},
    {HEADER ",Type\n" ROW ",Dilated Conv", "n.csv:2:17: error: a layer of type 'Dilated"},
    {HEADER ",Type\n" ROW ",MaxUnpool2d", "n.csv:2:17: error: a layer of type 'MaxUnpool"},
    {HEADER ",Type\n" ROW ",Group Conv", "n.csv:2:17: error: a grouped layer needs"},
    {HEADER ",Type,Groups\n" ROW ",Group Conv,2", "c 9x8 3x2 4>6 s1 p0 g2;"},
    {"Layer,M,N,K,Type\nd,5,6,7,deconv\np,5,6,7,pool", "d 5x1 1x1 7>6 s1 p0 g1;"},
    {HEADER ",Type\n" ROW ",MaxPool", "n.csv: error: there are only pooling layers"},
    {"Name,Height,Width,Channels,Filters,Stride\nc,9,8,4,6,1",
     "n.csv:1:1: error: the header needs one column for the filter height"},
};

TEST_EACH(layer_files_are_read_or_refused, COUNT_OF(cases)) {
    LayerList list = {0};
    Diagnostics diagnostics = {0};
    Buffer out = {0};
    if (layer_file_parse("n.csv", cases[_i].text, &list, &diagnostics)) {
        array_each (entry, &list.layers) {
            const Layer *layer = &entry->layer;
            buffer_printf(&out, "%s %dx%d %dx%d %d>%d s%d p%d g%d;", entry->name, (int)layer->niy,
                          (int)layer->nix, (int)layer->nky, (int)layer->nkx, (int)layer->nif,
                          (int)layer->nof, (int)layer->stride, (int)layer->padding,
                          (int)layer->groups);
        }
    } else {
        diagnostics_render(&diagnostics, false, &out);
        if (out.length > strlen(cases[_i].expected))
            buffer_truncate(&out, strlen(cases[_i].expected));
    }
    ck_assert_str_eq(buffer_text(&out), cases[_i].expected);
    buffer_free(&out);
    layer_list_free(&list);
    diagnostics_free(&diagnostics);
}

static const struct {
    const char *text, *warning; // NULL for none
} doubts[] = {
    {HEADER ",Padding,Eh\n" ROW ",1,7", NULL},

    {HEADER "\n" ROW ",1", "is ignored"},
    {ROW "\n" ROW ",1", "is ignored"},
};

TEST_EACH(a_guess_about_columns_is_never_silent, COUNT_OF(doubts)) {
    LayerList list = {0};
    Diagnostics diagnostics = {0};
    ck_assert(layer_file_parse("n.csv", doubts[_i].text, &list, &diagnostics));
    ck_assert_uint_eq(diagnostics.list.count, doubts[_i].warning != NULL);
    if (doubts[_i].warning)
        ck_assert_ptr_nonnull(strstr(diagnostics.list.items[0].message, doubts[_i].warning));
    layer_list_free(&list);
    diagnostics_free(&diagnostics);
}
