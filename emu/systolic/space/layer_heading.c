#include "emu/systolic/space/layer_heading.h"

#include "isa/support/suggest.h"
#include "isa/support/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 40 };

static const struct {
    const char *name;
    const char *headings; // without punctuation, each between blanks
} fields[FIELD_COUNT] = {
    [FIELD_NAME] = {"name", " layername layer name 层 层名 层名称 名称 "},
    [FIELD_HEIGHT] = {"input height",
                      " ifmapheight ifmaph inputheight height niy h ih hin 高 高度 输入高 输入高度 "
                      "特征图高 特征图高度 输入特征图高 输入特征图高度 "},
    [FIELD_WIDTH] = {"input width",
                     " ifmapwidth ifmapw inputwidth width nix w iw win 宽 宽度 输入宽 输入宽度 "
                     "特征图宽 特征图宽度 输入特征图宽 输入特征图宽度 "},
    [FIELD_FILTER_HEIGHT] = {"filter height", " filterheight filterh kernelheight kernelh nky r fh "
                                              "kh 核高 卷积核高 卷积核高度 滤波器高 滤波器高度 "},
    [FIELD_FILTER_WIDTH] = {"filter width", " filterwidth filterw kernelwidth kernelw nkx s fw kw "
                                            "核宽 卷积核宽 卷积核宽度 滤波器宽 滤波器宽度 "},
    [FIELD_CHANNELS] = {"number of channels",
                        " channels channel numchannels inchannels inputchannels nif c cin 通道 "
                        "通道数 输入通道 输入通道数 "},
    [FIELD_FILTERS] =
        {"number of filters",
         " numfilter numfilters filters outchannels outputchannels nof cout 核数 卷积核数 "
         "卷积核个数 卷积核数量 滤波器数 滤波器个数 滤波器数量 输出通道 输出通道数 "},
    [FIELD_STRIDE] = {"stride",
                      " strides stride strideh strideheight stridey 步长 步幅 纵向步长 垂直步长 "},
    [FIELD_M] = {"size M", " m "},
    [FIELD_N] = {"size N", " n "},
    [FIELD_K] = {"size K", " k "},
    [FIELD_PADDING] = {"padding", " padding paddings pad pads 填充 补零 "},
    [FIELD_GROUPS] = {"number of groups", " groups group numgroups 组数 分组 分组数 "},
    [FIELD_STRIDE_ACROSS] = {"stride across", " stridew stridewidth stridex 横向步长 水平步长 "},
    [FIELD_BATCH] = {"batch size", " batch batchsize 批大小 批量 批量大小 批次大小 "},
    [FIELD_TYPE] = {"type", " type layertype kind op 类型 层类型 "},
};

const char *layer_field_name(LayerField field) {
    return fields[field].name;
}

static LayerField find_field(const char *text, bool in_ascii) {
    char word[LONGEST_WORD + 3] = " ";
    size_t length = 1;
    for (; *text && *text != '(' && *text != '[' && length <= LONGEST_WORD; text++)
        if (in_ascii ? isalnum((unsigned char)*text) : *text & 0x80)
            word[length++] = (char)tolower((unsigned char)*text);
    word[length] = ' ';
    for (LayerField field = FIELD_NAME; field < FIELD_COUNT; field++)
        if (strstr(fields[field].headings, word))
            return field;
    return FIELD_NONE;
}

// A heading in two languages is known by its English.
LayerField layer_field_headed(const char *text) {
    LayerField field = find_field(text, true);
    return field ? field : find_field(text, false);
}

static bool is_slip_for(const char *text, const char *word) {
    Suggestion nearest = suggestion_for(text);
    suggestion_offer(&nearest, word);
    return suggestion_likely(&nearest);
}

static bool mentions(const char *text, const char *stem) {
    for (; *text; text++)
        if (starts_in_any_case(text, stem))
            return true;
    return false;
}

// The first that matches decides, so "conv+pool" is a convolution. A blank in a stem stands for
// the cell's beginning or end.
LayerType layer_type_named(const char *text) {
    static const struct {
        LayerType type;
        const char *stems[32];
    } kinds[] = {
        {LAYER_UNMODELLED,
         {"convtrans", "transposed", "dtranspose", "deconv", "separable", "conv3d", "反卷积",
          "转置卷积", "可分离", "dwpw", "dilat", "atrous", "空洞", "膨胀", "unpool", "反池化",
          "bilinear"}},
        {LAYER_DEPTHWISE, {"depthwise", "dwconv", "convdw", " dw", "dw ", "逐通道", "深度卷积"}},
        {LAYER_GROUPED, {"groupconv", "groupedconv", " grouped ", "分组卷积"}},
        {LAYER_ORDINARY,
         {"conv", "fc", "dense", "linear", "gemm", "matmul", "卷积", "全连接", "fullyconn",
          "innerprod", "pointwise", " pw", " normal ", " standard "}},
        {LAYER_POOLING, {"pool", "池化", " max ", " avg ", " average "}},
        {LAYER_WEIGHTLESS,
         {"relu",      "gelu",         "sigmoid",  "tanh",    "softmax", "activation",
          "batchnorm", "layernorm",    "normaliz", "dropout", "flatten", "concat",
          " bn ",      " lrn ",        " add ",    "激活",    "归一化",  "groupnorm",
          "silu",      "swish",        "upsampl",  "reshape", "eltwise", "zeropad",
          " input ",   " inputlayer ", "上采样"}},
    };
    char word[LONGEST_WORD + 3] = " ";
    size_t length = 1;
    for (; *text && length <= LONGEST_WORD; text++)
        if (isalnum((unsigned char)*text) || *text & 0x80)
            word[length++] = *text;
    if (length == 1)
        return LAYER_ORDINARY;
    word[length] = ' ';
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const char *const *stem = kinds[i].stems; *stem; stem++)
            if (mentions(word, *stem))
                return kinds[i].type;
    return LAYER_UNKNOWN;
}

const char *layer_harmless_value(const char *text) {
    static const struct {
        const char *stem, *word, *value;
    } kinds[] = {
        {"pad", "padding", "0"},  {"dilat", "dilation", "1"}, {"group", "groups", "1"},
        {"strid", "stride", "1"}, {"填充", "", "0"},          {"补零", "", "0"},
        {"膨胀", "", "1"},        {"空洞", "", "1"},          {"组", "", "1"},
        {"batchs", "", "1"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (mentions(text, kinds[i].stem) || (*kinds[i].word && is_slip_for(text, kinds[i].word)))
            return kinds[i].value;
    }
    return text_is_utf8(text, strlen(text)) ? NULL : "";
}
