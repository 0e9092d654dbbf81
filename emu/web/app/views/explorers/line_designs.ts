// Kung's seven one-dimensional arrays, a beat at a time.
import { wordsOf } from "../../shell/service.ts";
import { html } from "../../ui/dom.ts";
import type { Choice } from "../../ui/form.ts";
import { t } from "../../ui/preferences.ts";
import { card } from "../../ui/results.ts";
import { drawing, plotCard } from "../command_card.ts";
import { type Answered, drawnIn, explorer } from "./explorer.ts";
import { choicesOf } from "./settings.ts";
import { transport } from "./transport.ts";

const initial = { design: "w2", x: "3, 1, 4, 1, 5, 9", w: "1, 2, -1", beat: 4 };
/** From a beat's label down to the foot of its strip. */
const STRIP_FOOT = 52;
const MOST_DRAWN = { x: 64, w: 16 };

const levelOf = (beat: Element) => Number(beat.querySelector("text")?.getAttribute("y"));

/** Cuts a copy of the picture down to its heading and one strip. Returns what shows a beat there. */
function cutToOneBeat(picture: SVGSVGElement) {
    const beats = [...picture.querySelectorAll<SVGGElement>(".beat")];
    const top = levelOf(beats[0]);
    picture.setAttribute("viewBox", `0 0 ${picture.getAttribute("width")} ${top + STRIP_FOOT}`);
    picture.removeAttribute("height");
    for (const beat of beats) beat.setAttribute("transform", `translate(0 ${top - levelOf(beat)})`);
    while (beats.at(-1)!.nextSibling) beats.at(-1)!.nextSibling!.remove();
    return (shown: number) =>
        beats.forEach((beat, i) => (beat.style.display = i + 1 === shown ? "" : "none"));
}

function player({ context, request, response, result: { beats } }: Answered<typeof initial>) {
    const stage = plotCard(request, response);
    const picture = drawnIn(stage);
    if (!picture || !beats) return null;
    return card(
        null,
        stage!.querySelector(".drawing"),
        transport(context, beats, cutToOneBeat(picture)),
    );
}

export const designsView = explorer({
    id: "designs",
    section: "systolic",
    title: () => t("Seven designs", "七种一维方案"),
    initial,
    isWide: true,
    controls(_, form) {
        const designs = choicesOf("conv.design").map((name): Choice => [name, name.toUpperCase()]);
        return [
            form.choice("design", t("Design", "方案"), [
                ...designs,
                ["all", t("Compare all", "全部比较")],
            ]),
            form.text("x", t("Inputs, x", "输入 x"), { size: 24 }),
            form.text("w", t("Weights, w", "权重 w"), { size: 12 }),
        ];
    },
    examples: () => [
        [t("Broadcast inputs", "广播输入"), { design: "b1" }],
        [t("Opposite streams", "相向流动"), { design: "w1" }],
        [t("Compare all", "全部比较"), { design: "all" }],
    ],
    request: ({ design, x, w }) => ({
        command: "systolic",
        operands: [design],
        options: { x: wordsOf(x).join(","), w: wordsOf(w).join(",") },
    }),
    drawing(request) {
        const fits = Object.entries(MOST_DRAWN).every(
            ([name, most]) => wordsOf(`${request.options?.[name]}`).length <= most,
        );
        return fits ? drawing(request) : request;
    },
    pictures(answered) {
        const whole = plotCard(answered.request, answered.response);
        const oneBeat = player(answered);
        if (!oneBeat) return [whole];
        const summary = html("summary", {}, [
            t("Every beat in one picture", "在一张图中显示所有节拍"),
        ]);
        return [oneBeat, html("details", {}, [summary, whole])];
    },
});
