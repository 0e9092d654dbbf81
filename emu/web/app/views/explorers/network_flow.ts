// The explorers of messages in time: switching modes, multicasts, collectives and the load curve.
import { wordsOf } from "../../shell/service.ts";
import { showView } from "../../shell/work.ts";
import { button, html, meter } from "../../ui/dom.ts";
import type { Form } from "../../ui/form.ts";
import { t } from "../../ui/preferences.ts";
import { type Answered, explorer, steer } from "./explorer.ts";
import { choicesOf, choiceWord, settingControls, settingValue, withChange } from "./settings.ts";
import { netRequest, networked, pickableNodes, topologyControls } from "./topology_picker.ts";

interface Timed {
    cycles: number;
    formula: string | null;
    formula_cycles: number | null;
}

interface Point {
    offered: number;
    accepted: number | null;
    saturated: boolean;
    fairness: number | null;
}

export const FLOW_SETTINGS = /^net\.(?!topology|control|queue)/;
const MODE = "net.switching";

const wordsControl = (form: Form<{ words: string }>) =>
    form.text("words", t("Words, m", "字数 m"), { size: 5 });

const firstSend = {
    ...networked("mesh:4x4", `${MODE}=store-forward`),
    from: "0",
    to: "15",
    words: "16",
};
type Send = typeof firstSend;

const sendRequest = (state: Send) =>
    netRequest("send", state, [state.from, state.to], { words: state.words.trim() });

/** The same message under every mode, as bars that choose the mode. */
async function modeBars({ context: { state }, ask }: Answered<Send, Timed>) {
    const rows = [];
    for (const mode of choicesOf(MODE)) {
        const set = withChange(state.set, MODE, mode);
        rows.push({ mode, set, ...(await ask<Timed>(sendRequest({ ...state, set }))).result });
    }
    const longest = Math.max(...rows.map(({ cycles }) => cycles));
    const bars = rows.flatMap(({ mode, set, cycles, formula, formula_cycles }) => [
        button(choiceWord(mode), () => showView("switching", { set }), {
            "aria-pressed": `${mode === settingValue(state.set, MODE)}`,
            "data-mode": mode,
        }),
        html("b", { "data-figure": mode }, [`${cycles}`]),
        meter(cycles / longest),
        html("span", { class: "note" }, [
            formula_cycles === cycles ? formula : t("cut into packets", "已分成多个包"),
        ]),
    ]);
    return html("div", { class: "modes" }, bars);
}

export const switchingView = explorer({
    id: "switching",
    section: "network",
    title: () => t("Switching", "交换方式"),
    initial: firstSend,
    isWide: true,
    controls: (context, form) => [
        ...topologyControls(context),
        form.text("from", t("From", "源结点"), { size: 4 }),
        form.text("to", t("To", "目的结点"), { size: 4 }),
        wordsControl(form),
        ...settingControls(context, [MODE, "net.ts", "net.tw", "net.th"], FLOW_SETTINGS),
    ],
    examples: () => [
        [t("Slow routers", "较慢的路由器"), { set: "net.th=8" }],
        [t("Packets of 4 words", "每包 4 个字"), { set: `${firstSend.set}\nnet.packet=4` }],
        [t("A shared circuit", "时分复用的线路"), { set: `${MODE}=circuit\nnet.slots=4` }],
    ],
    request: sendRequest,
    headline: modeBars,
});

export const multicastView = explorer({
    id: "multicast",
    section: "network",
    title: () => t("Multicast", "选播"),
    initial: {
        ...networked("hypercube:4"),
        from: "5",
        to: "2 7 8 10 11 12 14",
        method: "greedy",
        words: "16",
    },
    controls: (context, form) => [
        ...topologyControls(context),
        form.text("from", t("From", "源结点"), { size: 4 }),
        form.text("to", t("To", "目的结点"), { size: 20 }),
        form.choice("method", t("Method", "方法"), [
            ["unicast", t("One by one", "多次单播")],
            ["tree", t("Tree of routes", "路径合并成树")],
            ["greedy", t("Greedy tree", "贪婪选播树")],
        ]),
        wordsControl(form),
        ...settingControls(context, [], FLOW_SETTINGS),
    ],
    examples: () => [
        [t("One by one", "多次单播"), { method: "unicast" }],
        [t("A tree of circuits", "线路交换的选播树"), { set: `${MODE}=circuit` }],
        [t("On a mesh", "网格上的选播"), { topology: "mesh:4x4", from: "4", to: "3 7 10 13 15" }],
    ],
    request: (state) =>
        netRequest("multicast", state, [state.from, ...nodesIn(state.to)], {
            method: state.method,
            words: state.words.trim(),
        }),
    headline: ({ result }) => [
        ["traffic", t("Links used", "通道流量"), result.traffic],
        ["latency", t("Links to the farthest", "最远距离"), result.latency],
        ["cycles", t("Cycles", "拍数"), result.cycles],
    ],
    pictures: (answered) =>
        pickableNodes(
            answered,
            t("Click to add or remove a destination.", "点击结点，添加或去掉目的结点。"),
            (node) => {
                const listed = nodesIn(answered.context.state.to);
                const others = listed.filter((other) => other !== node);
                const next = others.length < listed.length ? others : [...listed, node];
                // With no destination there would be no picture left to click.
                if (next.length) steer(answered.context, { to: next.join(" ") });
            },
        ),
});

/** The comma of (x,y) separates nothing. */
const nodesIn = (text: string): string[] => text.match(/\(.*?\)|[^\s,，]+/g) ?? [];

export const collectiveView = explorer({
    id: "collective",
    section: "network",
    title: () => t("Collectives", "集合通信"),
    initial: { ...networked("ring:8"), operation: "broadcast", words: "16" },
    controls: (context, form) => [
        ...topologyControls(context),
        form.choice("operation", t("Operation", "操作"), [
            ["broadcast", t("Broadcast", "广播")],
            ["reduce", t("Reduce", "归约")],
            ["scatter", t("Scatter", "散播")],
            ["gather", t("Gather", "收集")],
            ["allgather", t("All-gather", "全收集")],
            ["alltoall relay", t("All-to-all, relayed", "全交换（转发）")],
            ["alltoall direct", t("All-to-all, direct", "全交换（直接）")],
        ]),
        wordsControl(form),
        ...settingControls(context, [MODE], FLOW_SETTINGS),
    ],
    examples: () => [
        [
            t("Scatter on a hypercube", "超立方体上的散播"),
            { topology: "hypercube:3", operation: "scatter" },
        ],
        [
            t("All-to-all on a torus", "环网上的全交换"),
            { topology: "torus:4x4", operation: "alltoall relay" },
        ],
    ],
    request(state) {
        const [operation, method = ""] = state.operation.split(" ");
        return netRequest("collective", state, [operation], { method, words: state.words.trim() });
    },
    headline: ({ result }) => [
        ["cycles", t("Cycles", "拍数"), result.cycles],
        ["formula", t("By the formula", "公式值"), result.formula_cycles],
        ["steps", t("Steps", "步数"), result.steps],
    ],
});

export const loadView = explorer({
    id: "load",
    section: "network",
    title: () => t("Load curve", "负载曲线"),
    initial: {
        ...networked("mesh:4x4"),
        pattern: "uniform",
        permutation: "shuffle",
        loads: "",
        words: "4",
        cycles: "2000",
    },
    isWide: true,
    controls(context, form) {
        const pattern = form.choice("pattern", t("Traffic", "流量模式"), [
            ["uniform", t("Uniform", "均匀随机")],
            ["hotspot", t("Hot spot", "热点")],
            ["transpose", t("Transpose", "转置")],
            ["neighbour", t("Neighbour", "邻居")],
            ["tornado", t("Tornado", "龙卷风")],
            ["complement", t("Complement", "按位取反")],
            ["", t("A permutation", "自定义置换")],
        ]);
        const permutation = form.text("permutation", t("Permutation", "置换"), { size: 12 });
        const arrange = () => (permutation.hidden = context.state.pattern !== "");
        pattern.addEventListener("change", arrange);
        arrange();
        return [
            ...topologyControls(context),
            pattern,
            permutation,
            form.text("loads", t("Offered loads", "注入负载"), {
                size: 10,
                placeholder: "0.1, 0.2 … 1",
            }),
            wordsControl(form),
            form.text("cycles", t("Cycles", "拍数"), { size: 5 }),
            ...settingControls(context, ["net.routing", "net.vcs", "net.buffer"], FLOW_SETTINGS),
        ];
    },
    examples: () => [
        [t("Transpose", "转置"), { pattern: "transpose" }],
        [
            t("The same, routed adaptively", "改用自适应寻径"),
            { pattern: "transpose", set: "net.routing=adaptive" },
        ],
        [t("Each link, at one load", "单一负载下的各条链路"), { pattern: "hotspot", loads: "0.4" }],
        [
            t("A bus that starves nodes", "总线上的饥饿"),
            { topology: "bus:8", loads: "0.3", set: "net.arbiter=static" },
        ],
    ],
    request: (state) =>
        netRequest("traffic", state, [], {
            pattern: state.pattern || state.permutation.trim(),
            load: wordsOf(state.loads).join(","),
            words: state.words.trim(),
            cycles: state.cycles.trim(),
        }),
    headline({ result }) {
        const points: Point[] = result.points;
        const accepted = points.flatMap((point) => point.accepted ?? []);
        const fairness = points.flatMap((point) => point.fairness ?? []);
        const saturated = points.filter((point) => point.saturated).map((point) => point.offered);
        const pick = (which: typeof Math.min, all: number[]) => (all.length ? which(...all) : null);
        return [
            ["accepted", t("Highest accepted load", "最高接受负载"), pick(Math.max, accepted)],
            ["saturated", t("Saturated at", "饱和点"), pick(Math.min, saturated)],
            ["fairness", t("Lowest fairness", "最低公平性"), pick(Math.min, fairness)],
        ];
    },
});
