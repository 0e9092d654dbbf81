// What the reader is looking at. Panels follow it, and never each other.
import { button, fill, html, say } from "./dom.js";
import { instructionOf, labelOf, lines, run, startOf } from "./run_data.js";

/** @import { RunEvent } from "./run_data.js" */
/** @typedef {"time" | "cycle" | "node" | "selection"} Change */

export const view = {
    /** It has a fraction during play, for smooth movement. */
    time: run.cycles.first,
    cycle: run.cycles.first,
    node: run.nodes.first,
    /** @type {RunEvent | null} */
    selected: null,
};

/** @type {[Change[], () => void][]} */
const followers = [];

/**
 * Calls `update` now, and after each of those changes.
 * @param {Change[]} changes
 * @param {() => void} update
 */
export function follow(changes, update) {
    followers.push([changes, update]);
    update();
}

/**
 * A box of parts that are made for the node on show, and updated in every cycle.
 * @param {import("./dom.js").Attributes} attributes
 * @param {() => {node: HTMLElement, update: () => void}[]} makeParts
 */
export function forEachNode(attributes, makeParts) {
    const box = html("div", attributes);
    /** @type {ReturnType<typeof makeParts>} */
    let parts = [];
    follow(["node"], () => {
        parts = makeParts();
        fill(
            box,
            parts.map(({ node }) => node),
        );
    });
    follow(["node", "cycle"], () => parts.forEach(({ update }) => update()));
    return box;
}

/** @param {Change} change */
function announce(change) {
    for (const [changes, update] of followers) if (changes.includes(change)) update();
}

/** @param {number} time */
export function goTo(time) {
    const before = view.cycle;
    view.time = Math.max(run.cycles.first, Math.min(run.cycles.last, time));
    view.cycle = Math.floor(view.time);
    announce("time");
    if (view.cycle !== before) announce("cycle");
}

/** @param {number} node */
export function showNode(node) {
    if (node === view.node) return;
    view.node = node;
    view.selected = null;
    announce("node");
    announce("selection");
}

/**
 * @param {RunEvent | undefined} event
 * @param {number} [cycle] by default its start
 */
export function select(event, cycle) {
    if (!event) return;
    showNode(event.node);
    view.selected = event;
    goTo(cycle ?? startOf(event));
    announce("selection");
    // For an editor around the page, which has only the main file.
    const { file, number } = lines[instructionOf(event).row];
    if (number && !file) dispatchEvent(new CustomEvent("chime-line", { detail: { line: number } }));
}

/**
 * An instruction's text, which selects it.
 * @param {RunEvent} event
 * @param {string} label
 */
export function eventButton(event, label = labelOf(event)) {
    const action = () => {
        select(event);
        // The button is about to be replaced, and the keys go on from the timeline.
        document.getElementById("chart")?.focus();
    };
    return button(label, action, { class: "link code" });
}

/** A button that gives its panel more of the screen. */
export function enlarger() {
    const toggle = () => (node.ariaPressed = String(node.ariaPressed !== "true"));
    const node = button(say("Enlarge", "放大"), toggle, {
        class: "enlarger",
        "aria-pressed": "false",
    });
    return node;
}
