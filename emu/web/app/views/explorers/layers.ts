// Convolution layers on the two-dimensional array, and the design space of the unrolled one.
import programs from "chime:programs";
import type { Request } from "../../engine/client.ts";
import { presetTitles } from "../../shell/machine_words.ts";
import { showView } from "../../shell/work.ts";
import { percent } from "../../ui/dom.ts";
import { type Choice, field, formOf, selectInput } from "../../ui/form.ts";
import { picture } from "../../ui/picture.ts";
import { t } from "../../ui/preferences.ts";
import { card } from "../../ui/results.ts";
import { drawing, plotCard, withOptions } from "../command_card.ts";
import type { Context, State } from "../view.ts";
import { explorer, type Json } from "./explorer.ts";
import { linesOf, optionControls, optionsOf, settingControls } from "./settings.ts";

const OWN = "layers.csv";
const WAVEFRONT = "/wavefront.svg";
const HEADER =
    "Layer name,IFMAP Height,IFMAP Width,Filter Height,Filter Width,Channels,Num Filter,Strides,Padding";
const KINDS_OF_LAYER = `Name,Type,H,W,R,S,C,K,Stride,Stride Width,Padding
conv,conv,32,48,3,3,3,16,1,2,same
pool,pool,32,24,2,2,16,16,2,2,valid
depthwise,depthwise,16,12,3,3,16,16,1,1,same
fc,fc,16,12,16,12,16,10,1,1,valid`;

const layered = (network: string, layer: string, set = "") => ({
    network,
    layer,
    table: `${HEADER}\nconv,8,8,3,3,2,4,1,0`,
    machine: "",
    set,
    options: "",
});
type Layered = ReturnType<typeof layered>;

const builtIn = Object.keys(programs).flatMap(
    (path) => /^networks\/(.+)\.csv$/.exec(path)?.[1] ?? [],
);
/** The first is the header. */
const rowsOf = (network: string) =>
    linesOf(programs[`networks/${network}.csv`] ?? "").filter((row) => !row.startsWith("#"));
const usesArray = (row: string) => !row.endsWith(",pool");
const nameOf = (row: string) => row.split(",")[0];

function layerControls<S extends State & Layered>(view: string, context: Context<S>) {
    const { network } = context.state;
    const form = formOf(context);
    // The other controls depend on it, so the view is mounted afresh.
    const change = (network: string) => showView(view, { network, layer: "" });
    const own: [string, string] = [OWN, t("Your own table", "自定义层表")];
    const networks = selectInput(network, [...builtIn, own], change, {
        name: "network",
        id: "network",
    });
    const names = rowsOf(network).slice(1).filter(usesArray).map(nameOf);
    return [
        field(t("Network", "神经网络"), networks),
        network === OWN
            ? form.lines("table", t("A layer on each line", "每行一层"), { rows: 4 })
            : form.choice("layer", t("Layer", "层"), [["", t("All", "全部")], ...names]),
    ];
}

function convRequest(verb: string, state: Layered, own: Record<string, unknown> = {}): Request {
    const { network, layer, table, machine, set } = state;
    const [header, ...rows] = rowsOf(network);
    const row = rows.find((each) => nameOf(each) === layer);
    const path = row ? `${network}-${layer}.csv` : network;
    return {
        command: `conv ${verb}`,
        operands: [path],
        options: { ...optionsOf(state.options), ...own, machine, set: linesOf(set) },
        files: row ? { [path]: `${header}\n${row}\n` } : { [OWN]: table },
    };
}

/** A chip brings its own settings, which the other controls then show. */
function chipControl({ state }: Context<Layered>) {
    const chips: Choice[] = [
        ["", t("Your own", "自定义")],
        ["tpu1", presetTitles().tpu1],
    ];
    const change = (machine: string) => showView("array", { machine, set: "" });
    return field(
        t("Chip", "芯片"),
        selectInput(state.machine, chips, change, { name: "chip", id: "chip" }),
    );
}

export const arrayView = explorer({
    id: "array",
    section: "systolic",
    title: () => t("2-D array", "二维阵列"),
    initial: layered("alexnet", "conv1", "conv.rows=8\nconv.cols=8"),
    isWide: true,
    controls: (context) => [
        ...layerControls("array", context),
        chipControl(context),
        ...settingControls(
            context,
            ["conv.dataflow", "conv.rows", "conv.cols", "conv.bandwidth"],
            /^conv\.(?!design)|^clock_mhz$/,
            optionControls(context, "conv layers", ["compare", "multipliers"]),
        ),
    ],
    examples: () => [
        [
            t("A small layer", "一个小的层"),
            { network: OWN, set: "conv.dataflow=os\nconv.rows=4\nconv.cols=4" },
        ],
        [
            t("VGG-16 on 256×256", "256×256 阵列上的 VGG-16"),
            { network: "vgg16", layer: "", set: "conv.rows=256\nconv.cols=256" },
        ],
        [
            t("600×600 on the TPU", "TPU 上的 600×600 矩阵"),
            { network: OWN, table: "Layer,M,N,K\nfc,1,600,600", machine: "tpu1", set: "" },
        ],
        [
            t("Pooling and a batch", "池化与批处理"),
            { network: OWN, table: KINDS_OF_LAYER, options: "batch=8" },
        ],
        [
            t("Unrolled loops", "循环展开"),
            { layer: "conv3", set: "conv.dataflow=unrolled\nconv.pox=7\nconv.poy=7\nconv.pof=32" },
        ],
    ],
    request: (state) => convRequest("layers", state),
    drawing: (request) => withOptions(drawing(request), { wavefront: WAVEFRONT }),
    headline: ({ result }) => [
        ["cycles", t("Cycles", "总拍数"), result.total_cycles],
        ["utilization", t("Utilization", "利用率"), percent(result.utilization)],
        ["time", t("Microseconds", "微秒"), result.microseconds],
        ["gops", "GOPS", result.gops],
        ["peak", t("Peak GOPS", "峰值 GOPS"), result.peak_gops],
        ["dram", t("DRAM words", "DRAM 访问字数"), result.dram_words],
    ],
    pictures({ request, response, result }) {
        const { [WAVEFRONT]: wavefront, ...files } = response.files;
        return [
            card(null, picture(wavefront, "wavefront")),
            result.layers.length > 1 ? plotCard(request, { ...response, files }) : null,
        ];
    },
});

export const spaceView = explorer({
    id: "space",
    section: "systolic",
    title: () => t("Tiles and buffers", "分块与缓冲"),
    initial: { ...layered("alexnet", "conv3"), multipliers: "256", budget: "" },
    controls: (context, form) => [
        ...layerControls("space", context),
        form.text("multipliers", t("Multipliers", "乘法器数")),
        form.text("budget", t("Bits of buffer", "缓冲容量（位）"), {
            size: 10,
            placeholder: t("the least", "最少"),
        }),
        ...settingControls(
            context,
            [],
            /^conv\.(p(kx|ky|if|ox|oy|of)|word_bits|bandwidth|latency)$|^clock_mhz$/,
            optionControls(context, "conv tile", ["multipliers", "budget-bits"]),
        ),
    ],
    examples: () => [
        [t("A smaller buffer", "较小的缓冲"), { budget: "5300000" }],
        [
            t("VGG-16 on 7·7·32", "7·7·32 展开的 VGG-16"),
            {
                network: "vgg16",
                layer: "",
                multipliers: "",
                set: "conv.pox=7\nconv.poy=7\nconv.pof=32",
            },
        ],
    ],
    request: (state) =>
        convRequest("tile", state, {
            multipliers: state.multipliers.trim(),
            "budget-bits": state.budget.trim(),
        }),
    headline: ({ result }) => [
        ["bits", t("Bits of buffer", "缓冲容量（位）"), result.buffer_bits],
        ["dram", t("DRAM words", "DRAM 访问字数"), result.dram_words],
        ["utilization", t("Utilization", "利用率"), percent(result.utilization)],
        ["gops", "GOPS", result.gops],
    ],
});

export const unrollingsView = explorer({
    id: "unrollings",
    section: "systolic",
    title: () => t("Unrollings", "循环展开"),
    initial: { ...layered("alexnet", ""), multipliers: "256" },
    isWide: true,
    controls: (context, form) => [
        ...layerControls("unrollings", context),
        form.text("multipliers", t("Multipliers", "乘法器数")),
        ...optionControls(context, "conv layers", ["compare", "multipliers", "scalesim", "values"]),
    ],
    examples: () => [
        [t("A first layer, with 3 input maps", "只有 3 个输入通道的首层"), { layer: "conv1" }],
        [
            t("VGG-16 on 1,568", "1568 个乘法器上的 VGG-16"),
            { network: "vgg16", multipliers: "1568" },
        ],
    ],
    request: (state) =>
        convRequest("layers", state, { compare: true, multipliers: state.multipliers.trim() }),
    drawing: (request) => request,
    headline: ({ result }) =>
        result.types.map(({ type, utilization }: Json) => [
            type,
            t(`Type ${type}'s utilization`, `${type} 型的利用率`),
            percent(utilization),
        ]),
});
