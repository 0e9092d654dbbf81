// Which element is in each stage of each pipeline, at the current cycle.
import { html, note, panel, say } from "./dom.js";
import {
    UNIT,
    events,
    hueOf,
    isRunning,
    isVector,
    isWaiting,
    labelOf,
    pipelineName,
    pipelinesOf,
    run,
    waits,
} from "./run_data.js";
import { forEachNode, view } from "./view.js";

/** @import { RunEvent } from "./run_data.js" */

const MOST_STAGES_DRAWN = 16;

/** @param {RunEvent} event */
const latencyOf = (event) => event.firstResult - event.start;
/** The elements in a group. @param {RunEvent} event */
const widthOf = (event) => (run.lanes * 64) / (event.bits || 64);
/** @param {RunEvent} event */
const hasStages = (event) => isVector(event) && event.unit < UNIT.net;

/**
 * The first element of the group that entered at `cycle`, or -1. Events give only the first and
 * last group's cycles, so those that busy banks held up are spaced evenly.
 * @param {RunEvent} event
 * @param {number} cycle
 */
function elementEntering(event, cycle) {
    if (cycle < event.start || cycle > event.lastIssue) return -1;
    const width = widthOf(event);
    const pace = (event.lastIssue - event.start) / (Math.ceil(event.length / width) - 1) || 1;
    const group = Math.round((cycle - event.start) / pace);
    return event.start + Math.round(group * pace) === cycle ? Math.floor(group * width) : -1;
}

/** @param {number} element @param {boolean} isResult only that cell has room for many digits */
function stageLabel(element, isResult) {
    return element < 1000 || isResult ? `${element}` : `’${`${element}`.slice(-2)}`;
}

/** @param {RunEvent[]} own a pipeline's events */
function pipelineRow(own) {
    const depth = own.reduce((most, event) => Math.max(most, latencyOf(event)), 0);
    const drawn = Math.min(depth, MOST_STAGES_DRAWN);
    const cells = Array.from({ length: hasStages(own[0]) ? drawn + 1 : 0 }, () => html("span"));
    const busy = html("code");
    const name = html("b", {}, [pipelineName(own[0])]);
    const sampled = drawn < depth ? say(`${drawn} of its `, `，画出 ${drawn} 级`) : "";
    const size = html("span", { class: "note" }, [
        hasStages(own[0]) ? say(`${sampled}${depth} stages`, `${depth} 级${sampled}`) : "",
    ]);

    function update() {
        const running = own.filter((event) => isRunning(event, view.cycle));
        const waiting = own.find((event) => isWaiting(event, view.cycle));
        const why = waiting
            ? `${labelOf(waiting)}: ${waits[waiting.wait].phrase}`
            : say("idle", "空闲");
        busy.textContent = running.map(labelOf).join(" · ") || why;
        busy.className = running.length ? "" : waiting ? "held" : "note";
        cells.forEach((cell, i) => {
            /** @param {RunEvent} event */
            const elementOf = (event) => {
                const stage = i === drawn ? latencyOf(event) : Math.floor((i * depth) / drawn);
                return i === drawn || stage < latencyOf(event)
                    ? elementEntering(event, view.cycle - stage)
                    : -1;
            };
            const holder = running.find((event) => elementOf(event) >= 0);
            cell.textContent = holder ? stageLabel(elementOf(holder), i === drawn) : "";
            cell.style.background = holder ? hueOf(holder) : "";
        });
    }

    const node = html("div", { class: "pipeline" }, [
        html("p", {}, [name, busy, size]),
        html("div", { class: "stages" }, cells),
    ]);
    return { node, update };
}

export function pipelinesPanel() {
    const body = forEachNode({}, () => pipelinesOf(view.node).map(pipelineRow));
    const content = events.some((event) => widthOf(event) !== run.lanes)
        ? say("the first element of a group", "一组元素中的第一个")
        : run.lanes > 1
          ? say(`the first of ${run.lanes} elements`, `一组 ${run.lanes} 个元素中的第一个`)
          : say("an element", "一个元素");
    const banks = run.result.bank_slip
        ? say(
              " Gaps left by busy banks are drawn evenly spaced.",
              "存储体冲突造成的空隙按均匀间隔画出。",
          )
        : "";
    const key = say(
        `Each number is ${content}; the round cell is the result leaving.`,
        `每个数字代表${content}；圆格是正在流出的结果。`,
    );
    return panel("pipelines", say("Pipelines", "流水线"), [
        body,
        events.some(hasStages) && note(key, banks),
    ]);
}
