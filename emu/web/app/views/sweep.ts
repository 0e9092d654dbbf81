// `chime sweep`: the run at every combination of two ranges.
import { settingQuestions } from "../shell/machine_words.ts";
import { description, programRequest } from "../shell/service.ts";
import type { Choice } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { reportCards } from "../ui/report.ts";
import { commandCard, commandView, drawing, plotCard, withOptions } from "./command_card.ts";

/** n, and the settings of those kinds. */
export function variables(...kinds: string[]): Choice[] {
    const questions = settingQuestions();
    const keys = description.settings.filter(({ kind }) => !kinds.length || kinds.includes(kind));
    return [
        ["n", t("n · Vector length", "n · 向量长度")],
        ...keys.map(({ key }): Choice => [
            key,
            questions[key] ? `${key} · ${questions[key]}` : key,
        ]),
    ];
}

/** A list or range as the engine reads it, from what people type. */
export const valuesOf = (typed: string) => typed.trim().replace(/\s*[,，]\s*/g, ",");

/** Leaves out the machine form's own values for those keys. */
export function varying(request: ReturnType<typeof programRequest>, keys: string[]) {
    const isFixed = (assignment: string) => !keys.includes(assignment.split("=")[0]);
    const set = (request.options!.set as string[]).filter(isFixed);
    return withOptions(request, keys.includes("n") ? { set, n: "" } : { set });
}

export const sweepView = commandView({
    id: "sweep",
    title: () => t("Sweep", "参数扫描"),
    initial: { across: "n", acrossValues: "16..256:16", each: "lanes", eachValues: "1,2,4" },
    controls(form) {
        const hint = { placeholder: "1,2,4 / 8..64:8", size: 12 };
        return [
            form.choice("across", t("Vary", "横轴"), variables()),
            form.text("acrossValues", t("Over", "取值"), hint),
            form.choice("each", t("With a line for each", "每条曲线对应"), [
                ["", "–"],
                ...variables(),
            ]),
            form.text("eachValues", t("Of", "取值"), hint),
        ];
    },
    async answer({ across, acrossValues, each, eachValues }, ask) {
        const ranges = [
            [each, eachValues],
            [across, acrossValues],
        ].filter(([key]) => key);
        const vary = ranges.map(([key, values]) => `${key}=${valuesOf(values)}`);
        const request = varying(programRequest("sweep", { vary }), [each, across]);
        const response = await ask(drawing(request));
        return {
            cards: [plotCard(request, response), ...reportCards(response), commandCard(request)],
        };
    },
});
