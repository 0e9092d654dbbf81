// The registers at the current cycle. A vector changes element by element, as its results arrive.
import { html, note, panel, say } from "./dom.js";
import { REGISTER, events, grouped, groupsOf, records, run, stepAt } from "./run_data.js";
import { forEachNode, view } from "./view.js";

/** @import { Write } from "./run_data.js" */
/** @typedef {{value: string, state: "old" | "arrived" | "fresh"}} Held */

const VALUES_IN_SUMMARY = 8;
const REGISTERS_IN_FILE = 32;

/** @type {Write[]} */
const allWrites = records(run.writes);
const writesByNode = grouped(
    allWrites.sort((a, b) => b.event - a.event),
    (write) => write.node,
);

/** @param {Write} write @param {number} element */
function arrivalOf(write, element) {
    const runs = groupsOf(events[write.writer]);
    if (!runs.length) return write.last;
    const wanted = write.item + element * runs[0].fields;
    let after = 0;
    while (after < runs.length && runs[after].item <= wanted) after++;
    const own = runs[Math.max(0, after - 1)];
    const round = stepAt(wanted - own.item, own.span, own.rounds);
    const group = stepAt(wanted - own.item - round * own.span, own.width, own.count);
    return own.result + round * own.period + group * own.pace;
}

/**
 * Null if an earlier write decides. Packed elements all take the latest writer's width.
 * @param {Write} write
 * @param {string | undefined} value
 * @param {number} element
 * @returns {Held | null}
 */
function heldAfter(write, value, element) {
    if (value === undefined || value[0] === "~")
        return write.packed ? { value: value?.slice(1) ?? "", state: "old" } : null;
    const arrival = arrivalOf(write, element);
    if (arrival > view.cycle) return null;
    if (arrival === view.cycle) return { value, state: "fresh" };
    return { value, state: view.cycle <= write.last ? "arrived" : "old" };
}

/**
 * @param {Write[]} writes to one register, the latest in the program first
 * @param {number} count
 * @returns {Held[]}
 */
function contentsOf(writes, count) {
    /** @type {Held[]} */
    const held = new Array(count);
    let missing = count;
    for (const write of writes) {
        if (!missing) break;
        if (arrivalOf(write, 0) > view.cycle) continue;
        const values = write.values ? write.values.split(" ") : [];
        for (let i = 0; i < count; i++) {
            if (held[i]) continue;
            const now = heldAfter(write, values[i], run.elements.first + i);
            if (!now) continue;
            held[i] = now;
            missing--;
        }
    }
    return held;
}

/** @param {number} id @param {Write[]} writes */
function scalarRegister(id, writes) {
    const value = html("code");
    const node = html("span", { "data-register": run.registers[id] }, [
        html("b", {}, [run.registers[id]]),
        value,
    ]);
    function update() {
        const [held] = contentsOf(writes, 1);
        value.textContent = held.value;
        node.className = held.state;
    }
    return { node, update };
}

/** @param {Write[]} writes */
function longestValue(writes) {
    let longest = 1;
    for (const { values } of writes)
        for (const value of values.split(" ")) longest = Math.max(longest, value.length);
    return longest;
}

/** @param {number} id @param {Write[]} writes */
function vectorRegister(id, writes) {
    const { first, last } = run.elements;
    const counts = writes.map((write) => write.values.split(" ").length);
    const most = counts.reduce((a, b) => Math.max(a, b));
    const cells = Array.from({ length: Math.min(most, last - first + 1) }, () => html("span"));
    const values = cells.map((_, i) => html("code", { "data-element": first + i }));
    const latest = html("code");
    const name = html("b", {}, [run.registers[id]]);
    const node = html("details", { "data-register": run.registers[id] }, [
        html("summary", {}, [name, html("span", { class: "elements" }, cells), latest]),
        html("div", { class: "values", style: `--digits: ${longestValue(writes)}` }, values),
    ]);
    function update() {
        const held = contentsOf(writes, cells.length);
        held.forEach(({ value, state }, i) => {
            cells[i].className = `${state}${value === "0" ? " zero" : ""}`;
            values[i].className = state;
            values[i].textContent = value;
        });
        const fresh = held.findIndex(({ state }) => state === "fresh");
        const opening = held.slice(0, VALUES_IN_SUMMARY).map(({ value }) => value);
        latest.textContent =
            fresh < 0 ? opening.join(" ") : `[${first + fresh}] ← ${held[fresh].value}`;
        latest.className = fresh < 0 ? "" : "fresh";
    }
    return { node, update };
}

/**
 * File by file, and then by name, since ids follow neither SR0 nor a fragment's Rx.
 * @param {number} a
 * @param {number} b
 */
function byName(a, b) {
    const files = Math.floor(a / REGISTERS_IN_FILE) - Math.floor(b / REGISTERS_IN_FILE);
    return files || run.registers[a].localeCompare(run.registers[b], "en", { numeric: true });
}

/** @param {boolean} withElements */
function registersOfNode(withElements) {
    return [...grouped(writesByNode.get(view.node) ?? [], (write) => write.register)]
        .filter(([id]) => (id >= REGISTER.v0 && id <= REGISTER.mask) === withElements)
        .sort(([a], [b]) => byName(a, b))
        .map(([id, writes]) => (withElements ? vectorRegister : scalarRegister)(id, writes));
}

export function registersPanel() {
    return panel("registers", say("Registers", "寄存器"), [
        forEachNode({}, () => registersOfNode(true)),
        forEachNode({ class: "scalars" }, () => registersOfNode(false)),
        note(
            say(
                "Yellow arrives in this cycle, and blue earlier in the same write. A vector opens to show its values.",
                "黄色是本拍写入的，蓝色是同一次写入中先到的。展开向量可查看各元素的值。",
            ),
        ),
    ]);
}
