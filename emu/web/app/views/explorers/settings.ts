// Controls for the settings and options that the engine describes. A view keeps those that were
// changed in one key of its state, with a NAME=VALUE on each line.
import { settingChoices } from "../../shell/machine_form.ts";
import { choiceAnswers, settingQuestions } from "../../shell/machine_words.ts";
import { description, type Setting } from "../../shell/service.ts";
import type { Child } from "../../ui/dom.ts";
import { checkbox, drawer, field, selectInput, textInput } from "../../ui/form.ts";
import { t } from "../../ui/preferences.ts";
import type { Context, State } from "../view.ts";

/** The machine of a command that names none. */
const PRESET = "pipeline";

export const linesOf = (text: string) => text.split("\n").filter(Boolean);

function changesIn(text: string): Record<string, string> {
    return Object.fromEntries(linesOf(text).map((line) => line.split(/=(.*)/, 2)));
}

export function withChange(text: string, name: string, value: string) {
    const others = linesOf(text).filter((line) => !line.startsWith(`${name}=`));
    return [...others, ...(value ? [`${name}=${value}`] : [])].join("\n");
}

// prettier-ignore
const choiceWords = (): Record<string, string> => ({
    ...choiceAnswers(),
    dimension: t("Dimension order", "维序（X-Y、E-cube）"), adaptive: t("Adaptive", "自适应"),
    "double-y": t("Double Y", "双 Y 通道"), unrestricted: t("Any shortest path", "任意最短路径"),
    block: t("Block", "阻塞"), buffer: t("Buffer", "缓冲"), drop: t("Drop and resend", "丢弃重发"),
    detour: t("Detour", "绕道"),
    unit: t("Each switch", "单元控制"), stage: t("Each stage", "级控制"), partial: t("Partial stage", "部分级控制"),
    static: t("Fixed priority", "静态优先级"), "time-slice": t("Time slices", "固定时间片"),
    lru: t("Least recently used", "最久未用"), fifo: t("First come", "先来先服务"),
    os: t("Output-stationary", "输出驻留"), ws: t("Weight-stationary", "权重驻留"),
    is: t("Input-stationary", "输入驻留"), unrolled: t("Unrolled loops", "循环展开"),
});

export const choiceWord = (word: string) => choiceWords()[word] ?? word;
export const choicesOf = (key: string) =>
    description.settings.find((setting) => setting.key === key)?.choices ?? [];

export function settingValue(set: string, key: string, machine = "") {
    const preset = description.presets.find(({ name }) => name === (machine || PRESET));
    return changesIn(set)[key] ?? String(preset?.settings[key] ?? "");
}

type Configured = State & { set: string };

function settingControl(context: Context<Configured>, setting: Setting) {
    const { key, meaning, takes } = setting;
    const machine = String(context.state.machine ?? "");
    const usual = settingValue("", key, machine);
    function change(typed: string) {
        const value = typed.trim() === usual ? "" : typed.trim();
        context.update({ set: withChange(context.state.set, key, value) });
    }
    const value = settingValue(context.state.set, key, machine);
    const attributes = { name: key.split(".").at(-1)!, title: `${key}: ${meaning} (${takes})` };
    const labelled = settingChoices(setting, choiceWords());
    const control = labelled
        ? selectInput(value, labelled, change, attributes)
        : textInput(value, change, { ...attributes, size: 6, placeholder: usual });
    return field(settingQuestions()[key] ?? key, control);
}

/** The `main` settings, then a drawer with the `others`, and with any `more` controls. */
export function settingControls<S extends Configured>(
    context: Context<S>,
    main: string[],
    others?: RegExp,
    more: Child[] = [],
) {
    const control = (setting: Setting) =>
        settingControl(context as unknown as Context<Configured>, setting);
    const shown = main.flatMap((key) => description.settings.filter((each) => each.key === key));
    const hidden = description.settings.filter(
        ({ key }) => others?.test(key) && !main.includes(key),
    );
    // The drawer starts open if it hides a change.
    const isChanged =
        Boolean(context.state.options) ||
        hidden.some(({ key }) => key in changesIn(context.state.set));
    const rest = [...hidden.map(control), ...more];
    return [
        ...shown.map(control),
        rest.length > 0 && drawer(t("More settings", "更多设置"), rest, isChanged),
    ];
}

const OUTPUT_OPTIONS = /^(machine|set|encoding|lang|csv|json|help)$/;

/** Controls for the command's options, but for files and those that the view has `handled`. */
export function optionControls<S extends State & { options: string }>(
    context: Context<S>,
    command: string,
    handled: string[],
) {
    const titles: Record<string, string> = {
        scalesim: t("Count as SCALE-Sim does", "按 SCALE-Sim 的方式计数"),
        batch: t("Images in a batch", "批大小"),
        values: t("Compute checksums", "计算校验和"),
    };
    const { options } = description.commands.find(({ name }) => name === command)!;
    const offered = options.filter(
        ({ name, argument }) =>
            !OUTPUT_OPTIONS.test(name) && !argument?.includes("FILE") && !handled.includes(name),
    );
    return offered.map(({ name, argument, meaning }) => {
        const value = changesIn(context.state.options)[name] ?? "";
        const change = (typed: string) =>
            context.update({
                options: withChange(context.state.options, name, typed.trim()),
            } as Partial<S>);
        const [label, attributes] = [titles[name] ?? `--${name}`, { name, title: meaning }];
        if (argument)
            return field(label, textInput(value, change, { ...attributes, placeholder: argument }));
        return checkbox(label, value !== "", (isOn) => change(isOn ? "true" : ""), attributes);
    });
}

export const optionsOf = (text: string) =>
    Object.fromEntries(
        Object.entries(changesIn(text)).map(([name, value]) => [name, value === "true" || value]),
    );
