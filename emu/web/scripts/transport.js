// The cycle slider, play, and the choice of node.
import { button, dropDown, html, say } from "./dom.js";
import { run } from "./run_data.js";
import { follow, goTo, showNode, view } from "./view.js";

const SPEEDS = [1, 3, 10, 30, 100, 1000];
const LONGEST_FRAME_MS = 100;

function speedChooser() {
    const speeds = SPEEDS.map((speed) => [`${speed}`, say(`${speed} cycles/s`, `${speed} 拍/秒`)]);
    const chooser = dropDown(speeds, { "aria-label": say("Speed", "速度") });
    chooser.value = "10";
    return chooser;
}

function nodeChooser() {
    const chooser = html("select", { "aria-label": say("Node", "结点") });
    for (let node = run.nodes.first; node <= run.nodes.last; node++)
        chooser.append(html("option", { value: node }, [say(`Node ${node}`, `结点 ${node}`)]));
    chooser.addEventListener("change", () => showNode(Number(chooser.value)));
    follow(["node"], () => (chooser.value = String(view.node)));
    return chooser;
}

/**
 * @param {string} type
 * @param {string} label
 * @param {string} trigger
 */
function cycleInput(type, label, trigger) {
    const { first, last } = run.cycles;
    const input = html("input", { type, min: first, max: last, "aria-label": label });
    const show = () => (input.value = String(view.cycle));
    input.addEventListener(trigger, () => {
        goTo(Math.floor(Number(input.value)));
        show();
    });
    follow(["cycle"], show);
    return input;
}

/** @param {() => number} speed in cycles a second */
function playButton(speed) {
    let request = 0;
    let previous = 0;

    /** @param {number} now */
    function advance(now) {
        goTo(view.time + (speed() * Math.min(now - (previous || now), LONGEST_FRAME_MS)) / 1000);
        previous = now;
        if (view.cycle < run.cycles.last) request = requestAnimationFrame(advance);
        else toggle();
    }

    function toggle() {
        const plays = !request;
        cancelAnimationFrame(request);
        goTo(plays && view.cycle === run.cycles.last ? run.cycles.first : view.cycle);
        previous = 0;
        request = plays ? requestAnimationFrame(advance) : 0;
        play.textContent = plays ? say("Pause", "暂停") : say("Play", "播放");
    }

    const play = button(say("Play", "播放"), toggle, { id: "play", title: say("Space", "空格") });
    return play;
}

/** @type {(step: number, sign: string, label: string, key: string) => HTMLElement} */
const stepButton = (step, sign, label, key) =>
    button(sign, () => goTo(view.cycle + step), { "aria-label": label, title: key });

const SPACE_TAKERS = "button, summary, select, [type=checkbox]";
const LIST_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];
// A control keeps the focus after a click, which says nothing about where Space should go.
let focusedByPointer = false;

/**
 * Whether the focused control has its own use for the key.
 * @param {KeyboardEvent} press
 */
export function isTaken(press) {
    if (press.ctrlKey || press.metaKey || press.altKey) return true;
    if (press.key === " " && focusedByPointer) return false;
    // A drop-down keeps the focus after a choice, and needs only the keys that move up and down.
    const others = LIST_KEYS.includes(press.key) ? "select, [type=number]" : "[type=number]";
    const takers = press.key === " " ? SPACE_TAKERS : others;
    return press.target instanceof Element && press.target.matches(takers);
}

export function transportBar() {
    const speed = speedChooser();
    const play = playButton(() => Number(speed.value));
    document.addEventListener("pointerdown", () => (focusedByPointer = true));
    document.addEventListener("keydown", (press) => {
        if (press.key === "Tab") focusedByPointer = false;
        if (isTaken(press)) return;
        const stride = press.shiftKey ? 10 : 1;
        if (press.key === " ") play.click();
        else if (press.key === "ArrowLeft") goTo(view.cycle - stride);
        else if (press.key === "ArrowRight") goTo(view.cycle + stride);
        else return;
        press.preventDefault();
    });
    // A button acts when Space is released.
    document.addEventListener("keyup", (release) => {
        if (release.key === " " && !isTaken(release)) release.preventDefault();
    });
    const number = cycleInput("number", say("Cycle", "当前拍"), "change");
    number.style.width = `${String(run.cycles.last).length + 6}ch`;
    return html("nav", { class: "tools", "aria-label": say("Time", "时间") }, [
        play,
        stepButton(-1, "−1", say("Previous cycle", "上一拍"), "←"),
        stepButton(1, "+1", say("Next cycle", "下一拍"), "→"),
        cycleInput("range", say("Cycle slider", "时间滑块"), "input"),
        html("label", {}, [say("Cycle ", "拍 "), number]),
        speed,
        run.nodes.whole > 1 ? nodeChooser() : null,
    ]);
}
