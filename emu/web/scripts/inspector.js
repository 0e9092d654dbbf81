// Why the selected instruction started when it did.
import { counted, fill, html, note, panel, say } from "./dom.js";
import { KIND, UNIT, convoys, events, isVector, labelOf, links, messages } from "./run_data.js";
import { pipelineName, placeOf, run, terms, waits } from "./run_data.js";
import { eventButton, follow, view } from "./view.js";

/** @import { Child } from "./dom.js" */
/** @import { Link, Message, RunEvent } from "./run_data.js" */

const MOST_READERS_LISTED = 6;
const COLON = say(": ", "：");
const FULL_STOP = say(".", "。");

/** @param {number} count */
const cycleCount = (count) => counted(count, "cycle", "拍");

/** @param {string} heading @param {Child[]} parts what there is to say under it */
const fact = (heading, ...parts) =>
    html("tr", {}, [html("th", {}, [heading]), html("td", {}, parts)]);

/** @param {RunEvent} event */
function culpritWords(event) {
    const culprit = events[event.cause];
    if (!culprit) return [];
    const { number, step } = culprit;
    if (!event.step || number !== event.number - 1 || step !== event.step - 1)
        return [say(", behind ", "，排在前面的是 "), eventButton(culprit)];
    const label = say(`step ${step}`, `第 ${step} 步之后`);
    return [say(", after its own ", "，排在自己的"), eventButton(culprit, label)];
}

/** @param {RunEvent} event */
function waitWords(event) {
    const { kind, slot, start } = event;
    const { key, phrase } = waits[event.wait];
    if (kind === KIND.free)
        return [say("It takes no time: Tloop stands for it.", "它不计时间，其开销由 Tloop 代表。")];
    if (kind === KIND.empty)
        return [say("With VL = 0 it only takes its turn to issue.", "VL = 0，它只占用一次发射。")];
    if (key === "issue")
        return [
            say(
                `None: it started when it issued, at cycle ${start}.`,
                `无：第 ${start} 拍发射后立即开始。`,
            ),
        ];
    const subject =
        run.registers[event.waitRegister] || (key === "unit" ? run.units[event.unit] : "");
    const span =
        cycleCount(start - slot) + say(`, from ${slot} to ${start}`, `，从 ${slot} 到 ${start}`);
    return [
        (start > slot ? span : say(`Until cycle ${start}`, `直到第 ${start} 拍`)) + COLON,
        html("b", {}, [phrase]),
        subject && ` (${subject})`,
        ...culpritWords(event),
        FULL_STOP,
    ];
}

/** @param {RunEvent} event */
function waitFact(event) {
    if (event.kind !== KIND.stop) return fact(say("Wait", "等待"), ...waitWords(event));
    const when = say(`At cycle ${event.start}: `, `第 ${event.start} 拍：`);
    return fact(say("Stopped", "停止"), when, html("b", { class: "bad" }, [`${run.stop?.cause}.`]));
}

/** @param {RunEvent} event */
function timeFact({ kind, unit, start, firstResult, lastResult, done }) {
    if (kind !== KIND.scalar && kind !== KIND.vector) return null;
    const busy = say(`busy until ${lastResult}`, `占用至 ${lastResult}`);
    const results = say(
        `first result ${firstResult}, last result ${lastResult}, `,
        `首个结果 ${firstResult}，末个结果 ${lastResult}，`,
    );
    const end = say(`done ${done}`, `完成 ${done}`);
    const rest = kind === KIND.scalar ? end : unit === UNIT.array ? busy : results + end;
    return fact(say("Cycles", "时刻"), say(`Start ${start}, ${rest}.`, `开始 ${start}，${rest}。`));
}

/** @param {string} heading @param {number} other @param {Link} link */
function linkFact(heading, other, link) {
    const verdict = link.chained ? "good" : link.needless ? "" : "bad";
    const via = run.registers[link.register] || say("memory", "存储器");
    return fact(
        heading,
        eventButton(events[other]),
        say(` via ${via}. Chained? `, `，经由 ${via}。能否链接？`),
        html("b", { class: verdict }, [`${link.text}${FULL_STOP}`]),
    );
}

/** @param {number} index */
function convoyFact(index) {
    const convoy = convoys.find(({ first, last }) => first <= index && index <= last);
    if (!convoy || !isVector(events[index])) return null;
    const [{ number }, { strip }] = [convoy, events[index]];
    const before = convoys[convoys.indexOf(convoy) - 1];
    const ended = convoy.first === index && before?.number === number - 1 && before.ended;
    return fact(
        say("Convoy", "编队"),
        say(`Number ${number}, in strip ${strip}.`, `第 ${number} 编队，位于第 ${strip} 段。`),
        ended &&
            say(` It could not join the one before: ${ended}.`, `不能并入前一编队：${ended}。`),
    );
}

/** @param {Message} message @param {boolean} sends */
function messageFact(message, sends) {
    const other = events[sends ? message.receive : message.send];
    const peer = sends
        ? say(`to node ${message.destination}`, `发往结点 ${message.destination}`)
        : say(`from node ${message.source}`, `来自结点 ${message.source}`);
    const journey = say(
        `left at cycle ${message.sent} and arrived at ${message.arrived}`,
        `第 ${message.sent} 拍发出，第 ${message.arrived} 拍到达`,
    );
    const role = sends ? say(", for ", "，接收者为 ") : say(", sent by ", "，发送者为 ");
    const handler = message.toHandler ? say(", for a handler", "，交给处理程序") : "";
    return fact(
        say("Message", "消息"),
        [counted(message.words, "word", "个字"), peer, journey + handler].join(say(" ", "，")),
        ...(other ? [role, eventButton(other)] : []),
        FULL_STOP,
    );
}

/** @param {number} index */
function pathFact(index) {
    const parts = terms
        .filter((term) => term.event === index)
        .map(({ cycles, kind }) => `${cycleCount(cycles)}${COLON}${run.path.kinds[kind]}`);
    return (
        parts.length > 0 &&
        fact(say("Critical", "关键路径"), parts.join(say("; ", "；")), FULL_STOP)
    );
}

/** @param {RunEvent} event */
function describe(event) {
    const index = events.indexOf(event);
    const readers = links.filter((link) => link.producer === index).slice(0, MOST_READERS_LISTED);
    const facts = [
        waitFact(event),
        ...links
            .filter((link) => link.consumer === index)
            .map((link) => linkFact(say("Fed by", "输入来自"), link.producer, link)),
        ...messages
            .filter(({ send, receive }) => send === index || receive === index)
            .map((message) => messageFact(message, message.send === index)),
        timeFact(event),
        convoyFact(index),
        pathFact(index),
        ...readers.map((link) => linkFact(say("Feeds", "结果送往"), link.consumer, link)),
    ];
    const unit = isVector(event)
        ? say(`, ${pipelineName(event)} unit`, `，${pipelineName(event)}部件`)
        : "";
    const length =
        isVector(event) && event.unit !== UNIT.array
            ? say(`, VL ${event.length}`, `，VL ${event.length}`)
            : "";
    return [
        html("p", {}, [
            html("code", { id: "chosen" }, [labelOf(event)]),
            html("span", { class: "note" }, [` ${placeOf(event)}${unit}${length}`]),
        ]),
        html("table", {}, facts),
    ];
}

export function inspectorPanel() {
    const body = html("div", { "aria-live": "polite" });
    const hint = note(
        say(
            "Click a line or a bar, or press ↓ in the timeline.",
            "点击一行或一个色块，或在时空图中按 ↓。",
        ),
    );
    follow(["selection"], () => fill(body, view.selected ? describe(view.selected) : [hint]));
    return panel("inspector", say("Selected instruction", "选中的指令"), [body]);
}
