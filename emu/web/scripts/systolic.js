// The cells of the two systolic arrays, at the current cycle.
import { fill, html, note, panel, say } from "./dom.js";
import { records, run } from "./run_data.js";
import { enlarger, follow, view } from "./view.js";

/** @import { Film } from "./run_data.js" */

/** @type {{colour: string, label: string}[]} */
const shades = records(run.array.shades);
// From wavefront.h. Later items take turns at two shades, which share a label.
const SHADE = { laterItem: 2, firstItem: 9, oddItem: 10 };
const FIRST_SHADE = "a".charCodeAt(0);

/**
 * What the array is doing now, with the frame that shows it if there is one.
 * @param {Film[]} films
 * @param {string} leading what it does before its first beat
 */
function momentOf(films, leading) {
    const own = films.filter(({ node }) => node === view.node);
    const film = own.find(
        ({ start, cycles }) => start <= view.cycle && view.cycle < start + cycles,
    );
    if (!film) {
        const next = own.find(({ start }) => start > view.cycle);
        const until = say(`Idle until cycle ${next?.start}.`, `空闲，直到第 ${next?.start} 拍。`);
        return { film: next ?? own.at(-1), status: next ? until : say("Idle.", "空闲。") };
    }
    const firstBeat = film.start + film.lead;
    const until = say(`, until cycle ${firstBeat}.`, `，直到第 ${firstBeat} 拍。`);
    if (view.cycle < firstBeat) return { film, status: leading + until };
    const frame = run.frames[film.frames[view.cycle - Math.max(firstBeat, run.cycles.first)]];
    const [now, beats] = [view.cycle - firstBeat + 1, film.cycles - film.lead];
    const beat = say(`Beat ${now} of ${beats}.`, `第 ${now} 节拍，共 ${beats} 节拍。`);
    if (frame) return { film, frame, status: beat };
    // A design may finish a beat or two before its last result may leave.
    const advice =
        view.cycle > run.cycles.first
            ? say(
                  `This page has no room for it: try --window ${view.cycle}.`,
                  `本页容纳不下这一拍，可试试 --window ${view.cycle}。`,
              )
            : say(
                  "It would take too long to run every cell up to here.",
                  "逐个单元模拟到这里耗时太长。",
              );
    const leaving = say("The last results are leaving.", "最后的结果正在流出。");
    return { film, status: `${beat} ${film.isWhole ? leaving : advice}` };
}

/** @param {string} letter @param {string} held "subscript:value", or "" */
function lineRegister(letter, held) {
    const [index, value] = held.split(":");
    const parts = held ? [letter, html("sub", {}, [index]), `=${value}`] : [];
    return html("code", { class: letter }, parts);
}

/** @param {string} cell */
function lineCell(cell) {
    const [x, w, y, multiplied] = cell.split(",");
    const registers = [lineRegister("x", x), lineRegister("w", w), lineRegister("y", y)];
    return html("div", { class: multiplied ? "cell busy" : "cell" }, registers);
}

/**
 * Cells are as wide as this throughout, so that they stay in place.
 * @param {Film[]} films
 */
function longestDatum(films) {
    let longest = 0;
    for (const frame of new Set(films.flatMap(({ frames }) => frames)))
        for (const datum of run.frames[frame].split(/[ ,]/))
            longest = Math.max(longest, datum.length);
    return longest;
}

export function linePanel() {
    const { name, films } = run.line;
    if (!films.length) return null;
    const cells = html("div", { class: "cells", style: `--digits: ${longestDatum(films)}` });
    const line = html("p", { class: "status" });
    follow(["node", "cycle"], () => {
        const { film, frame, status } = momentOf(films, say("Loading the weights", "正在装入权值"));
        const drawn = (frame ?? run.frames[film?.frames[0] ?? -1] ?? "").split(" ").filter(Boolean);
        fill(
            cells,
            drawn.map((cell) => lineCell(frame ? cell : ",,,")),
        );
        const cut = say(
            ` These are the first ${drawn.length} of ${film?.cells} cells.`,
            `这是 ${film?.cells} 个单元中的前 ${drawn.length} 个。`,
        );
        fill(line, [status, film && drawn.length > 0 && film.cells > drawn.length && cut]);
    });
    const heading = say(`1-D systolic array, design ${name}: `, `一维脉动阵列，方案 ${name}：`);
    const key = say(
        "A yellow cell multiplies in this beat. Subscripts count from 1.",
        "黄色单元在本节拍做乘法。下标从 1 开始。",
    );
    return panel("line", heading + run.line.summary, [cells, line, note(key)]);
}

/** @param {HTMLCanvasElement} canvas @param {string[]} rows of letters */
function paintCells(canvas, rows) {
    const side = Math.ceil(640 / Math.max(rows.length, rows[0].length));
    canvas.width = side * rows[0].length;
    canvas.height = side * rows.length;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    rows.forEach((row, y) =>
        [...row].forEach((letter, x) => {
            const shade = letter.charCodeAt(0) - FIRST_SHADE;
            pen.fillStyle = shade ? shades[shade].colour : "#8792a022";
            pen.fillRect((x + 0.05) * side, (y + 0.05) * side, 0.9 * side, 0.9 * side);
        }),
    );
}

function shadeKey() {
    const { laterItem, firstItem, oddItem } = SHADE;
    /** @param {number} shade */
    const swatch = (shade) => html("i", { style: `background: ${shades[shade].colour}` });
    return [...new Set([firstItem, laterItem, ...shades.keys()])]
        .filter((shade) => shades[shade].label)
        .map((shade) =>
            html("span", {}, [
                shade === laterItem ? swatch(oddItem) : null,
                swatch(shade),
                shades[shade].label,
            ]),
        );
}

export function arrayPanel() {
    const { films, name, layout, movement } = run.array;
    if (!films.length) return null;
    const canvas = html("canvas", {
        role: "img",
        "aria-label": `${layout} ${movement}`,
        title: movement,
    });
    const line = html("p", { class: "status" });
    const facts = note();
    const filmed = films.find(({ frames }) => frames.length);
    const idle = filmed ? run.frames[filmed.frames[0]].replace(/\S/g, "a") : "a";
    canvas.hidden = !filmed;
    follow(["node", "cycle"], () => {
        const { film, frame, status } = momentOf(films, say("Waiting for memory", "等待存储器"));
        paintCells(canvas, (frame ?? idle).split(" "));
        line.textContent = status;
        const corner = film?.isCorner
            ? say(" Only the north-west corner is shown.", "只显示左上角。")
            : "";
        facts.textContent = `${layout} ${film ? film.layer + say(".", "。") : ""}${corner}`;
    });
    const heading = name[0].toUpperCase() + name.slice(1);
    const key = html("p", { class: "key" }, shadeKey());
    return panel("array", heading, [enlarger(), canvas, line, key, facts]);
}
