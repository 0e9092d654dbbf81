// The legend of the timeline's colours and marks, as far as this run has them.
import { html, say } from "./dom.js";
import {
    KIND,
    events,
    grouped,
    hueOf,
    isBlocked,
    isVector,
    links,
    messages,
    run,
    showsStop,
} from "./run_data.js";

/** @import { RunEvent } from "./run_data.js" */

/** @param {string} kind */
export const sample = (kind) => html("span", { class: `sample ${kind}` });

/** @param {RunEvent} event */
const unitOf = (event) => (isVector(event) ? run.units[event.unit] : say("scalar", "标量"));

export function timelineKey() {
    const bars = events.filter((event) => event.kind < KIND.free);
    const colours = [...grouped(bars, hueOf)].map(([hue, own]) => [
        html("i", { style: `background: ${hue}` }),
        [...new Set(own.map(unitOf))].join(", "),
    ]);
    const waited = bars.filter(({ slot, start }) => slot < start);
    const isNeedless = links.some(({ needless, chained }) => needless && !chained);
    const marks = [
        waited.some((event) => !isBlocked(event)) && [sample("waiting"), say("waiting", "等待")],
        waited.some(isBlocked) && [sample("blocked"), say("blocked on the network", "因网络阻塞")],
        isNeedless && [sample("needless"), say("no chain needed", "无需链接")],
        messages.length > 0 && [
            sample("message"),
            say("message (in Units)", "消息（见“功能部件”）"),
        ],
        showsStop && [html("b", { class: "bad" }, ["✕ "]), say("the run stopped", "运行在此停止")],
    ];
    const entries = [...colours, ...marks].map((parts) => parts && html("span", {}, parts));
    return html("p", { class: "key" }, entries);
}
