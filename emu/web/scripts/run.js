// The page of `chime run`.
import { adoptTheme } from "./theme.js";
import { fill, html, masthead, note, panel, rounded, say } from "./dom.js";
import { inspectorPanel } from "./inspector.js";
import { networkPanel } from "./network.js";
import { pipelinesPanel } from "./pipelines.js";
import { registersPanel } from "./registers.js";
import {
    events,
    eventsOn,
    grouped,
    holds,
    isVector,
    links,
    run,
    showsStop,
    stopEvent,
    terms,
} from "./run_data.js";
import {
    assumedPanel,
    convoysPanel,
    dumpsPanel,
    layersPanel,
    outputPanel,
    pathPanel,
    sharesPanel,
} from "./run_summary.js";
import { arrayPanel, linePanel } from "./systolic.js";
import { addTimeline } from "./timeline.js";
import { transportBar } from "./transport.js";
import { goTo, view } from "./view.js";

const HELP = say(
    "Elements enter a pipeline along a bar's top edge, and results leave along its bottom edge. " +
        "Dots are waiting, and a diamond takes no time. Keys: Space plays, ← → step (by 10 with Shift), " +
        "+ − 0 zoom. In the timeline, ↑ ↓ select an instruction, Page Up and Page Down go to the same " +
        "line's other executions, dragging pans, and Ctrl with the wheel zooms.",
    "元素沿色块的上沿进入流水线，结果沿下沿流出。虚点表示等待，菱形不占时间。" +
        "按键：空格播放，← → 单步（按住 Shift 每次 10 拍），+ − 0 缩放。" +
        "在时空图中，↑ ↓ 选择指令，Page Up 和 Page Down 转到同一行的其他各次执行，拖动可平移，Ctrl 加滚轮可缩放。",
);
const EXTENT_NAMES = new Map([
    ["cycles", "拍"],
    ["nodes", "个结点"],
    ["elements", "个元素"],
]);

const CYCLES_BEFORE_STOP = 500;

function runMasthead() {
    const { result } = run;
    /** @type {[string, string][]} */
    const figures = [
        [say("Cycles", "拍数"), `${result.cycles}`],
        [say("Instructions", "指令数"), `${result.instructions}`],
    ];
    if (result.flops)
        figures.push(
            [say("FLOPs", "浮点运算数"), `${result.flops}`],
            ["MFLOPS", rounded(result.mflops)],
        );
    if (result.network) figures.push([say("Messages", "消息数"), `${result.network.messages}`]);
    if (result.status !== "halted") figures.unshift([say("Status", "状态"), run.status]);
    return masthead(run.title, run.length ? `${run.facts}, n = ${run.length}` : run.facts, figures);
}

// Says what the page leaves out, and the flag that would show it.
function windowNotice() {
    const { cycles, nodes, elements } = run;
    const parts = [];
    if (cycles.first > 0 || cycles.last < cycles.whole)
        parts.push({
            name: "cycles",
            ...cycles,
            flag: `${cycles.last < cycles.whole ? cycles.last + 1 : 0}`,
        });
    for (const [name, extent] of Object.entries({ nodes, elements }))
        if (extent.last - extent.first + 1 < extent.whole)
            parts.push({ name, ...extent, flag: `${name}=${(extent.last + 1) % extent.whole}` });
    if (!parts.length) return null;
    const shown = parts.map(({ name, first, last, whole }) =>
        say(
            `${name} ${first} to ${last} of ${whole}`,
            `${whole} ${EXTENT_NAMES.get(name)}中的 ${first} 至 ${last}`,
        ),
    );
    return html("p", { id: "window" }, [
        say(
            `This page shows ${shown.join(", and ")}. The figures are the whole run's. For another part, use `,
            `本页显示 ${shown.join("，")}。各项数字针对整个运行。要看其他部分，请用 `,
        ),
        html("code", {}, [parts.map(({ flag }) => `--window ${flag}`).join(" ")]),
    ]);
}

// The likeliest question is why something did not chain.
function firstOfInterest() {
    const own = links.filter((link) => events[link.consumer].node === view.node && !link.needless);
    const link = own.slice(0, 8).find(({ chained }) => !chained) ?? own[0];
    const candidates = eventsOn(view.node);
    return link ? events[link.consumer] : (candidates.find(isVector) ?? candidates[0] ?? null);
}

// The node that holds most of the critical path.
function nodeOfInterest() {
    const shares = [...grouped(terms, (term) => events[term.event].node)].map(([node, own]) => ({
        node,
        cycles: own.reduce((sum, term) => sum + term.cycles, 0),
    }));
    return shares.sort((a, b) => b.cycles - a.cycles || a.node - b.node)[0]?.node ?? view.node;
}

// A stop outside the window has its line marked, and nothing else may look like the culprit.
function chooseOpening() {
    const stop = showsStop ? stopEvent : null;
    view.node = stop?.node ?? nodeOfInterest();
    view.selected = stopEvent ? stop : firstOfInterest();
    if (stop) goTo(stop.start);
}

function stopAdvice() {
    if (!stopEvent || showsStop) return null;
    const { node, start } = stopEvent;
    const flags = [
        holds(run.cycles, start) ? "" : `--window ${Math.max(0, start - CYCLES_BEFORE_STOP)}`,
        holds(run.nodes, node) ? "" : `--window nodes=${node}`,
    ];
    return note(
        say("That is outside this page. To see it, use ", "该处不在本页范围内。要查看，请用 "),
        html("code", {}, [flags.join(" ").trim()]),
    );
}

function showRun() {
    adoptTheme();
    const main = html("main");
    document.body.append(runMasthead(), main);
    const stopped = run.result.status !== "halted";
    const heading = stopped ? say("Why it stopped", "停止原因") : say("Warnings", "警告");
    const messages = html("pre", {}, [run.diagnostics]);
    const diagnostics =
        run.diagnostics !== "" && panel("diagnostics", heading, [messages, stopAdvice()]);
    if (run.cycles.first > run.cycles.last) {
        const why = say(
            `The run ends before cycle ${run.cycles.first}, where --window begins.`,
            `--window 从第 ${run.cycles.first} 拍开始，而运行在此之前已结束。`,
        );
        return main.append(html("p", { id: "window" }, [why]));
    }
    chooseOpening();
    const stage = html("div", { id: "stage" }, [networkPanel(), arrayPanel()]);
    const now = [inspectorPanel(), pipelinesPanel(), registersPanel()];
    const overall = [
        dumpsPanel(),
        layersPanel(),
        pathPanel(),
        convoysPanel(),
        sharesPanel(),
        outputPanel(),
        assumedPanel(),
    ];
    fill(main, [
        windowNotice(),
        stopped ? diagnostics : null,
        transportBar(),
        stage,
        linePanel(),
        html("div", { class: "panels now" }, now),
        note(HELP),
        html("div", { class: "panels wide" }, [...overall, stopped ? null : diagnostics]),
    ]);
    addTimeline(stage);
}

showRun();
