// The source beside the space-time diagram: zooming, scrolling and selecting.
import { followTheme } from "./theme.js";
import { button, dropDown, fill, html, say } from "./dom.js";
import {
    endOf,
    eventsOn,
    instructionOf,
    isBlocked,
    isRunning,
    isWaiting,
    run,
    startOf,
} from "./run_data.js";
import { sample, timelineKey } from "./timeline_key.js";
import { canvas, paintTimeline, pen, scene, xOf } from "./timeline_paint.js";
import { ROW_LAYOUTS, longestStatement, rowBlocks } from "./timeline_rows.js";
import { isTaken } from "./transport.js";
import { follow, goTo, select, view } from "./view.js";

/** @import { RunEvent } from "./run_data.js" */
/** @import { Row } from "./timeline_rows.js" */

const NARROWEST_SPAN = 8;
const EVENTS_AT_FIRST = 60;
const WHOLE_SPAN = Math.max(NARROWEST_SPAN, run.cycles.last + 1 - run.cycles.first);
// Of the span, so that marks at either end are not cut.
const SIDE_MARGIN = 0.012;

const cursor = html("div", { id: "cursor" });
const plot = html("div", { id: "plot" }, [canvas, cursor]);
const scroller = html("div", { id: "rows", tabindex: -1 });
const chartHead = html("div", { id: "head" }, [
    html("span", {}, [say("cycle", "拍")]),
    html("span", {}, [say("convoy", "编队")]),
]);
const chartLabel = say(
    "Timeline. The up and down arrows select an instruction.",
    "时空图。用上下方向键选择指令。",
);
const chart = html(
    "div",
    { id: "chart", tabindex: 0, role: "application", "aria-label": chartLabel },
    [chartHead, scroller, plot],
);

function placeCursor() {
    cursor.style.left = `${xOf(view.time)}px`;
    cursor.style.width = `${scene.width / scene.span}px`;
}

function repaint() {
    scene.scroll = scroller.scrollTop;
    paintTimeline();
    placeCursor();
    chart.dataset.cycles = `${Math.ceil(scene.from)}..${Math.floor(scene.from + scene.span)}`;
}

function measureChart() {
    scene.rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const roomy = Math.min(2.8 * scene.rem, (0.36 * innerHeight) / scene.rows.length);
    // With no room beside the diagram, each line is written above its bars.
    scene.labelHeight = plot.offsetLeft ? 0 : 1.2 * scene.rem;
    scene.rowHeight = Math.round(Math.max(1.5 * scene.rem + scene.labelHeight, roomy));
    chart.style.setProperty("--row", `${scene.rowHeight}px`);
    scene.head = chartHead.offsetHeight;
    scene.width = Math.max(1, scroller.clientWidth - plot.offsetLeft);
    scene.height = chart.clientHeight;
    plot.style.width = `${scene.width}px`;
    canvas.width = scene.width * devicePixelRatio;
    canvas.height = scene.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    repaint();
}

/** @param {number} from @param {number} span */
function frame(from, span) {
    scene.span = Math.max(NARROWEST_SPAN, Math.min(WHOLE_SPAN * (1 + 2.1 * SIDE_MARGIN), span));
    const margin = SIDE_MARGIN * scene.span;
    const latest = run.cycles.first + WHOLE_SPAN + margin - scene.span;
    scene.from = Math.max(run.cycles.first - margin, Math.min(latest, from));
    repaint();
}

/** @param {number} factor @param {number} anchor the cycle that stays in place */
function zoom(factor, anchor = view.time) {
    const span = Math.max(NARROWEST_SPAN, scene.span / factor);
    const share = Math.max(0, Math.min(1, (anchor - scene.from) / scene.span));
    frame(anchor - share * span, span);
}

function followTime() {
    if (view.time < scene.from || view.time + 1 > scene.from + scene.span)
        frame(view.time - scene.span * (view.time < scene.from ? 0.8 : 0.2), scene.span);
    placeCursor();
}

/**
 * Scrolls to the first of these rows, unless one of them is in view.
 * @param {number[]} indices
 */
function reveal(indices) {
    const { scrollTop, clientHeight } = scroller;
    const tops = indices.map((index) => index * scene.rowHeight - scrollTop);
    if (tops.length && !tops.some((top) => top >= 0 && top + scene.rowHeight <= clientHeight))
        scroller.scrollTop += tops[0] - clientHeight / 2;
}

/** @type {Row | undefined} */
let markedRow;

function revealMarked() {
    const row = markedRow ?? scene.rows.find(({ label }) => label.classList.contains("stopped"));
    reveal(row ? [scene.rows.indexOf(row)] : []);
}

function fitToSize() {
    measureChart();
    revealMarked();
}

function markSelection() {
    markedRow?.label.classList.remove("selected");
    const index = view.selected ? (scene.rowOf.get(view.selected) ?? -1) : -1;
    markedRow = scene.rows[index];
    markedRow?.label.classList.add("selected");
    revealMarked();
    repaint();
}

/** @returns {number[]} the rows that are running */
function markRunning() {
    /** @type {number[]} */
    const running = [];
    scene.rows.forEach(({ label, events }, index) => {
        const runs = events.some((event) => isRunning(event, view.cycle));
        label.classList.toggle(
            "blocked",
            events.some((event) => isWaiting(event, view.cycle) && isBlocked(event)),
        );
        if (label.classList.toggle("running", runs)) running.push(index);
    });
    return running;
}

/** @param {string} layout */
function layOut(layout) {
    scene.rows = ROW_LAYOUTS[layout].rows(view.node);
    chart.style.setProperty("--statement", String(longestStatement(scene.rows)));
    scene.rowOf = new Map(scene.rows.flatMap((row, i) => row.events.map((event) => [event, i])));
    chart.classList.toggle("narrow", layout === "units");
    fill(scroller, rowBlocks(scene.rows));
    measureChart();
    scroller.scrollTop = scene.rows.findIndex((row) => row.events.length) * scene.rowHeight;
    markRunning();
    markSelection();
}

/** @param {RunEvent[]} candidates @param {number} cycle */
function nearest(candidates, cycle) {
    /** @param {RunEvent} event */
    const distance = (event) => Math.max(0, startOf(event) - cycle, cycle - endOf(event));
    return candidates.reduce(
        (best, next) => (distance(next) <= distance(best) ? next : best),
        candidates[0],
    );
}

/** @param {MouseEvent} mouse */
function cycleAt(mouse) {
    return (
        scene.from +
        ((mouse.clientX - plot.getBoundingClientRect().left) * scene.span) / scene.width
    );
}

/**
 * A click on a line selects its nearest execution, and each further click the next.
 * @param {MouseEvent} mouse
 */
function pick(mouse) {
    const y = mouse.clientY - scroller.getBoundingClientRect().top + scroller.scrollTop;
    const candidates = scene.rows[Math.floor(y / scene.rowHeight)]?.events ?? [];
    const cycle = cycleAt(mouse);
    const current = view.selected ? candidates.indexOf(view.selected) : -1;
    if (cycle >= scene.from) {
        goTo(Math.floor(cycle));
        select(nearest(candidates, cycle), view.cycle);
    } else {
        const next = candidates[(current + 1) % candidates.length];
        select(current < 0 ? nearest(candidates, view.cycle) : next);
    }
}

// Dragging the ruler moves the cycle, and dragging the diagram moves the view.
function listenToPointer() {
    /** @type {{x: number, from: number, scrubs: boolean, moved: boolean} | null} */
    let drag = null;
    chart.addEventListener("pointerdown", (press) => {
        if (press.button || press.clientX > plot.getBoundingClientRect().right) return;
        const scrubs = press.clientY < scroller.getBoundingClientRect().top;
        if (scrubs && cycleAt(press) < scene.from) return;
        drag = { x: press.clientX, from: scene.from, scrubs, moved: false };
        if (scrubs) goTo(Math.floor(cycleAt(press)));
    });
    addEventListener("pointermove", (move) => {
        if (!drag || !(drag.moved ||= Math.abs(move.clientX - drag.x) > 4)) return;
        if (drag.scrubs) goTo(Math.floor(cycleAt(move)));
        else frame(drag.from - ((move.clientX - drag.x) * scene.span) / scene.width, scene.span);
    });
    addEventListener("pointerup", (release) => {
        if (drag && !drag.moved && !drag.scrubs) pick(release);
        drag = null;
    });
    addEventListener("pointercancel", () => (drag = null));
    chart.addEventListener("wheel", turnWheel, { passive: false });
}

/** @param {WheelEvent} wheel */
function turnWheel(wheel) {
    if (wheel.ctrlKey || wheel.metaKey) zoom(Math.exp(-wheel.deltaY / 300), cycleAt(wheel));
    else if (Math.abs(wheel.deltaX) <= Math.abs(wheel.deltaY)) return;
    else frame(scene.from + (wheel.deltaX * scene.span) / scene.width, scene.span);
    wheel.preventDefault();
}

/** @param {number} step @param {boolean} sameLine */
function selectNeighbour(step, sameLine) {
    const { selected } = view;
    const order = eventsOn(view.node).filter(
        (event) => scene.rowOf.has(event) || event === selected,
    );
    if (!selected) return select(nearest(order, view.cycle));
    const { row } = instructionOf(selected);
    const candidates = sameLine ? order.filter((event) => instructionOf(event).row === row) : order;
    select(candidates[candidates.indexOf(selected) + step]);
}

/** @type {Record<string, () => void>} */
const ZOOM_KEYS = {
    "+": () => zoom(2),
    "=": () => zoom(2),
    "-": () => zoom(0.5),
    0: () => frame(0, Infinity),
};

/** @type {Record<string, () => void>} */
const CHART_KEYS = {
    ArrowDown: () => selectNeighbour(1, false),
    ArrowUp: () => selectNeighbour(-1, false),
    PageDown: () => selectNeighbour(1, true),
    PageUp: () => selectNeighbour(-1, true),
    Home: () => goTo(run.cycles.first),
    End: () => goTo(run.cycles.last),
};

/** @param {GlobalEventHandlers} target @param {Record<string, () => void>} actions */
function listenToKeys(target, actions) {
    target.addEventListener("keydown", (press) => {
        if (isTaken(press) || !(press.key in actions)) return;
        press.preventDefault();
        actions[press.key]();
    });
}

/** @param {keyof typeof scene.layers} layer @param {import("./dom.js").Child[]} legend */
function layerSwitch(layer, legend) {
    const box = html("input", { type: "checkbox", checked: "" });
    box.addEventListener("change", () => {
        scene.layers[layer] = box.checked;
        repaint();
    });
    return html("label", {}, [box, ...legend]);
}

// A long run opens on its first few instructions, where bars can be told apart.
function frameBeginning() {
    const own = eventsOn(view.node);
    const shown = own.length > 2 * EVENTS_AT_FIRST ? own.slice(0, EVENTS_AT_FIRST) : [];
    frame(0, shown.length ? Math.max(...shown.map(endOf)) - run.cycles.first : Infinity);
}

/** @param {HTMLElement} parent which must be in the document, so that it can be measured */
export function addTimeline(parent) {
    scene.span = WHOLE_SPAN;
    const layouts = Object.entries(ROW_LAYOUTS).map(([key, { name }]) => [key, name]);
    const layout = dropDown(layouts, { "aria-label": say("Rows", "行的排列") });
    layout.addEventListener("change", () => layOut(layout.value));
    const tools = html("div", { class: "tools" }, [
        html("h2", {}, [say("Timeline", "时空图")]),
        layout,
        button("+", ZOOM_KEYS["+"], { "aria-label": say("Zoom in", "放大") }),
        button("−", ZOOM_KEYS["-"], { "aria-label": say("Zoom out", "缩小") }),
        button(say("Fit", "全部"), ZOOM_KEYS[0], { title: "0" }),
        html("span", { class: "gap" }),
        layerSwitch("chains", [
            sample("chained"),
            say("chained", "链接"),
            sample("unchained"),
            say("not chained", "未链接"),
        ]),
        layerSwitch("path", [sample("path"), say("critical path", "关键路径")]),
        layerSwitch("convoys", [say(" convoys", " 编队")]),
    ]);
    const named = { id: "timeline", "aria-label": say("Timeline", "时空图") };
    parent.prepend(html("section", named, [tools, chart, timelineKey()]));
    follow(["node"], () => (layout.value === "units" ? repaint() : layOut(layout.value)));
    frameBeginning();
    follow(["time"], followTime);
    follow(["cycle"], () => reveal(markRunning()));
    follow(["selection"], markSelection);
    new ResizeObserver(() => requestAnimationFrame(fitToSize)).observe(chart);
    scroller.addEventListener("scroll", repaint);
    followTheme(repaint);
    listenToPointer();
    listenToKeys(document, ZOOM_KEYS);
    listenToKeys(chart, CHART_KEYS);
}
