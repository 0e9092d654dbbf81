// `chime amdahl`: from some of the rates and the share that is vectorised, the rest.
import { html, note } from "../ui/dom.ts";
import { t } from "../ui/preferences.ts";
import { reportCards } from "../ui/report.ts";
import { commandCard, commandView, drawing, plotCard } from "./command_card.ts";

export const amdahlView = commandView({
    id: "amdahl",
    title: () => "Amdahl",
    hasEditor: false,
    initial: { scalar: "", vector: "", rate: "", fraction: "70%", ratio: "10", speedup: "" },
    controls: (form) => [
        form.text("fraction", t("Fraction vectorised", "向量化比例")),
        form.text("ratio", t("Vector ÷ scalar", "向量与标量速率比")),
        form.text("speedup", t("Speed-up", "加速比")),
        form.text("scalar", t("Scalar rate", "标量速率")),
        form.text("vector", t("Vector rate", "向量速率")),
        form.text("rate", t("Overall rate", "总体速率")),
        note(t("Fill in what the question gives.", "填入题目给出的量，其余留空。")),
    ],
    async answer(state, ask) {
        const given = Object.entries(state).map(([key, text]) => [key, text.trim()]);
        const request = { command: "amdahl", options: Object.fromEntries(given) };
        const response = await ask(drawing(request));
        const [working, ...rest] = reportCards(response);
        const top = html("div", { class: "columns" }, [working, plotCard(request, response)]);
        return { cards: [top, ...rest, commandCard(request)] };
    },
});
