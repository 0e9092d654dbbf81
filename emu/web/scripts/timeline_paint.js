// Draws the space-time diagram. An instruction is a parallelogram: its elements enter the pipeline
// along the top edge, and their results leave along the bottom.
import { themeColour } from "./theme.js";
import { html } from "./dom.js";
import {
    KIND,
    UNIT,
    convoys,
    endOf,
    events,
    hueOf,
    isBlocked,
    isVector,
    links,
    messages,
} from "./run_data.js";
import { run, startOf, terms } from "./run_data.js";
import { view } from "./view.js";

/** @import { RunEvent } from "./run_data.js" */
/** @import { Row } from "./timeline_rows.js" */
/** @typedef {[number, number]} Point */

export const canvas = html("canvas");
export const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** What is in view, which timeline.js decides. Lengths are CSS pixels. */
export const scene = {
    rows: /** @type {Row[]} */ ([]),
    rowOf: /** @type {Map<RunEvent, number>} */ (new Map()),
    from: run.cycles.first, // the cycle at the left edge
    span: 1, // the cycles across
    width: 1,
    height: 1,
    rem: 16,
    head: 0, // the height of the ruler and the convoys' band
    rowHeight: 24,
    labelHeight: 0, // the part of a row that is above its bars
    scroll: 0,
    layers: { chains: true, convoys: true, path: true },
};

const PAINT_NAMES = ["ink", "grey", "rule", "good", "alarm", "message", "blue", "band", "held"];
/** @type {Record<string, string>} The theme's colours, read afresh for each painting. */
const paints = {};
// With more in view, arrows and outlines would hide the bars.
const MOST_DETAILED = 600;
const MOST_WITH_LOUD_ARROWS = 120;
// The kinds of term that cross a pipeline: start-up, and a scalar's latency.
const CROSSING_TERMS = [0, 4];

/** @param {number} cycle */
export const xOf = (cycle) => ((cycle - scene.from) * scene.width) / scene.span;

/**
 * The top and bottom of an event's bar.
 * @param {RunEvent} event
 */
function edgesOf(event) {
    const top = scene.head - scene.scroll + (scene.rowOf.get(event) ?? NaN) * scene.rowHeight;
    return [0.17, 0.83].map(
        (share) => top + scene.labelHeight + share * (scene.rowHeight - scene.labelHeight),
    );
}

/**
 * The cycles of its top edge, and of its bottom edge.
 * @param {RunEvent} event
 */
function cornersOf(event) {
    const [start, end] = [startOf(event), endOf(event)];
    if (!isVector(event) || event.unit === UNIT.array) return [start, end, start, end];
    const lastIn = event.unit === UNIT.line ? event.lastResult : event.lastIssue;
    return [start, lastIn + 1, event.firstResult, event.lastResult + 1];
}

/**
 * @param {Point[]} points
 * @param {string} colour
 * @param {number} width
 * @param {number[]} dashes
 */
function stroke(points, colour, width, dashes = []) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
    pen.stroke();
}

/** @type {(from: Point, to: Point, colour: string, width: number, dashes?: number[]) => void} */
const strokeLine = (from, to, ...look) => stroke([from, to], ...look);

/** @param {Point[]} points @param {string} colour */
function shade(points, colour) {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.fillStyle = colour;
    pen.fill();
}

/** @param {RunEvent} event @returns {Point[]} */
function outlineOf(event) {
    const [top, bottom] = edgesOf(event);
    const [a, b, c, d] = cornersOf(event).map(xOf);
    if (event.kind !== KIND.free)
        return [
            [a, top],
            [Math.max(b, a + 2), top],
            [Math.max(d, c + 2), bottom],
            [c, bottom],
            [a, top],
        ];
    const [y, size] = [(top + bottom) / 2, 0.3 * scene.rem];
    return [
        [a - size, y],
        [a, y - size],
        [a + size, y],
        [a, y + size],
        [a - size, y],
    ];
}

/** @param {RunEvent} event */
function paintWait(event) {
    if (event.kind === KIND.free || event.slot >= event.start) return;
    const [top, bottom] = edgesOf(event);
    // Clipped, since the dots of a very long line are slow to draw.
    const [left, right] = [event.slot, event.start].map((cycle) =>
        Math.max(-5, Math.min(scene.width + 5, xOf(cycle))),
    );
    if (isBlocked(event)) {
        const middle = (top + bottom) / 2;
        return strokeLine([left, middle], [right, middle], paints.held, (bottom - top) / 2, [2, 3]);
    }
    strokeLine([left, top + 1], [right, top + 1], paints.grey, 1.5, [1.5, 3]);
}

/** @param {RunEvent} event */
function paintStop(event) {
    const [top, bottom] = edgesOf(event);
    const [x, y, arm] = [xOf(event.start), (top + bottom) / 2, 0.45 * scene.rem];
    for (const rise of [arm, -arm])
        strokeLine([x - arm, y - rise], [x + arm, y + rise], paints.alarm, 4);
}

/** @param {RunEvent} event @param {boolean} detailed */
function paintBar(event, detailed) {
    if (event.kind === KIND.stop) return paintStop(event);
    const outline = outlineOf(event);
    shade(outline, hueOf(event));
    if (detailed && isVector(event)) stroke(outline, "#00000040", 1);
}

/**
 * From the row of one event to that of another.
 * @param {[RunEvent, number]} tail the event, and the cycle at which the arrow leaves it
 * @param {RunEvent} target
 * @param {string} colour
 * @param {{dashed?: boolean, loud?: boolean}} style a loud one runs over both bars, to be seen from afar
 */
function paintArrow([origin, cycle], target, colour, { dashed, loud }) {
    if (target.start < scene.from || cycle > scene.from + scene.span) return;
    const [above, below] = [edgesOf(origin), edgesOf(target)];
    if (Number.isNaN(above[0] + below[0])) return;
    const falls = above[0] < below[0];
    const [x0, y0] = [xOf(cycle), loud && falls ? above[0] : above[1]];
    const near = falls ? below[0] : below[1];
    const [x1, y1] = [xOf(target.start), loud ? (below[0] + below[1]) / 2 : near];
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const bold = target === view.selected || origin === view.selected;
    const size = scene.rem * (loud ? 1 : bold ? 0.7 : 0.55);
    /** @type {(turn: number) => Point} */
    const barb = (turn) => [x1 - size * Math.cos(angle + turn), y1 - size * Math.sin(angle + turn)];
    const isShort = Math.abs(x1 - x0) < 4 * scene.width;
    const width = loud ? 0.22 * scene.rem : bold ? 2.5 : 1.4;
    stroke([[x0, y0], barb(0)], colour, width, dashed && isShort ? [6, 2] : []);
    shade([[x1, y1], barb(0.5), barb(-0.5)], colour);
}

/** @param {number} bars how many are in view */
function paintLinks(bars) {
    for (const link of links) {
        const [producer, consumer] = [events[link.producer], events[link.consumer]];
        const chosen = producer === view.selected || consumer === view.selected;
        if (!chosen && (link.needless || bars > MOST_DETAILED)) continue;
        const hue = link.chained ? paints.good : link.needless ? paints.grey : paints.alarm;
        const leaves = link.chained ? producer.firstResult : producer.lastResult + 1;
        const loud = hue === paints.alarm && (chosen || bars <= MOST_WITH_LOUD_ARROWS);
        paintArrow([producer, leaves], consumer, hue, { dashed: !link.chained, loud });
    }
}

/** @param {boolean} detailed */
function paintMessages(detailed) {
    for (const { send, receive, sent } of messages) {
        const [sender, receiver] = [events[send], events[receive]];
        const isChosen = sender === view.selected || receiver === view.selected;
        if (sender && receiver && (detailed || isChosen))
            paintArrow([sender, sent], receiver, paints.message, {});
    }
}

function paintCriticalPath() {
    let crossed = -1;
    for (const { event, start, cycles, kind } of terms) {
        const [top, bottom] = edgesOf(events[event]);
        const before = crossed === event ? bottom : top;
        if (CROSSING_TERMS.includes(kind)) crossed = event;
        const [x0, x1] = [xOf(start), xOf(start + cycles)];
        if (Math.max(x0, x1) < 0 || Math.min(x0, x1) > scene.width || Number.isNaN(top)) continue;
        strokeLine([x0, before], [x1, crossed === event ? bottom : top], paints.ink, 2.5);
    }
}

function paintRuler() {
    const { rem, from, span } = scene;
    const least = Math.max(
        1,
        (span * rem * (3 + String(run.cycles.last).length / 2)) / scene.width,
    );
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let cycle = Math.ceil(from / step) * step; cycle < from + span; cycle += step) {
        const x = Math.round(xOf(Math.abs(cycle))) + 0.5;
        strokeLine([x, 0.2 * rem], [x, scene.height], paints.rule, 1);
        pen.fillStyle = paints.grey;
        if (cycle >= 0 && x + pen.measureText(`${cycle}`).width + 4 < scene.width)
            pen.fillText(String(Math.abs(cycle)), x + 4, 0.75 * rem);
    }
}

/**
 * Each convoy's band runs to the next one's start, since convoys may overlap, and even start out of order.
 */
function paintConvoys() {
    const { rem, head } = scene;
    const own = convoys
        .filter((convoy) => events[convoy.first].node === view.node)
        .sort((a, b) => a.start - b.start);
    own.forEach((convoy, i) => {
        const end = Math.min(convoy.lastResult + 1, own[i + 1]?.start ?? Infinity);
        const left = Math.max(0, xOf(convoy.start));
        const width = Math.min(scene.width, xOf(end)) - left;
        if (width <= 0) return;
        pen.fillStyle = i % 2 ? paints.rule : paints.band;
        pen.fillRect(left, head / 2 + 1, width, head / 2 - 3);
        pen.fillStyle = "#0072b20d";
        if (i % 2 === 0 && width > 3) pen.fillRect(left, head, width, scene.height);
        pen.fillStyle = paints.ink;
        const label = String(convoy.number);
        const room = width - pen.measureText(label).width;
        if (room > 4) pen.fillText(label, left + room / 2, 0.75 * head + 0.02 * rem);
    });
}

export function paintTimeline() {
    const { rowHeight, layers } = scene;
    for (const name of PAINT_NAMES) paints[name] = themeColour(name);
    pen.clearRect(0, 0, scene.width, scene.height);
    pen.font = `${0.85 * scene.rem}px ${getComputedStyle(document.body).fontFamily}`;
    Object.assign(pen, { textBaseline: "middle", lineJoin: "round" });
    paintRuler();
    if (layers.convoys) paintConvoys();

    const first = Math.floor(scene.scroll / rowHeight);
    const visible = scene.rows
        .slice(first, first + 2 + scene.height / rowHeight)
        .flatMap((row) => row.events)
        .filter((event) => event.slot <= scene.from + scene.span && endOf(event) >= scene.from);
    const detailed = visible.length <= MOST_DETAILED;
    pen.save();
    pen.beginPath();
    pen.rect(0, scene.head, scene.width, scene.height);
    pen.clip();
    if (detailed) for (const event of visible) paintWait(event);
    for (const event of visible) paintBar(event, detailed);
    if (view.selected && view.selected.kind !== KIND.stop && scene.rowOf.has(view.selected))
        stroke(outlineOf(view.selected), paints.blue, 2);
    if (layers.path && detailed) paintCriticalPath();
    if (layers.chains) paintLinks(visible.length);
    paintMessages(detailed);
    pen.restore();
}
