// `chime measure`: Tstart, R∞, n½ and nv, with their plots and the runs that gave them.
import { programRequest } from "../shell/service.ts";
import { work } from "../shell/work.ts";
import type { Choice } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { paragraphCard, paragraphsOf } from "../ui/report.ts";
import type { Figure } from "../ui/results.ts";
import { commandCard, commandView, drawing, plotCard } from "./command_card.ts";

type Measurement = Record<"t_start" | "chimes" | "r_inf_mflops" | "n_half" | "n_v", number | null>;

export const measureView = commandView({
    id: "measure",
    title: () => t("Measure", "性能参数"),
    initial: { scalarCycles: "", scalar: "" },
    controls(form, state) {
        const others = Object.keys(work.files).filter((name) => name !== work.main);
        const programs: Choice[] = [["", "–"], ...others];
        return [
            form.text(
                "scalarCycles",
                t("Scalar cycles an element, for nv", "每元素的标量周期数（求 nv）"),
            ),
            others.length || state.scalar
                ? form.choice("scalar", t("Or a scalar program", "或标量程序"), programs)
                : null,
        ];
    },
    async answer({ scalar, scalarCycles }, ask) {
        const options = { n: "", scalar, "scalar-cycles": scalarCycles.trim() };
        const request = programRequest("measure", options);
        const response = await ask<Measurement>(drawing(request));
        const { result } = response;
        const headline: Figure[] = [
            ["t_start", "Tstart", result.t_start],
            ["chimes", t("Chimes", "编队时间"), result.chimes],
            ["r_inf", "R∞ (MFLOPS)", result.r_inf_mflops],
            ["n_half", "n½", result.n_half],
            ["n_v", "nv", result.n_v],
        ];
        // The picture takes the place of the chart that is drawn in characters.
        const all = paragraphsOf(response).map(paragraphCard);
        const worded = all.filter((node) => !node.querySelector("pre"));
        return { headline, cards: [plotCard(request, response), ...worded, commandCard(request)] };
    },
});
