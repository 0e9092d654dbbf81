// The panels about the run as a whole.
import {
    counted,
    fill,
    html,
    meter,
    note,
    panel,
    percent,
    say,
    stackingTable,
    table,
} from "./dom.js";
import { convoys, events, holds, isVector, records, run, terms } from "./run_data.js";
import { eventButton, follow, view } from "./view.js";

/** @import { Child } from "./dom.js" */
/** @import { Convoy, Dump, Share, Step } from "./run_data.js" */

const MOST_CONVOYS_LISTED = 30;
const MOST_MEMBERS_LISTED = 12;

const CYCLES = say("Cycles", "拍数");
const SPENT_ON = say("Spent on", "用于");
const ofSlowest = run.nodes.whole > 1 ? say(", on the slowest node", "（最慢的结点）") : "";

export function pathPanel() {
    const { path, result } = run;
    /** @type {Step[]} */
    const steps = records(path.working);
    /** @type {Child[][]} */
    const rows = steps.map(({ event, times, cycles, kind, node, line, text }) => [
        times > 1 ? `${times} × ${cycles}` : `${cycles}`,
        run.nodes.whole > 1 ? say(`${line}, node ${node}`, `${line}，结点 ${node}`) : line,
        events[event] ? eventButton(events[event]) : html("code", {}, [text]),
        path.kinds[kind],
    ]);
    if (path.unlisted)
        rows.push([`${path.unlisted}`, "", "", say("the further terms", "其余各项")]);
    const why = path.followed
        ? say(
              `Only the first ${path.followed} instructions are followed`,
              `只跟踪了前 ${path.followed} 条指令`,
          )
        : say("The run stopped early", "运行提前停止");
    const isWhole = !path.followed && result.status === "halted";
    const partial = say(
        `${why}, so this is the path to cycle ${path.cycles}.`,
        `${why}，因此这是到第 ${path.cycles} 拍的路径。`,
    );
    const isElsewhere =
        steps.length > 0 && !terms.length && !steps.some(({ node }) => holds(run.nodes, node));
    const elsewhere = say(
        `It does not reach this page's nodes: try --window nodes=${steps[0]?.node}.`,
        `它不经过本页的结点，可试试 --window nodes=${steps[0]?.node}。`,
    );
    const total = html("b", { "data-figure": "Path" }, [`${path.cycles}`]);
    const headings = [CYCLES, say("Line", "行"), say("Instruction", "指令"), SPENT_ON];
    return panel("path", say("Critical path", "关键路径"), [
        !isWhole && note(partial),
        isElsewhere && note(elsewhere),
        html("p", {}, [`T = ${path.sum} = `, total]),
        stackingTable("rrll", headings, rows),
    ]);
}

/** @param {Convoy} convoy @returns {Child[]} */
function convoyRow({ number, first, last, start, firstResult, lastResult, ended }) {
    const members = events.slice(first, last + 1).filter(isVector);
    const buttons = members.slice(0, MOST_MEMBERS_LISTED).map((event) => eventButton(event));
    const list = html("div", { class: "members" }, [
        ...buttons,
        members.length > buttons.length ? "…" : null,
    ]);
    return [`${number}`, list, `${start}`, `${firstResult}–${lastResult}`, ended];
}

// The list is of the strip that holds the selected instruction.
function convoyList() {
    const own = convoys.filter((convoy) => events[convoy.first].node === view.node);
    const index = view.selected ? events.indexOf(view.selected) : 0;
    const current = own.find((convoy) => convoy.last >= index) ?? own.at(-1);
    if (!current)
        return [
            note(
                say(
                    "This node ran no vector instruction here.",
                    "该结点在此范围内未执行向量指令。",
                ),
            ),
        ];
    const { strip } = events[current.first];
    const inStrip = own.filter((convoy) => events[convoy.first].strip === strip);
    const from = inStrip.indexOf(current) - (inStrip.indexOf(current) % MOST_CONVOYS_LISTED);
    const rows = inStrip.slice(from, from + MOST_CONVOYS_LISTED).map(convoyRow);
    const around = say(", around the selected instruction", "，选中指令附近");
    const headings = say(
        ["", "Instructions", "Start", "Results", "Why it ends"],
        ["", "指令", "开始", "结果", "结束原因"],
    );
    return [
        note(say(`Strip ${strip}`, `第 ${strip} 段`), rows.length < inStrip.length && around),
        stackingTable("rlrrl", headings, rows),
    ];
}

export function convoysPanel() {
    if (!convoys.length) return null;
    const body = html("div");
    follow(["selection"], () => fill(body, convoyList()));
    return panel("convoys", say("Convoys", "编队"), [body]);
}

/** @param {string} heading @param {Share[]} shares */
function shareTable(heading, shares) {
    const rows = shares.map(([what, cycles, share]) => [
        what,
        `${cycles}`,
        percent(share),
        meter(share),
    ]);
    return table("lrrl", [heading, CYCLES, say("Share", "占比"), ""], rows);
}

export function sharesPanel() {
    if (!run.result.cycles) return null;
    /** @type {Share[]} */
    const used = Object.entries(run.result.units).map(([key, { busy_cycles, utilization }]) => [
        run.units[run.unitKeys.indexOf(key)],
        busy_cycles,
        utilization ?? 0,
    ]);
    return panel("shares", say("Where the cycles went", "时间花在哪里") + ofSlowest, [
        shareTable(SPENT_ON, run.shares),
        used.length > 0 && shareTable(say("Unit in use", "功能部件"), used),
    ]);
}

export function layersPanel() {
    const work = run.result.coprocessor;
    if (!work) return null;
    const heading = say("Where the systolic array's cycles went", "脉动阵列的时间花在哪里");
    const macs = counted(work.macs, "multiply-add", "次乘加");
    return panel("layers", heading + ofSlowest, [
        note(counted(work.layers, "layer", "层"), say(", ", "，"), macs),
        shareTable(SPENT_ON, run.arrayShares),
    ]);
}

/** @param {Dump} dump */
function dumpBlock({ node, count, label, type, values }) {
    const shown = values ? values.split(" ") : [];
    const digits = Math.max(1, ...shown.map((value) => value.length));
    const where = run.nodes.whole > 1 ? say(` on node ${node}`, `，结点 ${node}`) : "";
    const { length } = shown;
    const cut =
        length < count
            ? say(`, the first ${length} of ${count}`, `，${count} 个中的前 ${length} 个`)
            : "";
    const cells = shown.map((value, i) => html("code", { "data-element": i }, [value]));
    return [
        html("p", {}, [html("b", {}, [label]), ` (${type})${where}${cut}`]),
        html("div", { class: "values", style: `--digits: ${digits}` }, cells),
    ];
}

export function dumpsPanel() {
    /** @type {Dump[]} */
    const dumps = records(run.dumps);
    if (!dumps.length) return null;
    const body = html("div");
    follow(["node"], () =>
        fill(body, dumps.filter(({ node }) => node === view.node).flatMap(dumpBlock)),
    );
    return panel("dumps", say("Memory at the end of the run", "运行结束时的存储器"), [body]);
}

export function outputPanel() {
    if (!run.output) return null;
    return panel("output", say("The program's output", "程序的输出"), [
        html("pre", {}, [run.output]),
    ]);
}

export function assumedPanel() {
    const rows = Object.entries(run.result.assumed);
    if (!rows.length) return null;
    return panel(
        "assumed",
        say("Assumed, since the fragment does not set them", "程序片段未给出的值，按如下假定"),
        [table("ll", [say("Name", "名称"), say("Value", "值")], rows)],
    );
}
