// Lays a command's text report out as cards: a card for each paragraph, and its tables as tables.
import type { Response } from "../engine/client.ts";
import { type Child, html, table, tableRow } from "./dom.ts";
import { card, MOST_ROWS, report } from "./results.ts";

interface PrintedTable {
    line: number;
    alignment: string;
    cells: string[];
}

/** A line of text, or a table that stands for several. */
export type Block = string | { alignment: string; rows: string[][] };

/** The report's paragraphs. */
export function paragraphsOf(response: Response<unknown>): Block[][] {
    const { text, tables = [] } = response as Response & { tables?: PrintedTable[] };
    const tableAt = new Map(tables.filter(({ cells }) => cells.length).map((at) => [at.line, at]));
    const lines = text.split("\n");
    const paragraphs: Block[][] = [[]];
    for (let i = 0; i < lines.length;) {
        const printed = tableAt.get(i + 1);
        const rows = printed && rowsOf(printed);
        if (rows) paragraphs.at(-1)!.push({ alignment: printed.alignment, rows });
        else if (lines[i]) paragraphs.at(-1)!.push(lines[i]);
        else paragraphs.push([]);
        i += rows?.length ?? 1;
    }
    return paragraphs.filter((blocks) => blocks.length);
}

function rowsOf({ alignment: { length }, cells }: PrintedTable) {
    const count = Math.ceil(cells.length / length);
    return Array.from({ length: count }, (_, i) => cells.slice(i * length, (i + 1) * length));
}

function tableOf({ alignment, rows }: Exclude<Block, string>) {
    // A table of names and values has no headings, and begins with a figure.
    const hasHeadings = rows.length > 1 && !rows[0].some((cell) => /(^|\s)-?\d/.test(cell));
    const body = rows.slice(Number(hasHeadings), MOST_ROWS);
    const node = table(alignment, hasHeadings ? rows[0] : [], body);
    if (rows.length > MOST_ROWS) node.tBodies[0].append(tableRow("l", ["…"]));
    return html("div", { class: "scrolls", tabindex: 0 }, [node]);
}

/** Blanks inside a line align it with its neighbours, as in a chart or a listing. */
const isDrawn = (block: Block) => typeof block === "string" && /\S {3,}\S|^ {7,}/.test(block);

export function paragraphCard(blocks: Block[]) {
    const [first, second] = blocks;
    const isIndented = (block?: Block) => typeof block === "object" || block?.startsWith(" ");
    const heading = typeof first === "string" && !isIndented(first) && isIndented(second);
    const rest = blocks.slice(Number(heading));
    const isChart = rest.every((block) => typeof block === "string") && rest.some(isDrawn);
    const children: Child[] = isChart
        ? [report(rest.join("\n"))]
        : rest.map((block) =>
              typeof block === "string" ? html("p", {}, [block.trim()]) : tableOf(block),
          );
    return card(heading ? first : null, ...children);
}

export const reportCards = (response: Response<unknown>) =>
    paragraphsOf(response).map(paragraphCard);
