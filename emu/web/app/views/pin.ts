// A pinned run, beside the present one. The pin is the program and machine, so a link can hold it.
import { completed, engine, programRequest } from "../shell/service.ts";
import { openWork } from "../shell/storage.ts";
import { packWork, unpackWork, type Work, work } from "../shell/work.ts";
import { button, fill, html, note, rounded } from "../ui/dom.ts";
import { picture } from "../ui/picture.ts";
import { t } from "../ui/preferences.ts";
import { card, type Cell, dataTable, type Figure } from "../ui/results.ts";
import type { Context } from "./view.ts";

export interface Run {
    status: string;
    cycles: number;
    instructions: number;
    mflops: number;
    exit_code?: number | null;
}

export function runFigures(run: Run) {
    const stops: Record<string, string> = {
        fault: t("Fault", "出错"),
        limit: t("At the limit", "达到上限"),
        deadlock: t("Deadlock", "死锁"),
        interrupted: t("Stopped", "已停止"),
    };
    const all: Figure[] = [
        ["status", t("Status", "状态"), stops[run.status] ?? run.status],
        ["cycles", t("Cycles", "周期数"), run.cycles],
        ["instructions", t("Instructions", "指令数"), run.instructions],
        ["mflops", "MFLOPS", run.mflops],
    ];
    if (run.status === "halted" && typeof run.exit_code === "number")
        all.push(["exit_code", t("Exit code", "退出码"), run.exit_code]);
    return all.slice(run.status === "halted" ? 1 : 0);
}

function differences(then: Work, now: Work) {
    const facts = ({ machine, n, defines, counted, settings }: Work): Record<string, string> => ({
        [t("machine", "机器")]: machine,
        n,
        [t("constants", "常量")]: defines,
        [t("function", "函数")]: counted,
        ...settings,
    });
    const [old, present] = [facts(then), facts(now)];
    const said = (value?: string) => value || t("default", "默认");
    const changes = Object.keys({ ...old, ...present })
        .filter((key) => old[key] !== present[key])
        .map((key) => `${key} ${said(old[key])} → ${said(present[key])}`);
    if (JSON.stringify([then.main, then.files]) !== JSON.stringify([now.main, now.files]))
        changes.unshift(t("the program", "程序"));
    return changes.length
        ? t("Changed: ", "改动：") + changes.join(t(", ", "，"))
        : t("Now change the program or the machine.", "现在可以修改程序或机器。");
}

function comparison(then: Run, now: Run) {
    const row = (name: string, { cycles, instructions, mflops, status }: Run): Cell[] => [
        status === "halted" ? name : name + t(" (stopped early)", "（提前停止）"),
        cycles,
        instructions,
        mflops,
    ];
    return dataTable(
        ["", t("Cycles", "周期数"), t("Instructions", "指令数"), "MFLOPS"],
        [row(t("Pinned", "已固定"), then), row(t("Now", "当前"), now)],
    );
}

function verdict(then: Run, now: Run) {
    if (then.status !== "halted" || now.status !== "halted" || !now.cycles || !then.cycles)
        return t("Compared with the pinned run", "与固定的运行比较");
    const saved = then.cycles - now.cycles;
    const ratio = rounded(then.cycles / now.cycles);
    if (!saved) return t("The same cycles as the pinned run", "周期数与固定的运行相同");
    const change =
        saved > 0
            ? t(`${saved} fewer cycles`, `少 ${saved} 个周期`)
            : t(`${-saved} more cycles`, `多 ${-saved} 个周期`);
    return change + t(` (pinned ÷ now = ${ratio})`, `（固定 ÷ 当前 = ${ratio}）`);
}

function readPin(packed: string) {
    try {
        return unpackWork(JSON.parse(packed));
    } catch {
        return null;
    }
}

export class Pin {
    readonly element = html("div", { id: "pinned", hidden: "" });
    readonly button = button(t("Pin", "固定"), () => this.toggle(), {
        id: "pin",
        title: t("Keep this run, to compare it with the next", "保留这次运行，以便与之后的比较"),
    });
    private kept?: { packed: string; work: Work; run: Run; timeline: HTMLElement };

    constructor(private readonly context: Context<{ pinned: string }>) {}

    private toggle() {
        const packed = JSON.stringify(packWork({ ...work, states: {} }));
        this.context.update({ pinned: this.context.state.pinned ? "" : packed });
    }

    private async run(packed: string, signal: AbortSignal) {
        const pinned = readPin(packed);
        if (!pinned) return undefined;
        const request = completed(programRequest("run", { svg: "/pinned.svg" }, pinned));
        const { result, files } = await engine.call<Run>(request, signal);
        const timeline = html("details", {}, [
            html("summary", {}, [t("The pinned timeline", "固定的时空图")]),
            picture(Object.values(files)[0], "pinned"),
            button(t("Open the pinned program", "打开固定的程序"), () => openWork(pinned)),
        ]);
        return result ? { packed, work: pinned, run: result, timeline } : undefined;
    }

    async compare(now: Run, signal: AbortSignal) {
        const { pinned } = this.context.state;
        this.button.ariaPressed = `${pinned !== ""}`;
        this.button.textContent = pinned ? t("Unpin", "取消固定") : t("Pin", "固定");
        if (pinned !== this.kept?.packed)
            this.kept = pinned ? await this.run(pinned, signal) : undefined;
        this.element.hidden = !this.kept;
        if (!this.kept) return;
        const { run, timeline } = this.kept;
        const changes = note(differences(this.kept.work, work));
        fill(this.element, [card(verdict(run, now), changes, comparison(run, now), timeline)]);
    }
}
