// A student's lab: the task, and the visible tests, which follow each edit.
import { editor } from "../../editor/editor.ts";
import { choose, readFiles } from "../../shell/files.ts";
import { openWork } from "../../shell/storage.ts";
import { showView, work } from "../../shell/work.ts";
import { button, type Child, fill, html, note } from "../../ui/dom.ts";
import { download } from "../../ui/export.ts";
import { attempt, showDialog } from "../../ui/notices.ts";
import { t } from "../../ui/preferences.ts";
import { card, figures } from "../../ui/results.ts";
import { type Ask, defineView, type Mounted } from "../view.ts";
import { builtInLab, handoutOf, readyLabs, resumeLab, workOfHandout } from "./handout.ts";
import "./labs.css";
import { markdown } from "./markdown.ts";
import { ASSIGNMENT, isAssignment, isZip, labFolder, takeDrops } from "./uploads.ts";

interface Mark {
    name: string;
    status: string;
    score: number;
    max_score: number;
    cycles: number | null;
    message: string;
}

interface Graded {
    submissions: { score: number | null; max_score: number; tests: Mark[] }[];
}

const isLabOpen = () => Object.hasOwn(work.files, ASSIGNMENT);

// prettier-ignore
const statusWords = (): Record<string, string> => ({
    passed: t("Passed", "通过"), slow: t("Too slow", "太慢"), wrong: t("Wrong", "结果错误"),
    rule: t("Breaks a rule", "违反要求"), overrun: t("Overrun", "越界写入"), deadlock: t("Deadlock", "死锁"),
    limit: t("Over a limit", "超出限额"), fault: t("Fault", "运行出错"), error: t("Error", "无法汇编"),
});

async function openHandout(given: File[]) {
    const handout = await workOfHandout(await labFolder(given));
    if (handout) openWork(handout);
}

/** It opens as another work, so the answer that was on show is kept too. */
async function openAnswer([file]: File[]) {
    const [text] = Object.values((await readFiles([file])) ?? {});
    if (text !== undefined) openWork({ ...work, files: { ...work.files, [work.main]: text } });
}

function openDropped(files: File[]) {
    const isAnswer =
        isLabOpen() && files.length === 1 && !isZip(files[0]) && !isAssignment(files[0]);
    return isAnswer ? openAnswer(files) : openHandout(files);
}

/** Each FILE:LINE becomes a way to that line. */
function linked(message: string): Child[] {
    const names = Object.keys(work.files).map((name) =>
        name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    );
    return message.split(new RegExp(`((?:${names.join("|")}):\\d+)`)).map((piece, i) => {
        if (i % 2 === 0) return piece;
        const [file, line] = piece.split(/:(?=\d+$)/);
        return button(piece, () => editor.goTo(file, Number(line)), { class: "link" });
    });
}

function markRow({ name, status, score, max_score, cycles, message }: Mark) {
    const isPassed = status === "passed";
    const debug = () => showView("debug", { test: name, assignment: ASSIGNMENT });
    const time =
        cycles === null ? "" : t(` · ${cycles} cycle${cycles === 1 ? "" : "s"}`, ` · ${cycles} 拍`);
    return html("li", { "data-test": name, "data-status": status }, [
        html("header", {}, [
            html("b", { class: isPassed ? "good" : "bad" }, [
                `${isPassed ? "✓" : "✗"} ${statusWords()[status] ?? status}`,
            ]),
            html("b", {}, [name]),
            html("span", { class: "note" }, [`${score} / ${max_score}${time}`]),
            status === "error" ? null : button(t("Debug", "调试"), debug, { class: "debug" }),
        ]),
        message ? html("p", {}, linked(message)) : null,
    ]);
}

/** The assembler's own diagnostics, which the editor underlines. */
async function underlineErrors(ask: Ask, { name }: Mark) {
    const options = { test: name, assignment: ASSIGNMENT };
    await ask({ command: "run", operands: [work.main], options, files: work.files }).catch(
        () => {},
    );
}

function mountLab(): Mounted {
    const headline = html("div");
    const marks = html("ul", { class: "marks" });
    const task = html("section", { id: "task", class: "card" });
    const stopTaking = takeDrops(openDropped);
    let dialog: HTMLDialogElement | undefined;
    const save = () => download(work.main, work.files[work.main]);
    return {
        controls: [
            headline,
            button(t("Save the answer", "保存答案"), save, { id: "save-answer", class: "primary" }),
            button(t("Open an answer…", "打开答案…"), () => choose(openAnswer, "file"), {
                id: "open-answer",
            }),
            button(
                t("Another lab", "其他实验"),
                () => (dialog = showDialog(t("Another lab", "其他实验"), [chooser()])),
                { id: "other-lab" },
            ),
        ],
        results: html("div", {}, [
            html("div", { class: "columns lab" }, [
                task,
                card(t("Visible tests", "公开测试"), marks),
            ]),
        ]),
        async refresh(ask, signal) {
            const { main, files } = work;
            fill(task, [markdown(files["README.md"] ?? files["handout.md"] ?? "")]);
            const { result } = await ask<Graded>({
                command: "grade",
                operands: [ASSIGNMENT, main],
                options: { student: "student" },
                files,
            });
            const [{ score, max_score, tests }] = result.submissions;
            if (tests[0]?.status === "error") await underlineErrors(ask, tests[0]);
            signal.throwIfAborted();
            fill(headline, [
                figures([
                    ["score", t("Visible tests", "公开测试得分"), `${score ?? "–"} / ${max_score}`],
                ]),
            ]);
            fill(marks, tests.map(markRow));
        },
        leave() {
            stopTaking();
            dialog?.close();
        },
    };
}

function readyButton([name, files]: [string, Record<string, string>]) {
    async function start() {
        const handout = await handoutOf(files);
        if (handout) resumeLab(handout);
    }
    const title = /^# (.*)/.exec(files["handout.md"])?.[1] ?? name;
    return button([title, html("small", {}, [name])], () => attempt(start), { "data-lab": name });
}

function chooser() {
    const [builtIn, ready] = [builtInLab(), Object.entries(readyLabs())];
    return html("div", { class: "results" }, [
        html("section", { class: "card slot" }, [
            html("h2", {}, [t("Open your handout", "打开实验材料")]),
            note(
                t(
                    "Drop its zip or folder here. Nothing is uploaded.",
                    "把 zip 文件或文件夹拖到这里。不会上传任何内容。",
                ),
            ),
            html("div", { class: "controls" }, [
                builtIn &&
                    button(t("This page's lab", "本页自带的实验"), () => resumeLab(builtIn), {
                        class: "primary",
                    }),
                button(t("Zip or files…", "zip 或文件…"), () => choose(openHandout, "files"), {
                    id: "open-handout",
                }),
                button(t("Folder…", "文件夹…"), () => choose(openHandout, "folder")),
            ]),
        ]),
        ready.length
            ? card(
                  t("Or practise", "或选一个练习"),
                  html("div", { class: "ready" }, ready.map(readyButton)),
              )
            : null,
    ]);
}

const mountChooser = (): Mounted => ({
    results: chooser(),
    refresh: async () => {},
    leave: takeDrops(openHandout),
});

export const labView = defineView({
    id: "lab",
    section: "labs",
    title: () => t("Your lab", "我的实验"),
    get hasEditor() {
        return isLabOpen();
    },
    initial: {},
    mount: () => (isLabOpen() ? mountLab() : mountChooser()),
});
