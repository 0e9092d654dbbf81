// Buttons and a slider that move a picture through its beats.
import { button, html } from "../../ui/dom.ts";
import { t } from "../../ui/preferences.ts";
import type { Context, State } from "../view.ts";

const BEAT_MS = 900;

/** Beats count from 1, and the view remembers the one on show. */
export function transport<S extends State & { beat: number }>(
    context: Context<S>,
    beats: number,
    showBeat: (beat: number) => void,
) {
    const range = { type: "range", name: "beat", min: 1, max: beats };
    const oninput = (): void => move(slider.valueAsNumber);
    const slider = html("input", { ...range, "aria-label": t("Beat", "节拍"), oninput });
    const counter = html("output", { "data-figure": "beat" });
    function goTo(beat: number) {
        slider.valueAsNumber = beat;
        showBeat(slider.valueAsNumber);
        counter.textContent = `${slider.value} / ${beats}`;
    }
    function move(beat: number) {
        goTo(beat);
        context.remember({ beat: slider.valueAsNumber } as Partial<S>);
    }
    let timer: ReturnType<typeof setInterval> | undefined;
    function setPlaying(isPlaying: boolean) {
        clearInterval(timer);
        timer = isPlaying ? setInterval(advance, BEAT_MS) : undefined;
        play.textContent = isPlaying ? t("Pause", "暂停") : t("Play", "播放");
        if (isPlaying && slider.valueAsNumber === beats) move(1);
    }
    function advance() {
        if (slider.isConnected && slider.valueAsNumber < beats) move(slider.valueAsNumber + 1);
        else setPlaying(false);
    }
    const play = button(t("Play", "播放"), () => setPlaying(!timer), {
        id: "play",
        class: "primary",
    });
    const stepper = (id: string, sign: string, label: string, step: number) =>
        button(sign, () => move(slider.valueAsNumber + step), {
            id,
            title: label,
            "aria-label": label,
        });
    goTo(context.state.beat);
    return html("div", { class: "transport" }, [
        play,
        stepper("beat-back", "◀", t("A beat back", "后退一拍"), -1),
        stepper("beat-on", "▶", t("A beat on", "前进一拍"), 1),
        slider,
        counter,
    ]);
}
