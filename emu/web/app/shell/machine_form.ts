// The machine as a form: a preset, and a row for each setting that the engine describes.
import { button, fill, html } from "../ui/dom.ts";
import { copyable } from "../ui/export.ts";
import { type Choice, field, selectInput, textInput } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { isMachineFile } from "./files.ts";
import { choiceAnswers, presetTitles, settingGroups, settingQuestions } from "./machine_words.ts";
import {
    commandLine,
    completed,
    description,
    engine,
    listedMachine,
    programRequest,
    type Setting,
} from "./service.ts";
import { changeWork, followWork, work } from "./work.ts";

type Values = Record<string, unknown>;
type Answers = Record<string, string>;

/** The values of the preset, machine file or `.machine` line. */
let base: Values = {};
/** Each brings one part of the form up to date with the work. */
let updates: (() => void)[] = [];
/** A phone has no room for the form and the results at once. */
let isOpen = matchMedia("(min-width: 900px)").matches;

const update = () => updates.forEach((bringUp) => bringUp());

/** Redrawing on a blur would swallow the click that caused it, so the same text is left alone. */
function drawnWhenChanged(box: HTMLElement, draw: () => HTMLElement[]) {
    let drawn = "";
    updates.push(() => {
        const nodes = draw();
        const text = nodes.map((node) => node.textContent).join();
        if (text !== drawn) fill(box, nodes);
        drawn = text;
    });
    return box;
}

const baseOptions = () => listedMachine() ?? { machine: work.machine };

async function readBase() {
    const options = baseOptions();
    const preset = description.presets.find(({ name }) => name === options.machine);
    const isPlain = preset && !("set" in options);
    base = isPlain ? preset.settings : base;
    update();
    if (isPlain) return;
    const request = completed({ command: "machine", options, files: work.files });
    // If the file or line has errors, the view on show says so.
    const response = await engine.call<{ settings: Values }>(request).catch(() => null);
    const isCurrent = JSON.stringify(baseOptions()) === JSON.stringify(options);
    if (isCurrent) base = response?.result?.settings ?? {};
    update();
}

/** Its words, each with its label. Null for a setting that is typed. */
export function settingChoices({ key, kind, choices }: Setting, answers: Answers): Choice[] | null {
    const words = kind === "flag" ? ["false", "true"] : kind === "choice" ? choices : null;
    return words && words.map((word) => [word, answers[`${key}=${word}`] ?? answers[word] ?? word]);
}

/** An empty box, or the preset's own value, is no change. */
function changeSetting(key: string, typed: string) {
    const { [key]: _old, ...settings } = work.settings;
    const value = typed.trim();
    if (value && value !== String(base[key])) settings[key] = value;
    changeWork("program", { settings });
}

function settingRow(setting: Setting, question: string | undefined, answers: Answers) {
    const { key, kind, meaning, takes } = setting;
    const change = (value: string) => changeSetting(key, value);
    const choices = settingChoices(setting, answers);
    const control = choices
        ? selectInput(work.settings[key] ?? choices[0][0], choices, change, { name: key })
        : textInput("", change, { name: key, title: takes, class: kind });
    const label = html("span", { title: `${key}: ${meaning}` }, [question ?? key]);
    const row = html("label", { class: "setting" }, [label, control]);
    updates.push(() => {
        row.classList.toggle("changed", key in work.settings);
        control.setAttribute("placeholder", String(base[key] ?? ""));
        const isBeingTyped = control === document.activeElement && control.tagName === "INPUT";
        if (!isBeingTyped) control.value = work.settings[key] ?? String(base[key] ?? "");
    });
    control.addEventListener("blur", update);
    return row;
}

function groups() {
    const [all, questions, answers] = [settingGroups(), settingQuestions(), choiceAnswers()];
    const order = Object.keys(questions);
    return all.map((group) => {
        const own = description.settings.filter(
            ({ key }) => all.find(([, keys]) => keys.test(key)) === group,
        );
        if (!group[0]) own.sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key));
        const rows = own.map((setting) => settingRow(setting, questions[setting.key], answers));
        if (!group[0]) return html("div", {}, rows);
        return rows.length ? html("details", {}, [html("summary", {}, [group[0]]), ...rows]) : null;
    });
}

/** What differs from the preset. Each can be undone. */
function differences() {
    // A choice that this preset shares is still listed, since it would hold on the next one.
    const from = (key: string, value: string) =>
        String(base[key]) === value ? "" : `${base[key] ?? "?"} → `;
    const chip = ([key, value]: [string, string]) =>
        button(`${key}: ${from(key, value)}${value} ×`, () => changeSetting(key, ""), {
            title: t("Back to the preset's value", "恢复为预设值"),
        });
    const chips = () => Object.entries(work.settings).map(chip);
    return drawnWhenChanged(html("div", { id: "differences" }), chips);
}

function presetChooser() {
    const choose = (machine: string) => changeWork("program", { machine });
    const select = selectInput("", [], choose, { name: "machine" });
    const chosen = () =>
        listedMachine() ? t("The program's .machine line", "程序中的 .machine 行") : work.machine;
    drawnWhenChanged(select, () => {
        const titles = presetTitles();
        const presets = description.presets.map(({ name }) => name);
        const names = new Set([
            ...presets,
            ...Object.keys(work.files).filter(isMachineFile),
            chosen(),
        ]);
        return [...names].map((value) => html("option", { value }, [titles[value] ?? value]));
    });
    updates.push(() => Object.assign(select, { value: chosen(), disabled: !!listedMachine() }));
    return field(t("Machine", "机器"), select);
}

function workBox(name: "n" | "defines" | "counted", placeholder: string) {
    const change = (text: string) => changeWork("program", { [name]: text });
    const input = textInput(work[name], change, { name, placeholder });
    updates.push(() => input === document.activeElement || (input.value = work[name]));
    return input;
}

export function machineForm() {
    updates = [];
    const row = (label: string, control: HTMLElement) =>
        html("label", { class: "setting" }, [html("span", {}, [label]), control]);
    const command = () => [copyable(commandLine(programRequest("run")))];
    const body = html("div", { id: "settings" }, [
        ...groups(),
        row(t("Constants to define", "定义常量"), workBox("defines", "K=3 W=8")),
        row(t("Count only the function", "只统计此函数"), workBox("counted", t("all", "全部"))),
        drawnWhenChanged(html("div", { id: "command" }), command),
    ]);
    const toggle = button(t("Settings", "设置"), () => show(!isOpen), { id: "settings-toggle" });
    function show(isShown: boolean) {
        isOpen = isShown;
        body.hidden = !isOpen;
        toggle.ariaExpanded = `${isOpen}`;
    }
    const form = html("section", { id: "machine", "aria-label": t("Machine", "机器") }, [
        html("div", { class: "controls" }, [
            presetChooser(),
            field(t("Length n", "向量长度 n"), workBox("n", t("auto", "自动"))),
            toggle,
        ]),
        differences(),
        body,
    ]);
    show(isOpen);
    void readBase();
    return form;
}

followWork((change) => change === "program" && void readBase());
