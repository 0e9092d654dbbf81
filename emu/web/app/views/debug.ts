// The debugger. Every button sends a line of `chime debug`, and the panels are its answers.
import { editor } from "../editor/editor.ts";
import { Engine } from "../engine/client.ts";
import { programRequest } from "../shell/service.ts";
import { work } from "../shell/work.ts";
import { button, type Child, fill, html, note } from "../ui/dom.ts";
import { formOf, textInput } from "../ui/form.ts";
import { t } from "../ui/preferences.ts";
import { card, type Figure, figures, report } from "../ui/results.ts";
import {
    isInexact,
    namedRow,
    type Register,
    registerRows,
    type UnitAtWork,
    unitTable,
    valueCells,
} from "./debug_panels.ts";
import { type Ask, type Context, defineView, type Mounted } from "./view.ts";

interface Answer {
    status: string;
    cycle: number;
    node: number;
    file: string | null;
    line: number | null;
    /** Only in a program without lines. */
    address?: number;
    text: string;
    error?: string;
    value?: Register["value"];
    active?: boolean[];
    registers?: Register[];
    units?: UnitAtWork[];
    nodes?: unknown[];
    listed_points?: { number: number; kind: string; file?: string; line?: number }[];
}

const initial = { breakpoints: "", watch: "", test: "", assignment: "" };
const LONGEST_LOG = 200;
const MOST_ARRAYS_OFFERED = 4;

/** A session outlasts the calls of other views, so it has a worker to itself. */
const engine = new Engine();

const moves = (): [command: string, label: string, title: string, key?: string][] => [
    ["start", t("Restart", "重来"), t("Back to the start", "回到开头")],
    ["reverse-continue", "◀◀", t("Back to a breakpoint", "反向运行到断点"), "Shift+F8"],
    ["reverse-step", t("◀ Step", "◀ 单步"), t("Undo an instruction", "撤销一条指令"), "Shift+F10"],
    ["step", t("Step ▶", "单步 ▶"), t("Run an instruction", "执行一条指令"), "F10"],
    ["continue", "▶▶", t("Run to a breakpoint, or the end", "运行到断点或结束"), "F8"],
    ["reverse-cycle", t("◀ Cycle", "◀ 一拍"), t("A cycle back", "后退一拍")],
    ["cycle", t("Cycle ▶", "一拍 ▶"), t("A cycle on", "前进一拍")],
];

class Debugger implements Mounted {
    private readonly headline = html("div");
    private readonly said = html("p", { id: "said", role: "status" });
    private readonly registers = html("div", { id: "registers" });
    private readonly memory = html("div", { id: "memory" });
    private readonly units = html("div", { id: "units" });
    private readonly code = html("div", { id: "instructions", hidden: "" });
    private readonly output = html("div", { id: "output" });
    private readonly log = html("pre", { id: "log", class: "report", tabindex: 0 });
    private readonly pause = button(t("Pause", "暂停"), () => engine.stop(), { id: "pause" });
    readonly controls: Child[];
    readonly results: HTMLElement;

    /** That of the session under way. Once it is aborted, nothing more is sent or drawn. */
    private signal = AbortSignal.abort();
    private queue = Promise.resolve();
    private pending = 0;
    /** The values at the last stop, and at the one before. */
    private values = new Map<string, unknown>();
    private before = new Map<string, unknown>();
    private arrays: string[] = [];

    constructor(private readonly context: Context<typeof initial>) {
        const buttons = moves().map(([command, label, title, key]) =>
            button(label, () => this.command(command), {
                id: `debug-${command}`,
                class: command === "step" ? "primary" : "",
                title: key ? `${title} (${key})` : title,
                "aria-label": title,
            }),
        );
        const watching = {
            ...context,
            update: (change: Partial<typeof initial>) => {
                context.remember(change);
                this.enqueue(() => this.drawMemory());
            },
        };
        const watch = formOf(watching).text(
            "watch",
            t("Arrays or expressions, with ; between", "数组或表达式，用 ; 分隔"),
            { placeholder: "Y[60..70]; *R1@4", size: 30 },
        );
        this.controls = [this.headline, html("div", { class: "moves" }, [...buttons, this.pause])];
        this.results = html("div", {}, [
            this.testNotice(),
            this.said,
            this.code,
            card(t("Registers", "寄存器"), this.registers),
            html("div", { class: "columns" }, [
                card(t("Memory", "存储器"), this.memory, watch),
                card(t("Units", "功能部件"), this.units),
            ]),
            this.output,
            card(t("Commands", "命令"), this.log, this.prompt()),
        ]);
        editor.onBreakpoints = () => this.enqueue(() => this.sendBreakpoints());
        addEventListener("keydown", this.onKey);
    }

    private testNotice() {
        const { test } = this.context.state;
        const leave = () => {
            this.context.update({ test: "", assignment: "" });
            notice.remove();
        };
        const notice = note(
            t(
                `With the machine and data of the test "${test}". `,
                `使用测试“${test}”的机器和数据。`,
            ),
            button(t("Use my own", "改用我自己的"), leave, { class: "link" }),
        );
        return test ? notice : null;
    }

    private prompt() {
        const placeholder = t(
            "A gdb command: help, watch Y[3], set R1 = 0",
            "gdb 命令：help、watch Y[3]、set R1 = 0",
        );
        const input = textInput("", () => {}, {
            name: "command",
            placeholder,
            "aria-label": placeholder,
        });
        let last = "";
        input.addEventListener("keydown", ({ key, isComposing }) => {
            if (key === "ArrowUp") input.value = last;
            if (key !== "Enter" || isComposing) return;
            last = input.value.trim() || last;
            input.value = "";
            if (last) this.command(last);
        });
        return input;
    }

    private readonly onKey = (event: KeyboardEvent) => {
        const pressed = (event.shiftKey ? "Shift+" : "") + event.key;
        const move = moves().find(([, , , key]) => key === pressed);
        if (!move) return;
        event.preventDefault();
        // A held key must not queue more steps than can be shown.
        if (!event.repeat || !this.pending) this.command(move[0]);
    };

    stop() {
        engine.stop();
    }

    leave() {
        removeEventListener("keydown", this.onKey);
        editor.onBreakpoints = undefined;
        editor.mark(null);
    }

    async refresh(ask: Ask, signal: AbortSignal) {
        this.signal = AbortSignal.abort();
        editor.mark(null);
        const { test, assignment } = this.context.state;
        const { main, files } = work;
        const request = test
            ? { command: "debug", operands: [main], options: { test, assignment }, files }
            : programRequest("debug");
        const { result, text } = await ask<Answer>(request, engine);
        this.signal = signal;
        [this.values, this.arrays] = [new Map(), []];
        this.log.textContent = text;
        this.said.textContent = result.address
            ? t(
                  "Set a breakpoint with a command, such as `break main`.",
                  "用命令设置断点，例如 `break main`。",
              )
            : t(
                  "Click beside a line to set a breakpoint. You can step backwards too.",
                  "点击行号可设置断点，也可以反向单步。",
              );
        this.enqueue(async () => {
            await this.sendBreakpoints();
            await this.draw(result);
        });
        await this.queue;
    }

    private async send(line: string) {
        const { status, result } = await engine.call<Answer>({ line }, this.signal);
        if (status !== "waiting" || !result) throw new Error("the session is over");
        return result;
    }

    /** A move and the questions after it must not mix with the next move's. */
    private enqueue(task: () => Promise<void>) {
        const { signal } = this;
        const count = (change: number) => {
            this.pending += change;
            this.pause.disabled = !this.pending;
            this.results.ariaBusy = `${this.pending > 0}`;
        };
        count(1);
        this.queue = this.queue
            .then(() => (signal.aborted ? undefined : task()))
            .catch(() => (signal.aborted ? undefined : this.offerRestart()))
            .finally(() => count(-1));
    }

    private offerRestart() {
        fill(this.said, [
            t("The session has ended. ", "调试会话已结束。"),
            button(t("Start again", "重新开始"), () => this.context.update({}), { class: "link" }),
        ]);
    }

    private command(line: string) {
        this.enqueue(async () => {
            const answer = await this.send(line);
            const reply = answer.error ? `${answer.error}\n` : answer.text;
            const lines = `${this.log.textContent}(chime) ${line}\n${reply}`.split("\n");
            this.log.textContent = lines.slice(-LONGEST_LOG).join("\n");
            this.log.scrollTop = this.log.scrollHeight;
            this.said.textContent = reply
                .split(/\n(?=  Unit )/)[0]
                .split("\n")
                .slice(-4)
                .join("\n")
                .trim();
            await this.readBreakpoints();
            await this.draw(answer);
        });
    }

    private async listBreakpoints() {
        const { listed_points = [] } = await this.send("info breakpoints");
        return listed_points.flatMap(({ kind, number, file, line }) =>
            kind.endsWith("break") && file && line ? [{ number, file, line }] : [],
        );
    }

    private async readBreakpoints() {
        editor.setBreakpoints(await this.listBreakpoints());
    }

    /** The debugger moves one on a line without code to the next, and the gutter then follows. */
    private async sendBreakpoints() {
        const nameOf = ({ file, line }: { file: string; line: number }) => `${file}:${line}`;
        const wanted = editor.breakpoints().map(nameOf);
        const known = await this.listBreakpoints();
        for (const point of known)
            if (!wanted.includes(nameOf(point))) await this.send(`delete ${point.number}`);
        for (const place of wanted)
            if (!known.map(nameOf).includes(place)) await this.send(`break ${place}`);
        const isUnchanged = editor.breakpoints().map(nameOf).join() === wanted.join();
        if (isUnchanged) await this.readBreakpoints();
    }

    private async draw({ status, cycle, file, line, address, node }: Answer) {
        const { registers = [], text } = await this.send("info registers");
        const { units = [] } = await this.send("info units");
        const { nodes = [] } = await this.send("info nodes");
        const output = await this.send("info output");
        this.before = this.values;
        this.values = new Map(registers.map(({ name, value }) => [name, value]));
        // An array that a register has pointed into is likely to be wanted.
        const pointedAt = [...text.matchAll(/\(&([^[)]+)\[/g)].map(([, name]) => name);
        this.arrays = [...new Set([...this.arrays, ...pointedAt])].slice(-MOST_ARRAYS_OFFERED);
        await this.drawMemory();
        await this.drawCode(status === "halted" ? undefined : address);
        const place = address ? `0x${address.toString(16)}` : line;
        const where = status === "halted" ? t("Ended", "已结束") : place;
        const entries: Figure[] = [
            ["cycle", t("Cycle", "周期"), cycle],
            ["line", address ? t("Address", "地址") : t("Line", "行"), where],
        ];
        if (nodes.length > 1)
            entries.push(["node", t("Node", "节点"), this.nodeChooser(node, nodes.length)]);
        fill(this.headline, [figures(entries)]);
        fill(this.registers, registerRows(registers, text, this.before));
        fill(this.units, [unitTable(units)]);
        fill(this.output, [card(t("Output", "输出"), report(output.text))]);
        this.output.hidden = !output.value;
        editor.mark(file && line && status !== "halted" ? { file, line } : null);
    }

    private async drawCode(address?: number) {
        this.code.hidden = !address;
        if (!address) return;
        const { text } = await this.send(`list *${address}`);
        fill(this.code, [card(t("Instructions", "指令"), report(text))]);
    }

    private nodeChooser(node: number, count: number) {
        const range = { type: "number", min: 0, max: count - 1, value: node };
        const onchange = (): void => this.command(`node ${input.value}`);
        const input = html("input", { ...range, "aria-label": t("Node", "节点"), onchange });
        return input;
    }

    private async drawMemory() {
        const typed = this.context.state.watch
            .split(/[;；]/)
            .map((text) => text.trim())
            .filter(Boolean);
        const rows = [];
        for (const expression of typed.length ? typed : this.arrays) {
            const { value, active, text, error } = await this.send(`print ${expression}`);
            const key = `print ${expression}`;
            this.values.set(key, value);
            const isGrid = Array.isArray(value) && !isInexact(value);
            const contents = isGrid
                ? valueCells(value, active, this.before.get(key))
                : report(error ?? text);
            rows.push(namedRow(expression, contents));
        }
        fill(this.memory, rows);
    }
}

export const debugView = defineView({
    id: "debug",
    section: "program",
    title: () => t("Debug", "调试"),
    initial,
    mount: (context) => new Debugger(context),
});
