// The explorers of a network's shape: its figures, its routes, functions, and switch settings.
import { t } from "../../ui/preferences.ts";
import { explorer, type Json, steer } from "./explorer.ts";
import { settingControls } from "./settings.ts";
import {
    multistageKinds,
    netRequest,
    networked,
    pickableNodes,
    topologyControls,
} from "./topology_picker.ts";

/** A search that was cut short gives only a bound. */
const bounded = (result: Json, key: string) =>
    result[`${key}_exact`] ? result[key] : `≤ ${result[key]}`;

export const topologyView = explorer({
    id: "topology",
    section: "network",
    title: () => t("Topology", "拓扑"),
    initial: { ...networked("torus:4x4"), from: "" },
    controls: (context, form) => [
        ...topologyControls(context),
        form.text("from", t("Distances from", "距离的起点"), { size: 6 }),
    ],
    examples: () => [
        [t("Hypercube", "超立方体"), { topology: "hypercube:4" }],
        [
            t("Illiac, from node 0", "Illiac 网，从结点 0 出发"),
            { topology: "illiac:4x4", from: "0" },
        ],
        [t("Omega of 4×4 switches", "4×4 开关的 Omega 网"), { topology: "omega:16:4" }],
    ],
    request: (state) => netRequest("info", state, [], { from: state.from.trim() }),
    headline: ({ result }) => [
        ["nodes", t("Nodes", "结点数"), result.nodes],
        ["degree", t("Greatest degree", "最大结点度"), result.degree_max],
        ["diameter", t("Diameter", "网络直径"), result.diameter],
        ["bisection", t("Bisection", "等分宽度"), bounded(result, "bisection")],
    ],
    pictures: (answered) =>
        pickableNodes(
            answered,
            t("Click a node for its distances.", "点击结点，查看它到各结点的距离。"),
            (from) => steer(answered.context, { from }),
        ),
});

export const routeView = explorer({
    id: "route",
    section: "network",
    title: () => t("Route", "寻径"),
    initial: { ...networked("hypercube:4"), from: "6", to: "13", next: "from" },
    controls: (context, form) => [
        ...topologyControls(context),
        form.text("from", t("From", "源结点"), { size: 6 }),
        form.text("to", t("To", "目的结点"), { size: 6 }),
        ...settingControls(context, ["net.routing"]),
    ],
    examples: () => [
        [
            t("X-Y on a mesh", "网格上的 X-Y 寻径"),
            { topology: "mesh:8x8", from: "(2,1)", to: "(7,6)" },
        ],
        [t("E-cube, in binary", "E-cube 寻径"), { from: "0110", to: "1101" }],
        [
            t("Through an omega network", "通过 Omega 网络"),
            { topology: "omega:8", from: "5", to: "3" },
        ],
    ],
    request: (state) => netRequest("route", state, [state.from, state.to]),
    headline: ({ result }) => [["links", t("Links", "链路数"), result.links]],
    pictures(answered) {
        const { context } = answered;
        const isSource = context.state.next === "from";
        const hint = isSource
            ? t("Click the source.", "点击源结点。")
            : t("Click the destination.", "点击目的结点。");
        return pickableNodes(answered, hint, (node) =>
            steer(context, isSource ? { from: node, next: "to" } : { to: node, next: "from" }),
        );
    },
});

export const functionView = explorer({
    id: "function",
    section: "network",
    title: () => t("Functions", "互连函数"),
    initial: { mapping: "cube0(shuffle)", nodes: "16" },
    controls: (_, form) => [
        form.text("mapping", t("Function", "互连函数"), { size: 24 }),
        form.text("nodes", t("Nodes", "结点数"), { size: 6 }),
    ],
    examples: () =>
        [
            "shuffle",
            "butterfly",
            "reverse",
            "cube2",
            "pm2+1",
            "flip4",
            "σ²",
            "σ₍₃₎",
            "cube0(shuffle(4))",
        ].map((mapping) => [mapping, { mapping }]),
    request: ({ mapping, nodes }) => ({
        command: "net map",
        operands: [mapping],
        options: { nodes: nodes.trim() },
    }),
    drawing: (request) => request,
});

export const switchesView = explorer({
    id: "switches",
    section: "network",
    title: () => t("Switch settings", "开关设置"),
    initial: { ...networked("omega:8"), mapping: "(0 7 6 4 2)(1 3)" },
    controls: (context, form) => [
        ...topologyControls(context, multistageKinds()),
        form.text("mapping", t("Permutation, function or pairs", "置换、函数或连接对"), {
            size: 24,
        }),
        ...settingControls(context, ["net.control"]),
    ],
    examples: () => [
        [t("A conflict", "发生冲突"), { mapping: "(0 6 4 7 3)(1 5)" }],
        [
            t("Beneš passes it", "Beneš 网可一次通过"),
            { topology: "benes:8", mapping: "(0 6 4 7 3)(1 5)" },
        ],
        [t("Broadcast", "广播"), { mapping: "5:*" }],
        [
            t("STARAN's flip", "STARAN 交换网络"),
            { topology: "cube:8", mapping: "flip4", set: "net.control=stage" },
        ],
    ],
    request: (state) => netRequest("permute", state, [state.mapping]),
    headline: ({ result }) => [
        ["rounds", t("Rounds", "通过轮数"), bounded(result, "rounds")],
        ["conflicts", t("Conflicts in one round", "一次通过时的冲突"), result.conflicts.length],
    ],
});
