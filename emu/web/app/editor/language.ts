// Colours, completion and hover help. The colours only go by a word's look and place, so they
// suit every notation and the loop languages; what a line means is the assembler's to say.
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import {
    completed,
    description,
    engine,
    type Instruction,
    programRequest,
} from "../shell/service.ts";
import { work } from "../shell/work.ts";
import { html } from "../ui/dom.ts";
import { t } from "../ui/preferences.ts";
import { meaningOf } from "./meanings.ts";
import { riscvAssembly } from "./riscv.ts";
import { instructionSet, mnemonics, RISCV, rowsNamed } from "./vocabulary.ts";

const WORD = /[\p{L}_.$][\p{L}\p{N}_.$]*/u;
const WORD_HERE = new RegExp(`^${WORD.source}`, "u");
const BEFORE_MNEMONIC = /^\s*([^\s:;]+:\s*)*$/;
const LOOP_KEYWORD =
    /^(for|if|else|do|end|enddo|endif|then|continue|double|float|int|long|real|integer)$/i;
const MOST_ROWS_SHOWN = 4;

function wordToken(word: string, stream: StringStream, isFirst: boolean) {
    if (stream.match(/^\s*:/, false)) return "labelName";
    if (/^(VR?\d+|VM|VLR?)$/i.test(word)) return "typeName";
    if (/^(\$\w+|(SR|[RFSAX])\d+|R[a-z])$/i.test(word)) return "atom";
    if (!isFirst) return null;
    if (word.startsWith(".")) return "meta";
    if (LOOP_KEYWORD.test(word)) return "keyword";
    if (stream.match(/^\s*([=[←]|<-|\(.*\)\s*=)/, false)) return null;
    const [row] = rowsNamed(word);
    return (row ? row.vector : /^v/i.test(word)) ? "className" : "keyword";
}

function token(stream: StringStream) {
    if (stream.eatSpace()) return null;
    const before = stream.string.slice(0, stream.pos);
    // The semicolons in a loop's header, or after its assignments, begin no comment.
    const isCode = /\bfor\s*\(|^\s*(double|float|int|long)\b|\[.*=|=.*\[/.test(before);
    if (stream.match(/^(\/\/|；|#(\s|$)).*/) || (!isCode && stream.match(/^;.*/))) return "comment";
    if (stream.match(/^\/\*.*?(\*\/|$)/) || (stream.sol() && stream.match(/^C {2,}[^\s=].*/)))
        return "comment";
    if (!before.trim() && stream.match(/^[#!].*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^#?(0x[\da-f]+|\d+\.?\d*(e[-+]?\d+)?)/i)) return "number";
    if (stream.match(WORD_HERE))
        return wordToken(stream.current(), stream, BEFORE_MNEMONIC.test(before));
    stream.next();
    return null;
}

const highlighter = tagHighlighter([
    { tag: tags.comment, class: "comment" },
    { tag: tags.keyword, class: "scalar-mnemonic" },
    { tag: tags.className, class: "vector-mnemonic" },
    { tag: tags.typeName, class: "vector-register" },
    { tag: tags.atom, class: "register" },
    { tag: tags.labelName, class: "label" },
    { tag: tags.meta, class: "directive" },
    { tag: [tags.number, tags.string], class: "constant" },
]);

const assembly = StreamLanguage.define({ token, languageData: { commentTokens: { line: ";" } } });

export const syntaxOf = (set = instructionSet()) => (set === RISCV ? riscvAssembly : assembly);

/** One line in the editor's colours, for code that is only shown. */
export function highlighted(line: string, set?: string) {
    const spans: HTMLElement[] = [];
    const add = (text: string, looks: string) => spans.push(html("span", { class: looks }, [text]));
    highlightCode(line, syntaxOf(set).parser.parse(line), highlighter, add, () => {});
    return spans;
}

function helpOf(name: string, rows: Instruction[], lead?: string) {
    const entries = rows
        .slice(0, MOST_ROWS_SHOWN)
        .map((row) =>
            html("p", {}, [
                html("code", {}, [`${name} ${row.operands}`]),
                html("br"),
                meaningOf(row),
                html("span", { class: "note" }, [` · ${row.class}`]),
            ]),
        );
    return html("div", { class: "help" }, [
        lead ? html("p", { class: "note" }, [lead]) : null,
        ...entries,
    ]);
}

function statementStarts() {
    const instructions = [...mnemonics().values()].map(({ spelling: label, rows }) => ({
        label,
        detail: rows[0].operands,
        info: () => helpOf(label, rows),
        boost: Number(rows[0].vector),
    }));
    const directives = new Set(description.directives[instructionSet()]);
    return [...instructions, ...[...directives].map((label) => ({ label }))];
}

function namesDefined() {
    const definition = new RegExp(`^\\s*(?:(${WORD.source}):|\\.equ\\s+(${WORD.source}))`, "gmu");
    const found = [...Object.values(work.files).join("\n").matchAll(definition)];
    return [...new Set(found.map(([, label, constant]) => label ?? constant))].map((label) => ({
        label,
    }));
}

function complete(context: CompletionContext) {
    const word = context.matchBefore(/[\w.]*/)!;
    const line = context.state.doc.lineAt(context.pos);
    const before = line.text.slice(0, word.from - line.from);
    const comment = instructionSet() === RISCV ? /#|\/[/*]/ : /[;；]|\/\/|(^|\s)#\s/;
    if (comment.test(before) || (word.text.length < 2 && !context.explicit)) return null;
    const options = BEFORE_MNEMONIC.test(before) ? statementStarts() : namesDefined();
    // Enter after a whole word must begin a new line, and not take a longer word.
    const isWhole = options.some(({ label }) => label.toUpperCase() === word.text.toUpperCase());
    if (isWhole && !context.explicit) return null;
    const begins = ({ label }: { label: string }) =>
        label.toUpperCase().startsWith(word.text.toUpperCase());
    return { from: word.from, options: options.filter(begins) };
}

/** For an arrow or another notation: the instruction that the assembler made of the line. */
async function helpFromListing(line: number) {
    type Listing = { listing?: { line: number; text: string }[] };
    const request = completed(programRequest("asm", { listing: true }));
    const response = await engine.call<Listing>(request).catch(() => null);
    const text = response?.result?.listing?.find((entry) => entry.line === line)?.text;
    if (!text) return null;
    const [name] = text.split(/\s/);
    return helpOf(name, rowsNamed(name), t(`Read as ${text}`, `汇编为 ${text}`));
}

const hover = (isMain: () => boolean) =>
    hoverTooltip(async ({ state }, position) => {
        const { text, from, number } = state.doc.lineAt(position);
        const word = [...text.matchAll(new RegExp(WORD, "gu"))].find(
            ({ index, 0: { length } }) =>
                index <= position - from && position - from <= index + length,
        );
        if (!word || !BEFORE_MNEMONIC.test(text.slice(0, word.index))) return null;
        const rows = rowsNamed(word[0]);
        const dom = rows.length
            ? helpOf(word[0], rows)
            : isMain() && (await helpFromListing(number));
        const pos = from + word.index;
        return dom ? { pos, end: pos + word[0].length, create: () => ({ dom }) } : null;
    });

export const language = (isMain: () => boolean) => [
    syntaxHighlighting(highlighter),
    autocompletion({ override: [complete], icons: false }),
    hover(isMain),
];
