// Which element is in each stage of each pipeline, at the current cycle.
import { html, note, panel, say } from "./dom.js";
import {
    UNIT,
    events,
    groups,
    groupsOf,
    hueOf,
    isRunning,
    isVector,
    isWaiting,
    labelOf,
    pipelineName,
    pipelinesOf,
    run,
    stepAt,
    waits,
} from "./run_data.js";
import { forEachNode, view } from "./view.js";

/** @import { RunEvent } from "./run_data.js" */

const MOST_STAGES_DRAWN = 16;

/** @param {RunEvent} event */
const latencyOf = (event) => event.firstResult - event.start;
/** @param {RunEvent} event */
const hasStages = (event) => isVector(event) && event.unit < UNIT.net;

/**
 * The first element of the group that is now in a stage, or leaving if the stage is null. Else -1.
 * @param {RunEvent} event
 * @param {number | null} stage
 */
function elementIn(event, stage) {
    for (const own of groupsOf(event)) {
        if (stage !== null && own.issue + stage >= own.result) continue;
        const since = view.cycle - (stage === null ? own.result : own.issue + stage);
        const round = stepAt(since, own.period, own.rounds);
        const group = stepAt(since - round * own.period, own.pace, own.count);
        if (since === round * own.period + group * own.pace)
            return Math.floor((own.item + round * own.span + group * own.width) / own.fields);
    }
    return -1;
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
            const stage = i === drawn ? null : Math.floor((i * depth) / drawn);
            const holder = running.find((event) => elementIn(event, stage) >= 0);
            cell.textContent = holder ? stageLabel(elementIn(holder, stage), i === drawn) : "";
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
    const content = groups.some(({ width }) => width !== run.lanes)
        ? say("the first element of a group", "一组元素中的第一个")
        : run.lanes > 1
          ? say(`the first of ${run.lanes} elements`, `一组 ${run.lanes} 个元素中的第一个`)
          : say("an element", "一个元素");
    const undrawn =
        events.some((event) => hasStages(event) && !groupsOf(event).length) &&
        say(
            " Reductions and very long uneven vectors are not drawn.",
            "归约和很长的不均匀向量未画出。",
        );
    const key = say(
        `Each number is ${content}; the round cell is the result leaving.`,
        `每个数字代表${content}；圆格是正在流出的结果。`,
    );
    return panel("pipelines", say("Pipelines", "流水线"), [
        body,
        events.some(hasStages) && note(key, undrawn),
    ]);
}
