// `chime explain`: the working behind the cycle count, and what an answer key must have assumed.
import { programRequest } from "../shell/service.ts";
import { changeWork, work } from "../shell/work.ts";
import { button } from "../ui/dom.ts";
import { exportBar, exportButton } from "../ui/export.ts";
import { t } from "../ui/preferences.ts";
import { reportCards } from "../ui/report.ts";
import type { Figure } from "../ui/results.ts";
import { commandCard, commandView } from "./command_card.ts";

interface Explanation {
    cycles: number;
    convoys?: unknown[];
    formula?: string | null;
}

/** Where the report names flags that would give another figure, they become a button. */
function offerSettings(card: HTMLElement) {
    for (const line of card.querySelectorAll("p, td")) {
        const flags = [...line.textContent.matchAll(/--set ([\w.]+)=([\w.:-]*\w)/g)];
        const changes = Object.fromEntries(flags.map(([, key, value]) => [key, value]));
        const apply = () => changeWork("program", { settings: { ...work.settings, ...changes } });
        if (flags.length) line.append(" ", button(t("Try it", "试一试"), apply, { class: "link" }));
    }
    return card;
}

export const workingView = commandView({
    id: "working",
    title: () => t("Working", "解题过程"),
    initial: { answer: "" },
    controls(form) {
        const label = t("The answer key says (cycles)", "参考答案（周期数）");
        return [form.text("answer", label, { inputmode: "numeric" })];
    },
    async answer(state, ask) {
        const request = programRequest("explain", { answer: state.answer.trim() });
        const response = await ask<Explanation>(request);
        const { cycles, convoys, formula } = response.result;
        const entries: Figure[] = [
            ["cycles", t("Cycles", "周期数"), cycles],
            ["convoys", t("Convoys", "编队数"), convoys?.length],
            ["formula", "T(n)", formula],
        ];
        const saving = exportBar(exportButton("working.txt", () => response.text));
        const cards = [...reportCards(response).map(offerSettings), commandCard(request, saving)];
        return { headline: entries.filter(([, , value]) => value), cards };
    },
});
