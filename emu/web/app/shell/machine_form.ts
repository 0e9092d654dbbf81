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

/** The values of the preset, machine file or `.machine` line. */
let base: Values = {};
/** Each brings one part of the form up to date with the work. */
let updates: (() => void)[] = [];
/** A phone has no room for the form and the results at once. */
let isOpen = matchMedia("(min-width: 900px)").matches;

const update = () => updates.forEach((bringUp) => bringUp());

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

/** An empty box, or the preset's own value, is no change. */
function changeSetting(key: string, typed: string) {
    const { [key]: _old, ...settings } = work.settings;
    const value = typed.trim();
    if (value && value !== String(base[key])) settings[key] = value;
    changeWork("program", { settings });
}

function settingControl({ key, kind, choices, takes }: Setting, answers: Record<string, string>) {
    const change = (value: string) => changeSetting(key, value);
    const words = kind === "flag" ? ["false", "true"] : kind === "choice" ? choices : null;
    if (!words) return textInput("", change, { name: key, title: takes, class: kind });
    const labelled = words.map((word): Choice => [
        word,
        answers[`${key}=${word}`] ?? answers[word] ?? word,
    ]);
    return selectInput(work.settings[key] ?? words[0], labelled, change, { name: key });
}

function settingRow(
    setting: Setting,
    question: string | undefined,
    answers: Record<string, string>,
) {
    const { key, meaning } = setting;
    const control = settingControl(setting, answers);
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
    const list = html("div", { id: "differences" });
    // A choice that this preset shares is still listed, since it would hold on the next one.
    const from = (key: string, value: string) =>
        String(base[key]) === value ? "" : `${base[key] ?? "?"} → `;
    const chip = ([key, value]: [string, string]) =>
        button(`${key}: ${from(key, value)}${value} ×`, () => changeSetting(key, ""), {
            title: t("Back to the preset's value", "恢复为预设值"),
        });
    let drawn = "";
    updates.push(() => {
        // Redrawing on a blur would swallow the click that caused it.
        const chips = Object.entries(work.settings).map(chip);
        const text = chips.map((node) => node.textContent).join();
        if (text !== drawn) fill(list, chips);
        drawn = text;
    });
    return list;
}

function presetChooser() {
    const select = selectInput("", [], (machine) => changeWork("program", { machine }), {
        name: "machine",
    });
    let drawn = "";
    updates.push(() => {
        const listed = listedMachine() && t("The program's .machine line", "程序中的 .machine 行");
        const titles = presetTitles();
        const names = new Set([
            ...description.presets.map(({ name }) => name),
            ...Object.keys(work.files).filter(isMachineFile),
            listed ?? work.machine,
        ]);
        const options = [...names].map((value) =>
            html("option", { value }, [titles[value] ?? value]),
        );
        if ([...names].join() !== drawn) fill(select, options);
        drawn = [...names].join();
        select.value = listed ?? work.machine;
        select.disabled = listed !== null;
    });
    return field(t("Machine", "机器"), select);
}

function workBox(name: "n" | "defines" | "counted", placeholder: string) {
    const change = (text: string) => changeWork("program", { [name]: text });
    const input = textInput(work[name], change, { name, placeholder });
    updates.push(() => input === document.activeElement || (input.value = work[name]));
    return input;
}

function commandBox() {
    const box = html("div", { id: "command" });
    let drawn = "";
    updates.push(() => {
        const line = commandLine(programRequest("run"));
        if (line !== drawn) fill(box, [copyable(line)]);
        drawn = line;
    });
    return box;
}

export function machineForm() {
    updates = [];
    const defines = html("label", { class: "setting" }, [
        html("span", {}, [t("Constants to define", "定义常量")]),
        workBox("defines", "K=3 W=8"),
    ]);
    const counted = html("label", { class: "setting" }, [
        html("span", {}, [t("Count only the function", "只统计此函数")]),
        workBox("counted", t("all", "全部")),
    ]);
    const body = html("div", { id: "settings" }, [...groups(), defines, counted, commandBox()]);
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
