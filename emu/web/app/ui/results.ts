// The pieces that results are shown in.
import type { Diagnostic } from "../engine/client.ts";
import { button, type Child, html, rounded, table } from "./dom.ts";
import { t } from "./preferences.ts";

export const MOST_ROWS = 500;
const MOST_PROBLEMS = 20;

export type Cell = Exclude<Child, false> | number;

const cellText = (cell: Cell) => (typeof cell === "number" ? rounded(cell) : (cell ?? "–"));

export const card = (heading: string | null, ...children: Child[]) =>
    html("section", { class: "card" }, [heading && html("h2", {}, [heading]), ...children]);

/** A headline number. `key` names it for tests, in either language. */
export type Figure = [key: string, label: string, value: Cell];

export function figures(entries: Figure[]) {
    const items = entries.map(([key, label, value]) =>
        html("div", {}, [
            html("dt", {}, [label]),
            html("dd", {}, [html("b", { "data-figure": key }, [cellText(value)])]),
        ]),
    );
    return html("dl", { class: "figures" }, items);
}

/** Columns of numbers are aligned on the right. It scrolls sideways if it must. */
export function dataTable(headings: Child[], rows: Cell[][]) {
    const shown = rows.slice(0, MOST_ROWS);
    const isNumeric = (column: number) => shown.some((row) => typeof row[column] === "number");
    const alignment = headings.map((_, column) => (isNumeric(column) ? "r" : "l")).join("");
    const cells = shown.map((row) => row.map(cellText));
    const cut = t(
        `The first ${MOST_ROWS} rows of ${rows.length}.`,
        `共 ${rows.length} 行，显示前 ${MOST_ROWS} 行。`,
    );
    return html("div", { class: "scrolls", tabindex: 0 }, [
        table(alignment, headings, cells),
        rows.length > MOST_ROWS ? html("p", { class: "note" }, [cut]) : null,
    ]);
}

/** A report as the terminal shows it. */
export const report = (text: string) => html("pre", { class: "report", tabindex: 0 }, [text]);

export function problemList(all: Diagnostic[], goTo: (file: string, line: number) => void) {
    const items = all.slice(0, MOST_PROBLEMS).map((problem) => {
        const { severity, file, line, message, hint, note, detail } = problem;
        const place =
            file && line
                ? button(`${file}:${line}`, () => goTo(file, line), { class: "link" })
                : file;
        return html("div", { class: `problem ${severity}` }, [
            html("p", {}, [place, place && " ", message]),
            ...[hint, note].map((text) => text && html("p", { class: "note" }, [text])),
            detail && report(detail),
        ]);
    });
    const more = all.length - items.length;
    if (more) items.push(html("div", { class: "note" }, [t(`${more} more`, `另有 ${more} 条`)]));
    return items;
}
