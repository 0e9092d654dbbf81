// `chime vectorize`: the code for the formula or loop in the editor, and its dependences.
import { editor } from "../editor/editor.ts";
import { highlighted } from "../editor/language.ts";
import { RISCV } from "../editor/vocabulary.ts";
import { loopExamples, workOf } from "../shell/examples.ts";
import { programRequest } from "../shell/service.ts";
import { openWork } from "../shell/storage.ts";
import { work } from "../shell/work.ts";
import { button, fill, html, note } from "../ui/dom.ts";
import { exportBar, exportButton } from "../ui/export.ts";
import { formOf } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { paragraphCard, paragraphsOf } from "../ui/report.ts";
import { card } from "../ui/results.ts";
import { commandCard, drawing, plotCard } from "./command_card.ts";
import { defineView } from "./view.ts";

interface Vectorization {
    source: string;
    /** For each line of `source`, the line of the loop that it came from. */
    lines: (number | null)[];
}

function codeCard({ source, lines }: Vectorization, set?: string) {
    const rows = source
        .trimEnd()
        .split("\n")
        .map((text, i) => {
            const row = html("div", { "data-line": lines[i] || 0 }, [
                ...highlighted(text, set),
                "\n",
            ]);
            row.addEventListener("pointerenter", () => point(lines[i]));
            return row;
        });
    function point(line: number | null) {
        editor.mark(line ? { file: work.main, line } : null);
        for (const [i, row] of rows.entries())
            row.classList.toggle("marked", !!line && lines[i] === line);
    }
    const main = `${work.main.replace(/\.\w+$/, "")}-vector.s`;
    const { machine, settings } = work;
    const own = machine in work.files ? { [machine]: work.files[machine] } : {};
    const open = () => openWork({ main, files: { [main]: source, ...own }, machine, settings });
    return card(
        null,
        html("pre", { id: "code", class: "report", tabindex: 0 }, rows),
        exportBar(
            button(t("Open as a program", "作为程序打开"), open, { id: "open-code" }),
            exportButton(main, () => source, main),
        ),
    );
}

function invitation() {
    const offers = loopExamples().flatMap((example) => [
        " · ",
        button(example.title, () => openWork(workOf(example)), { class: "link" }),
    ]);
    return note(
        t("Type a formula, or a C or Fortran loop", "输入公式，或 C、Fortran 循环"),
        ...offers,
    );
}

export const vectorizeView = defineView({
    id: "vectorize",
    section: "program",
    title: () => t("Vectorise", "向量化"),
    initial: { notation: "vmips", form: "vector" },
    mount(context) {
        const form = formOf(context);
        const results = html("div");
        const offer = invitation();
        return {
            controls: [
                form.choice("notation", t("Notation", "写法"), [
                    ["vmips", "VMIPS"],
                    ["dlxv", "DLXV"],
                    ["cray", "Cray"],
                    ["rvv", "RISC-V V"],
                ]),
                form.choice("form", t("Code", "代码"), [
                    ["vector", t("Vector", "向量")],
                    ["schedule", t("Vector, scheduled", "向量（已调度）")],
                    ["scalar", t("Scalar", "标量")],
                ]),
                offer,
            ],
            results,
            async refresh(ask) {
                const { notation, form } = context.state;
                const options = {
                    notation,
                    scalar: form === "scalar",
                    schedule: form === "schedule",
                };
                const request = programRequest("vectorize", options);
                const response = await ask<Vectorization>(drawing(request));
                // The report holds the code too, which has a card of its own.
                const { source } = response.result;
                const isCode = (block: unknown) =>
                    typeof block === "string" && source.includes(block.trim());
                const prose = paragraphsOf(response).filter((blocks) => !blocks.some(isCode));
                offer.hidden = true;
                fill(results, [
                    codeCard(response.result, notation === "rvv" ? RISCV : undefined),
                    ...prose.map(paragraphCard),
                    plotCard(request, response),
                    commandCard(request),
                ]);
            },
            leave: () => editor.mark(null),
        };
    },
});
