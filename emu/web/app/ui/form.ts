// Controls that show one key of a view's state, and update it.
import type { Context, State } from "../views/view.ts";
import { type Attributes, type Child, dropDown, html } from "./dom.ts";

/** A value and its label, or one word for both. */
export type Choice = string | [value: string, label: string];

export const field = (label: Child, control: Child) =>
    html("label", { class: "field" }, [html("span", {}, [label]), control]);

export function textInput(value: string, onInput: (text: string) => void, more: Attributes = {}) {
    const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
    const input = html("input", { type: "text", size: 8, ...plain, ...more });
    input.value = value;
    // Half-typed pinyin is not yet a value.
    input.addEventListener("input", (event) => {
        if (!(event as InputEvent).isComposing) onInput(input.value);
    });
    input.addEventListener("compositionend", () => onInput(input.value));
    return input;
}

export function selectInput(
    value: string,
    choices: Choice[],
    onChange: (value: string) => void,
    more: Attributes = {},
) {
    const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
    // A link may hold a value that is not offered, and the control must not show another.
    if (!pairs.some(([offered]) => offered === value)) pairs.push([value, value]);
    const select = dropDown(pairs, { ...more, onchange: () => onChange(select.value) });
    select.value = value;
    return select;
}

export function checkbox(
    label: string,
    isOn: boolean,
    onChange: (isOn: boolean) => void,
    more: Attributes,
) {
    const box = html("input", { type: "checkbox", ...more });
    box.addEventListener("change", () => onChange(box.checked));
    box.checked = isOn;
    return html("label", { class: "flag" }, [box, label]);
}

export const drawer = (summary: string, controls: Child[], open = false) =>
    html("details", { class: "drawer", open }, [
        html("summary", {}, [summary]),
        controlRow(...controls),
    ]);

export const controlRow = (...controls: Child[]) => html("div", { class: "controls" }, controls);

export type Form<S extends State> = ReturnType<typeof formOf<S>>;

/** Each control's `name` is its key. Numbers are best kept as text, for the engine to judge. */
export function formOf<S extends State>(context: Context<S>) {
    type Key = keyof S & string;
    const set = (name: Key) => (value: State[string]) =>
        context.update({ [name]: value } as Partial<S>);
    const shown = (name: Key) => String(context.state[name]);
    return {
        text: (name: Key, label: string, more: Attributes = {}) =>
            field(label, textInput(shown(name), set(name), { name, ...more })),
        choice: (name: Key, label: string, choices: Choice[]) =>
            field(label, selectInput(shown(name), choices, set(name), { name })),
        lines(name: Key, label: string, more: Attributes = {}) {
            const area = html("textarea", { name, rows: 5, spellcheck: "false", ...more });
            area.value = shown(name);
            area.addEventListener("input", () => set(name)(area.value));
            return html("label", { class: "field whole" }, [html("span", {}, [label]), area]);
        },
    };
}
