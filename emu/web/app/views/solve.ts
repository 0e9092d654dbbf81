// `chime solve`: the length or setting at which a run meets a condition.
import { programRequest } from "../shell/service.ts";
import type { Choice } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { reportCards } from "../ui/report.ts";
import { figures } from "../ui/results.ts";
import { commandCard, commandView, drawing, plotCard } from "./command_card.ts";
import { valuesOf, variables, varying } from "./sweep.ts";

const RELATIONS: Choice[] = ["=", [">=", "≥"], ["<=", "≤"], ">", "<"];

const figureChoices = (): Choice[] => [
    ["cycles", t("Cycles", "周期数")],
    ["mflops", "MFLOPS"],
    ["bank_slip", t("Bank stalls", "存储体冲突停顿")],
    ["strips", t("Strips", "分段数")],
    ["instructions", t("Instructions", "指令数")],
];

export const solveView = commandView({
    id: "solve",
    title: () => t("Solve", "反求"),
    initial: { end: "least", find: "n", range: "", figure: "mflops", relation: ">=", goal: "125" },
    controls: (form) => [
        form.choice("end", t("Find the", "求"), [
            ["least", t("least", "最小的")],
            ["most", t("greatest", "最大的")],
        ]),
        form.choice("find", t("Unknown", "未知量"), variables("integer")),
        form.text("range", t("Among", "范围"), { placeholder: "1..128", size: 6 }),
        form.choice("figure", t("So that", "使得"), figureChoices()),
        form.choice("relation", t("Is", "关系"), RELATIONS),
        form.text("goal", t("Value", "数值"), { size: 5 }),
    ],
    async answer({ end, find, range, figure, relation, goal }, ask) {
        const options = {
            find: range.trim() ? `${find}=${valuesOf(range)}` : find,
            "so-that": figure + relation + goal.trim(),
            most: end === "most",
        };
        const request = varying(programRequest("solve", options), [find]);
        const response = await ask<{ value: number | null }>(drawing(request));
        const [answer, ...rest] = reportCards(response);
        answer.prepend(figures([["value", find, response.result.value ?? t("None", "无解")]]));
        return { cards: [answer, plotCard(request, response), ...rest, commandCard(request)] };
    },
});
