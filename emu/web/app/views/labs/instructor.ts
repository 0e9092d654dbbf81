// The instructor's desk: hand a lab out, and grade a class.
import type { Request, Response } from "../../engine/client.ts";
import { choose } from "../../shell/files.ts";
import { fetchResponse } from "../../shell/service.ts";
import { button, type Child, fill, html, note } from "../../ui/dom.ts";
import { download, exportButton } from "../../ui/export.ts";
import { type Choice, controlRow, drawer, field, selectInput, textInput } from "../../ui/form.ts";
import { attempt, showDialog } from "../../ui/notices.ts";
import { PageFrame } from "../../ui/page_frame.ts";
import { t } from "../../ui/preferences.ts";
import { reportCards } from "../../ui/report.ts";
import { card, figures, report } from "../../ui/results.ts";
import { commandCard, withOptions } from "../command_card.ts";
import { type Ask, type Context, defineView, type Mounted } from "../view.ts";
import { handoutOf, type LabFiles, labRequest, pageWith, readyLabs } from "./handout.ts";
import { decisionButtons, type Need, needsCard } from "./needs.ts";
import { contentsOf, isAssignment, labFolder, takeDrops } from "./uploads.ts";

interface Graded {
    summary: { count: number; marked: number };
    needs_human: Need[];
    gradebook?: { filled: number };
}

type Slot = "lab" | "class" | "gradebook" | "groups";

const PAGE = "results.html";
/** The desk has a list of its own, which can settle them. */
const WITHOUT_NEEDS = "<style>#needs { display: none }</style>";
const FEEDBACK = "feedback.zip";

/** Solutions, students' work and marks stay in memory: the open work is stored, and goes into links. */
const desk = {
    slots: {} as Partial<Record<Slot, { name: string; files: LabFiles }>>,
    options: {} as Record<string, string>,
    decisions: [] as string[],
};

const topNames = (paths: string[]) => [...new Set(paths.map((path) => path.split("/")[0]))];
const isTable = ({ name }: File) => /^[^/]*\.(csv|tsv|xlsx?)$/i.test(name);

function gradeRequest(): Request | null {
    const { lab, class: students, gradebook, groups } = desk.slots;
    if (!lab || !students) return null;
    const { column = "", "id-column": ids = "", "out-of": outOf = "", ...others } = desk.options;
    const filling = gradebook && {
        gradebook: gradebook.name,
        groups: groups?.name ?? "",
        column,
        "id-column": ids,
        "out-of": outOf,
    };
    const options = { ...others, ...filling, settle: desk.decisions, feedback: FEEDBACK };
    const request = labRequest("grade", lab.files, options);
    return {
        ...request,
        operands: [...request.operands, ...topNames(Object.keys(students.files))],
        files: { ...students.files, ...gradebook?.files, ...groups?.files, ...request.files },
    };
}

async function savePage(name: string, lab: LabFiles) {
    const handout = await handoutOf(lab);
    if (handout) download(`${name}.html`, pageWith(handout));
}

async function saveZip(name: string, lab: LabFiles) {
    const { files } = await fetchResponse(
        labRequest("lab handout", lab, { output: "handout.zip" }),
    );
    download(`${name}-handout.zip`, files["handout.zip"]);
}

function downloads(request: Request, { files }: Response<Graded>) {
    const scores = async () => (await fetchResponse(withOptions(request, { csv: true }))).text;
    const labels: Record<string, string> = {
        [FEEDBACK]: t("Feedback", "反馈"),
        [PAGE]: t("Report", "报告"),
    };
    const gradebook = t("Filled gradebook", "已填好的成绩表");
    const saves = Object.entries(files).map(([name, contents]) => {
        const looks = { class: name in labels ? "" : "primary", "data-file": name };
        return exportButton(name, () => contents, labels[name] ?? gradebook, looks);
    });
    const table = exportButton("scores.csv", scores, t("Scores", "各项得分"), { class: "" });
    return controlRow(...saves, table);
}

class Desk implements Mounted {
    private readonly slots = html("div", { class: "slots" });
    private readonly decisions = html("div", { id: "decisions", class: "examples" });
    private readonly outcome = html("div", { class: "results" });
    private readonly command = html("div");
    private readonly frame = new PageFrame(t("The class's results", "全班成绩"));
    readonly controls = [this.slots, this.optionsDrawer(), this.decisions];
    readonly results = html("div", {}, [this.outcome, this.frame.element, this.command]);
    readonly leave = takeDrops((files, target) => this.takeDropped(files, target));
    private wantsCheck = false;

    constructor(private readonly context: Context) {
        this.drawControls();
    }

    private changed() {
        this.drawControls();
        this.context.update({});
    }

    private async take(slot: Slot, given: File[]) {
        const question = t("Discard the cases that you settled?", "要放弃已做的处理决定吗？");
        const discards = (slot === "lab" || slot === "class") && desk.decisions.length;
        if (discards && !confirm(question)) return;
        const files = await contentsOf(slot === "lab" ? await labFolder(given) : given);
        const names = topNames(given.map(({ name }) => name));
        const labName = names.length > 1 ? "lab" : names[0].replace(/\.(zip|yaml)$/i, "");
        desk.slots[slot] = { name: slot === "lab" ? labName : names.join(", "), files };
        // A decision about one class or lab says nothing about another.
        if (slot === "lab" || slot === "class") desk.decisions = [];
        this.changed();
    }

    private async takeDropped(files: File[], target: Element) {
        // Students hand in assignment files too, so elsewhere one is the lab only until there is a lab.
        const isFirstLab = !desk.slots.lab && files.some(isAssignment);
        if (isFirstLab || target.closest?.("#slot-lab")) return this.take("lab", files);
        const [tables, others] = [files.filter(isTable), files.filter((file) => !isTable(file))];
        if (tables.length > 1)
            throw new Error(t("Drop one gradebook at a time.", "一次只能拖入一张成绩表。"));
        if (tables.length) await this.take("gradebook", tables);
        if (others.length) await this.take("class", others);
    }

    private chooser(slot: Slot, label: string, kind: Parameters<typeof choose>[1]) {
        const open = () => choose((files) => this.take(slot, files), kind);
        return button(label, open, { id: `choose-${slot}-${kind}` });
    }

    private remover(slot: Slot) {
        const remove = () => {
            delete desk.slots[slot];
            this.changed();
        };
        return desk.slots[slot] ? button(t("Remove", "移除"), remove, { class: "quiet" }) : null;
    }

    private slotCard(slot: Slot, heading: string, hint: string, ...rows: Child[][]) {
        const name = desk.slots[slot]?.name;
        return html("section", { id: `slot-${slot}`, class: `card slot ${name ? "filled" : ""}` }, [
            html("h2", {}, [heading]),
            name ? html("p", { class: "good" }, [`✓ ${name}`]) : note(hint),
            ...rows.map((row) => controlRow(...row)),
        ]);
    }

    private readyChooser() {
        const ready = readyLabs();
        const take = (name: string) => {
            if (!name) return;
            desk.slots.lab = { name, files: ready[name] };
            desk.decisions = [];
            this.changed();
        };
        const label = t("Ready lab…", "现成实验…");
        const attributes = { name: "ready", id: "ready", "aria-label": label };
        const { lab } = desk.slots;
        const isReady =
            lab && lab.name in ready && typeof lab.files["assignment.yaml"] === "string";
        const shown = isReady ? lab.name : "";
        return Object.keys(ready).length
            ? selectInput(shown, [["", label], ...Object.keys(ready)], take, attributes)
            : null;
    }

    private handoutButtons() {
        const { lab } = desk.slots;
        if (!lab) return [];
        const check = () => {
            this.wantsCheck = true;
            this.context.update({});
        };
        const holds = t("It holds no solution and no hidden test.", "其中不含参考答案和隐藏测试。");
        return [
            button(
                t("Save the students' page", "保存学生用页面"),
                () => attempt(() => savePage(lab.name, lab.files)),
                { id: "save-page", class: "primary", title: holds },
            ),
            button(t("As a zip", "存为 zip"), () => attempt(() => saveZip(lab.name, lab.files)), {
                id: "save-handout",
                title: holds,
            }),
            button(t("Check", "检查"), check, { id: "check-lab" }),
        ];
    }

    private drawControls() {
        const focused = document.activeElement?.id;
        const [zip, folder] = [t("Zip or files…", "zip 或文件…"), t("Folder…", "文件夹…")];
        const groups = desk.slots.groups?.name ?? t("Groups…", "分组表…");
        fill(this.slots, [
            this.slotCard(
                "lab",
                t("1. The lab", "1. 实验"),
                t(
                    "Drop the folder with assignment.yaml, to hand it out as one page or to grade it.",
                    "拖入含 assignment.yaml 的文件夹，即可生成学生用页面或批改作业。",
                ),
                [
                    this.chooser("lab", folder, "folder"),
                    this.chooser("lab", zip, "files"),
                    this.readyChooser(),
                ],
                this.handoutButtons(),
            ),
            this.slotCard(
                "class",
                t("2. The class", "2. 学生提交"),
                t(
                    "Drop the zip from Canvas, Moodle or Blackboard. Nothing is uploaded or stored.",
                    "拖入从教学平台下载的 zip。不会上传或存储任何内容。",
                ),
                [
                    this.chooser("class", zip, "files"),
                    this.chooser("class", folder, "folder"),
                    this.remover("class"),
                ],
            ),
            this.slotCard(
                "gradebook",
                t("3. The gradebook", "3. 成绩表"),
                t("Drop it as CSV, to have it filled in.", "拖入 CSV 成绩表，即可自动填写。"),
                [this.chooser("gradebook", "CSV…", "file"), this.remover("gradebook")],
                desk.slots.gradebook
                    ? [this.chooser("groups", groups, "file"), this.remover("groups")]
                    : [],
            ),
        ]);
        const undo = (answer: string) =>
            this.decide(desk.decisions.filter((other) => other !== answer));
        fill(this.decisions, decisionButtons(desk.decisions, undo));
        if (focused) document.getElementById(focused)?.focus();
    }

    private decide(decisions: string[]) {
        desk.decisions = [...new Set(decisions)];
        this.changed();
    }

    private optionsDrawer() {
        const set = (name: string) => (value: string) => {
            desk.options[name] = value.trim();
            this.context.update({});
        };
        const automatic = t("automatic", "自动");
        const box = (name: string, label: string, placeholder = automatic) =>
            field(
                label,
                textInput(desk.options[name] ?? "", set(name), { name, size: 12, placeholder }),
            );
        const platforms: Choice[] = [["", automatic], "canvas", "moodle", "blackboard", "plain"];
        const { platform = "" } = desk.options;
        return drawer(t("Columns, platform and encoding", "列、平台与编码"), [
            box("column", t("Column for the marks", "成绩列")),
            box("id-column", t("Column of ids", "学号列")),
            box("out-of", t("Marks out of", "满分")),
            field(
                t("Platform", "平台"),
                selectInput(platform, platforms, set("platform"), { name: "platform" }),
            ),
            box("encoding", t("Encoding, such as GBK", "编码，如 GBK"), "UTF-8"),
        ]);
    }

    private async showCheck(ask: Ask, lab: LabFiles) {
        const response = await ask(labRequest("lab check", lab));
        const warnings = response.messages ? report(response.messages) : null;
        showDialog(t("Does only the reference earn full marks?", "是否只有参考答案能得满分？"), [
            warnings,
            ...reportCards(response),
        ]);
    }

    async refresh(ask: Ask, signal: AbortSignal) {
        const { lab } = desk.slots;
        const [request, wantsCheck] = [gradeRequest(), this.wantsCheck];
        this.wantsCheck = false;
        if (lab && wantsCheck) await this.showCheck(ask, lab.files);
        this.results.hidden = !request;
        if (!request) return;
        const response = await ask<Graded>(withOptions(request, { html: PAGE }));
        const { summary, needs_human, gradebook } = response.result;
        const headline = figures([
            ["count", t("Submissions", "提交数"), summary.count],
            ["filled", t("Marks entered", "已填入成绩"), gradebook?.filled],
            ["needs", t("Need a human", "需人工处理"), needs_human.length],
        ]);
        fill(this.outcome, [
            html("section", { class: "card headline" }, [headline, downloads(request, response)]),
            needsCard(needs_human, (answer) => this.decide([...desk.decisions, answer])),
        ]);
        fill(this.command, [
            card(t("Report", "报告"), report(response.text)),
            commandCard(request),
        ]);
        await this.frame.show(response.files[PAGE] + WITHOUT_NEEDS, signal);
    }
}

export const instructorView = defineView({
    id: "instructor",
    section: "labs",
    title: () => t("Instructor", "教师"),
    initial: {},
    mount: (context) => new Desk(context),
});
