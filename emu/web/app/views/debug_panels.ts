// Draws the debugger's answers.
import { html, note } from "../ui/dom.ts";
import { t } from "../ui/preferences.ts";
import { dataTable, report } from "../ui/results.ts";

type Value = number | string | null;

export interface Register {
    name: string;
    value: Value | Value[];
    active?: boolean[];
}

export interface UnitAtWork {
    unit: string;
    state: string;
    line: number;
    start: number;
    first_result: number;
    done: number;
}

const MOST_CELLS = 256;

/** JSON has rounded it, so only the debugger's own text is exact. */
export const isInexact = (value: unknown) =>
    [value].flat().some((each) => Number.isInteger(each) && !Number.isSafeInteger(each));

/** Those that differ from `before` are marked, and masked ones are dimmed. */
export function valueCells(values: Value[], active?: boolean[], before?: unknown) {
    const shown = values.slice(0, MOST_CELLS).map(String);
    const cells = shown.map((text, i) => {
        const isNew = Array.isArray(before) && before[i] !== values[i];
        const looks = [isNew ? "new" : "", active?.[i] === false ? "masked" : ""].join(" ");
        return html("code", { class: looks, "data-index": i }, [text]);
    });
    const more = values.length >= MOST_CELLS ? html("code", {}, ["…"]) : null;
    return html("div", { class: "cells", tabindex: 0 }, [...cells, more]);
}

export const namedRow = (name: string, contents: Node) =>
    html("div", { class: "named", "data-name": name }, [html("b", {}, [name]), contents]);

/** `text` is `info registers`, which has each scalar exactly, and says what it points at. */
export function registerRows(registers: Register[], text: string, before: Map<string, unknown>) {
    const lines = new Map(
        [...text.matchAll(/^ +(\S+) +(.*)$/gm)].map(([, name, rest]) => [name, rest]),
    );
    const isNew = ({ name, value }: Register) => before.size > 0 && before.get(name) !== value;
    const scalars = registers
        .filter(({ value }) => !Array.isArray(value))
        .map((register) => {
            const { name, value } = register;
            const looks = { class: isNew(register) ? "new" : "" };
            return namedRow(name, html("code", looks, [lines.get(name) ?? String(value)]));
        });
    const vectors = registers.flatMap(({ name, value, active }) => {
        if (!Array.isArray(value)) return [];
        const exact = report(lines.get(name) ?? "");
        return namedRow(
            name,
            isInexact(value) ? exact : valueCells(value, active, before.get(name)),
        );
    });
    return [html("div", { class: "scalars" }, scalars), ...vectors];
}

export function unitTable(units: UnitAtWork[]) {
    if (!units.length) return note(t("Nothing is in flight.", "没有正在执行的指令。"));
    const states: Record<string, string> = {
        waiting: t("waiting", "等待"),
        "start-up": t("start-up", "启动中"),
        results: t("results", "输出结果"),
    };
    return dataTable(
        [
            t("Unit", "部件"),
            t("Now", "状态"),
            t("Line", "行"),
            t("Start", "开始"),
            t("First result", "首个结果"),
            t("Done", "完成"),
        ],
        units.map(({ unit, state, line, start, first_result, done }) => [
            unit,
            states[state] ?? state,
            line || "",
            start,
            first_result,
            done,
        ]),
    );
}
