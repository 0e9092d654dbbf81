// What run_page.c and its neighbours wrote, as objects.
import { pageData, say } from "./dom.js";

/**
 * @typedef {{first: number, last: number, whole: number}} Extent
 * @typedef {{file: number, number: number, text: string}} Line
 * @typedef {{index: number, row: number, text: string}} Instruction
 *
 * @typedef {object} RunEvent One executed instruction, or one message of a network instruction.
 * @property {number} node
 * @property {number} number its place in the node's program order
 * @property {number} instruction
 * @property {number} kind
 * @property {number} unit
 * @property {number} pipeline
 * @property {number} length
 * @property {number} slot
 * @property {number} start
 * @property {number} lastIssue
 * @property {number} firstResult
 * @property {number} lastResult
 * @property {number} done
 * @property {number} wait
 * @property {number} waitRegister
 * @property {number} strip
 * @property {number} cause the place in `events` of the one that it waited for, or -1
 * @property {number} [step] from 1, where a network instruction has several
 *
 * A GroupRun of emu/timing/groups.h, in whose event an element has `fields` items:
 * @typedef {"item" | "count" | "width" | "issue" | "result" | "pace" | "rounds" | "span" | "period"} RunKey
 * @typedef {Record<RunKey | "event" | "fields", number>} Groups
 *
 * @typedef {object} Link Here and below, an event is a place in `events`, or -1 outside the window.
 * @property {number} producer
 * @property {number} consumer
 * @property {number} register
 * @property {number} chained
 * @property {number} needless
 * @property {string} text
 *
 * @typedef {object} Convoy
 * @property {number} number
 * @property {number} first
 * @property {number} last
 * @property {number} start
 * @property {number} firstResult
 * @property {number} lastResult
 * @property {string} ended
 *
 * @typedef {object} Message
 * @property {number} source
 * @property {number} destination
 * @property {number} words
 * @property {number} send
 * @property {number} receive
 * @property {number} sent
 * @property {number} arrived
 * @property {number} toHandler
 *
 * @typedef {object} Passage
 * @property {number} source
 * @property {number} destination
 * @property {number} packet
 * @property {number} link
 * @property {number} header
 * @property {number} tail
 * @property {number} sent when its message was
 *
 * @typedef {object} Write
 * @property {number} node
 * @property {number} event the writer's number
 * @property {number} register
 * @property {number} writer the event whose groups bring its elements, or -1
 * @property {number} item the writer's that is its element 0
 * @property {number} last when it has all arrived
 * @property {number} packed
 * @property {string} values separated by blanks; "~" marks one that was not written
 *
 * @typedef {object} Film
 * @property {number} node
 * @property {number} start
 * @property {number} cycles
 * @property {number} lead cycles before the first beat
 * @property {number} cells
 * @property {number[]} frames from the first beat in the window
 * @property {string} [layer]
 * @property {boolean} [isCorner]
 * @property {boolean} [isWhole] the array stopped before the film did
 *
 * @typedef {{node: number, count: number, label: string, type: string, values: string}} Dump
 * @typedef {[what: string, cycles: number, share: number]} Share
 * @typedef {{event: number, start: number, cycles: number, kind: number}} Term
 * @typedef {Omit<Term, "start"> & {times: number, node: number, line: string, text: string}} Step
 * @typedef {[string, ...string[][]]} Rows
 *
 * @typedef {object} Result The keys of --json.
 * @property {string} status
 * @property {number} cycles
 * @property {number} instructions
 * @property {number} flops
 * @property {number} mflops
 * @property {number} bank_slip
 * @property {Record<string, {busy_cycles: number, utilization: number | null}>} units
 * @property {Record<string, string>} assumed
 * @property {{layers: number, macs: number}} [coprocessor]
 * @property {{messages: number, stuck: string | null}} [network]
 *
 * @typedef {object} RunFacts
 * @property {string} title
 * @property {string} facts
 * @property {Result} result
 * @property {string} status in the page's language
 * @property {Share[]} shares
 * @property {Share[]} arrayShares
 * @property {string} output
 * @property {string} diagnostics
 * @property {number} length
 * @property {number} lanes
 * @property {Extent} cycles
 * @property {Extent} nodes
 * @property {Extent} elements
 * @property {{node: number, instruction: number, cycle: number, cause: string}} [stop]
 * @property {string[]} units
 * @property {string[]} unitKeys as --json names them
 * @property {string[]} registers
 * @property {string[]} files
 * @property {string[]} frames
 * @property {number[][]} [wires]
 * @property {{name: string, summary: string, films: Film[]}} line
 * @property {{name: string, layout: string, movement: string, shades: Rows, films: Film[]}} array
 * @property {PathFacts & Record<"terms" | "working", Rows>} path
 *
 * @typedef {{cycles: number, unlisted: number, followed: number, sum: string, kinds: string[]}} PathFacts
 * @typedef {"waits" | "lines" | "instructions" | "events" | "laterSteps" | "groups" | "links" | "convoys"} ProgramTable
 * @typedef {Record<ProgramTable | "messages" | "passages" | "writes" | "dumps", Rows>} RunTables
 */

/**
 * @template T
 * @param {Rows} rows
 * @returns {T[]}
 */
export function records([heading, ...rows]) {
    const columns = heading.split(" ");
    return rows.map(([numbers, ...texts]) => {
        const row = [...numbers.split(" ").slice(0, -1).map(Number), ...texts];
        const record = Object.fromEntries(columns.map((name, i) => [name, row[i]]));
        return /** @type {T} */ (record);
    });
}

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
export function grouped(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key).push(item);
    }
    return groups;
}

export const run = /** @type {RunFacts & RunTables} */ (pageData());
/** @type {RunEvent[]} */
export const events = records(run.events);
/** @type {Line[]} */
export const lines = records(run.lines);
/** @type {Groups[]} */
export const groups = records(run.groups);
const groupsByEvent = grouped(groups, ({ event }) => events[event]);
/** @type {Link[]} */
export const links = records(run.links);
/** @type {Convoy[]} */
export const convoys = records(run.convoys);
/** @type {Message[]} */
export const messages = records(run.messages);
/** @type {Term[]} */
export const terms = records(run.path.terms);
/** @type {{key: string, phrase: string}[]} */
export const waits = records(run.waits);
/** @type {Instruction[]} */
const instructionList = records(run.instructions);
const instructions = new Map(
    instructionList.map((instruction) => [instruction.index, instruction]),
);

// ScheduleKind with one more for `stopEvent`, and the units and registers that need a treatment of their own.
export const KIND = { vector: 0, empty: 1, scalar: 2, free: 3, stop: 4 };
export const UNIT = { net: 11, line: 12, array: 13 };
export const REGISTER = { v0: 64, mask: 96 };

/** @type {{event: number, step: number}[]} */
const laterSteps = records(run.laterSteps);
for (const { event, step } of laterSteps) {
    events[event].step = step;
    const before = events[event - 1];
    if (before?.node === events[event].node && before.number === events[event].number - 1)
        before.step = step - 1;
}

/** @param {Extent} extent @param {number} value */
export const holds = ({ first, last }, value) => first <= value && value <= last;

/** The last of `count` steps that `distance` reaches. @type {(distance: number, step: number, count: number) => number} */
export const stepAt = (distance, step, count) =>
    Math.max(0, Math.min(count - 1, Math.floor(distance / step)));

/** @returns {RunEvent | null} */
function makeStopEvent() {
    if (!run.stop) return null;
    const { node, instruction, cycle } = run.stop;
    const times = {
        slot: cycle,
        start: cycle,
        lastIssue: cycle,
        firstResult: cycle,
        lastResult: cycle,
        done: cycle,
    };
    const unused = { unit: 0, pipeline: 0, length: 0, wait: 0, waitRegister: 0, strip: 0 };
    return { node, number: Infinity, instruction, kind: KIND.stop, cause: -1, ...times, ...unused };
}

/** Stands for the instruction at which the run stopped early. It may lie outside the window. */
export const stopEvent = makeStopEvent();
export const showsStop =
    !!stopEvent && holds(run.nodes, stopEvent.node) && holds(run.cycles, stopEvent.start);
if (stopEvent && showsStop) events.push(stopEvent);
const eventsByNode = grouped(events, (event) => event.node);

const UNIT_HUES = [
    "#56b4e9",
    "#8fcdf0",
    "#3dbf9b",
    "#f0b23c",
    "#d896ba",
    "#d896ba",
    "#b3a7e3",
    "#b3a7e3",
    "#d9cf4a",
    "#56b4e9",
    "#3dbf9b",
    "#d896ba",
    "#b3a7e3",
    "#b3a7e3",
];

/** @param {RunEvent} event */
export const isVector = (event) => event.kind === KIND.vector;
/** @param {RunEvent} event */
export const hueOf = (event) => (isVector(event) ? UNIT_HUES[event.unit] : "#8792a0");
/** @param {RunEvent} event */
export const groupsOf = (event) => groupsByEvent.get(event) ?? [];
/** @param {number} node */
export const eventsOn = (node) => eventsByNode.get(node) ?? [];
/** @param {RunEvent} event */
export const instructionOf = (event) =>
    /** @type {Instruction} */ (instructions.get(event.instruction));
/** @param {RunEvent} event */
export const labelOf = (event) =>
    instructionOf(event).text +
    (event.step ? say(` (step ${event.step})`, `（第 ${event.step} 步）`) : "");
/** @param {RunEvent} event */
export const startOf = (event) => Math.max(event.slot, event.start);

/**
 * The cycle after its last.
 * @param {RunEvent} event
 */
export function endOf(event) {
    const busyUntil = Math.max(event.done, isVector(event) ? event.lastResult + 1 : 0);
    return event.kind === KIND.free ? startOf(event) : Math.max(startOf(event) + 1, busyUntil);
}

/**
 * @param {RunEvent} event
 * @param {number} cycle
 */
export const isRunning = (event, cycle) => startOf(event) <= cycle && cycle < endOf(event);

/**
 * Whether its turn has come, but it cannot start.
 * @param {RunEvent} event
 * @param {number} cycle
 */
export const isWaiting = (event, cycle) =>
    event.kind < KIND.free && event.slot <= cycle && cycle < event.start;

/**
 * Whether it waited for other nodes.
 * @param {RunEvent} event
 */
export const isBlocked = (event) => ["network", "handlers"].includes(waits[event.wait].key);

/**
 * The pipeline that runs it, as a number that sorts and as a name.
 * @param {RunEvent} event
 */
const pipelineKey = (event) => (isVector(event) ? event.unit * 100 + event.pipeline : 9999);
/** @param {RunEvent} event */
export function pipelineName(event) {
    if (!isVector(event)) return say("scalar", "标量");
    return run.units[event.unit] + (event.pipeline ? ` ${event.pipeline + 1}` : "");
}

/**
 * A node's events, pipeline by pipeline.
 * @param {number} node
 */
export function pipelinesOf(node) {
    const timed = eventsOn(node).filter((event) => event.kind < KIND.free);
    return [...grouped(timed, pipelineKey)].sort((a, b) => a[0] - b[0]).map(([, own]) => own);
}

/** @param {RunEvent} event */
export function placeOf(event) {
    const { file, number } = lines[instructionOf(event).row];
    if (!number) return say("generated", "自动生成");
    return file ? `${run.files[file]}:${number}` : say(`line ${number}`, `第 ${number} 行`);
}
