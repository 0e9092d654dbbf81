// The page of `chime grade`.
import { adoptTheme } from "./theme.js";
import {
    button,
    counted,
    html,
    masthead,
    meter,
    note,
    pageData,
    panel,
    rounded,
    say,
    stackingTable,
    table,
    tableRow,
} from "./dom.js";

/**
 * @typedef {object} Test
 * @property {string} name
 * @property {string} status
 * @property {number} score
 * @property {number} max_score
 * @property {number | null} cycles
 * @property {boolean} hidden
 * @property {string | null} message
 *
 * @typedef {object} Submission
 * @property {string} id
 * @property {string | null} name
 * @property {number | null} score
 * @property {number} max_score
 * @property {boolean} late
 * @property {number} late_penalty
 * @property {string} file
 * @property {Test[]} tests
 *
 * @typedef {object} Summary
 * @property {number} count
 * @property {number} marked
 * @property {number | null} mean
 * @property {number | null} median
 * @property {number} max_score
 * @property {{from: number, to: number, count: number}[]} distribution
 * @property {{name: string, failed: number}[]} most_failed
 * @property {{rank: number, id: string, name: string | null, cycles: number}[]} leaderboard
 * @property {{ids: string[], percent: number, same_sheet: boolean}[]} copies
 *
 * @typedef {{id: string | null, name: string, entry: string, cause: string, settle: string}} Need
 * @typedef {{entry: string, reason: string, needs_human: boolean}} Skipped
 *
 * @typedef {object} Grades
 * @property {string} assignment
 * @property {Submission[]} submissions
 * @property {Summary} summary
 * @property {Need[]} needs_human
 * @property {Skipped[]} skipped
 * @property {Record<string, string>} statuses in the page's language
 *
 * @typedef {{heading: string, align: string, key: (submission: Submission) => string | number}} Column
 */

/** @param {Test} test */
const hasPassed = (test) => test.status === "passed";

/** @param {Test} test */
const lookOf = (test) => (hasPassed(test) ? "good" : "bad");
/** @param {{score: number | null, max_score: number}} marked */
const pointsOf = ({ score, max_score }) =>
    score === null ? NO_MARK : `${rounded(score)} / ${rounded(max_score)}`;
/** @param {number | null} figure */
const orNone = (figure) => (figure === null ? say("none", "无") : rounded(figure));

const { assignment, submissions, summary, needs_human, skipped, statuses } = /** @type {Grades} */ (
    pageData()
);
const { distribution, most_failed, leaderboard, copies } = summary;
const NO_MARK = say("no mark", "未评分");
const FAILED = ["failed", say("failed", "失败")];
const STATUS_WORDS = [...Object.entries(statuses).flat(), ...FAILED, "no mark", NO_MARK];
const doubted = new Set(needs_human.map(({ id }) => id));

/** @param {Submission} submission */
function remarksOn({ id, late, late_penalty }) {
    const lateness = late_penalty
        ? say(`late, −${rounded(late_penalty)}`, `迟交，−${rounded(late_penalty)}`)
        : say("late", "迟交");
    return [doubted.has(id) && say("needs a human", "需人工处理"), late && lateness]
        .filter(Boolean)
        .join("; ");
}

/** @type {Column[]} */
const ALL_COLUMNS = [
    { heading: say("Id", "学号"), align: "l", key: (submission) => submission.id },
    { heading: say("Name", "姓名"), align: "l", key: (submission) => submission.name ?? "" },
    { heading: say("Score", "得分"), align: "r", key: (submission) => submission.score ?? -1 },
    {
        heading: say("Tests passed", "通过的测试"),
        align: "l",
        key: (submission) => submission.tests.filter(hasPassed).length,
    },
    { heading: say("Remarks", "备注"), align: "l", key: remarksOn },
];
const isFilled = ALL_COLUMNS.map(({ key }, i) => !i || submissions.some((one) => key(one) !== ""));
/** @type {<T>(cells: T[]) => T[]} */
const whereFilled = (cells) => cells.filter((_, i) => isFilled[i]);
const COLUMNS = whereFilled(ALL_COLUMNS);
const ALIGNMENT = COLUMNS.map(({ align }) => align).join("");

function distributionPanel() {
    const most = Math.max(1, ...distribution.map((bin) => bin.count));
    const bins = distribution.map(({ from, to, count }) => {
        const [low, high] = [from, to].map(rounded);
        const range = say(`${low} to\nunder ${high}`, `${low} 至\n不足 ${high}`);
        return html("li", {}, [
            html("b", {}, [String(count)]),
            html("span", { class: "column", style: `--size: ${(11 * count) / most}rem` }),
            html("small", {}, [from === to ? high : range]),
        ]);
    });
    return panel("distribution", say("Scores", "成绩分布"), [html("ol", {}, bins)]);
}

function failuresPanel() {
    const rows = most_failed.map(({ name, failed }) => [
        name,
        `${failed}`,
        meter(failed / summary.marked),
    ]);
    const headings = [say("Test", "测试"), say("Failed", "失败人数"), say("Share", "占比")];
    return panel("failures", say("Most-failed tests", "失败最多的测试"), [
        rows.length ? table("lrl", headings, rows) : note(say("No test failed.", "没有测试失败。")),
    ]);
}

function leaderboardPanel() {
    const hasNames = leaderboard.some(({ name }) => name);
    const rows = leaderboard.map(({ rank, id, name, cycles }) => [
        `${rank}`,
        id,
        ...(hasNames ? [name] : []),
        `${cycles}`,
    ]);
    const headings = [
        say("Rank", "名次"),
        say("Id", "学号"),
        ...(hasNames ? [say("Name", "姓名")] : []),
        say("Cycles", "拍数"),
    ];
    return panel("leaderboard", say("Leaderboard", "排行榜"), [
        rows.length
            ? table(hasNames ? "rllr" : "rlr", headings, rows)
            : note(say("No submission is ranked.", "没有提交参与排名。")),
    ]);
}

function needsPanel() {
    const rows = needs_human.map(({ id, name, entry, cause, settle }) => [
        name ? `${name} (${id})` : (id ?? entry),
        cause,
        html("code", {}, [settle]),
    ]);
    return panel("needs", say("Needs a human", "需人工处理"), [
        note(
            say(
                "To settle one, run the command again with its flag.",
                "加上对应的选项重新运行命令，即可处理该项。",
            ),
        ),
        stackingTable("lll", [say("Who", "学生"), say("Cause", "原因"), say("Flag", "选项")], rows),
    ]);
}

function copiesPanel() {
    const names = new Map(submissions.map(({ id, name }) => [id, name ? `${name} (${id})` : id]));
    const rows = copies.map(({ ids, percent, same_sheet }) => [
        percent ? `${percent}%` : "",
        ...ids.map((id) => names.get(id) ?? id),
        same_sheet ? say("the same question sheet", "同一份题目") : "",
    ]);
    return panel("copies", say("Likely copies", "疑似抄袭"), [
        note(say("These are for you to read, and change no mark.", "仅供查阅，不影响成绩。")),
        stackingTable(
            "rlll",
            [
                say("Alike", "相似度"),
                say("One", "一方"),
                say("The other", "另一方"),
                say("Remarks", "备注"),
            ],
            rows,
        ),
    ]);
}

function skippedPanel() {
    const rows = skipped.map(({ entry, reason }) => [entry, reason]);
    return panel("skipped", say("Skipped", "已跳过"), [
        table("ll", [say("Entry", "条目"), say("Reason", "原因")], rows),
    ]);
}

/** @param {Submission} submission */
function testsOf({ tests }) {
    const rows = tests.map((test) => [
        test.hidden ? say(`${test.name} (hidden)`, `${test.name}（隐藏）`) : test.name,
        html("span", { class: lookOf(test) }, [statuses[test.status] ?? test.status]),
        pointsOf(test),
        String(test.cycles ?? ""),
        html("pre", {}, [test.message ?? ""]),
    ]);
    const headings = [
        say("Test", "测试"),
        say("Status", "状态"),
        say("Score", "得分"),
        say("Cycles", "拍数"),
        say("Message", "说明"),
    ];
    return rows.length
        ? stackingTable("llrrl", headings, rows)
        : note(say("No test ran.", "未运行任何测试。"));
}

/**
 * A student's row, which opens to show the tests.
 * @param {Submission} submission
 */
function studentRows(submission) {
    const { id, name, file, score, tests } = submission;
    const rows = html("tbody", { class: "student" });
    const toggle = () => {
        const opens = opener.ariaExpanded === "false";
        opener.ariaExpanded = String(opens);
        if (!opens) return rows.lastChild?.remove();
        const graded = file ? note(say(`Graded ${file}.`, `评阅的文件：${file}。`)) : null;
        const cell = html("td", { colspan: COLUMNS.length }, [graded, testsOf(submission)]);
        rows.append(html("tr", { class: "tests" }, [cell]));
    };
    const opener = button(id, toggle, { class: "link", "aria-expanded": "false" });
    const marks = tests.map((test) =>
        html("span", { class: lookOf(test), title: test.name }, [hasPassed(test) ? "✓" : "✗"]),
    );
    const passed = html("span", { class: "marks" }, score === null ? [] : marks);
    const cells = [opener, name ?? "", pointsOf(submission), passed, remarksOn(submission)];
    rows.append(tableRow(ALIGNMENT, whereFilled(cells)));
    return rows;
}

/**
 * How its tests failed, or that it passed them all. Each is in English too, as --json has it.
 * @param {Submission} submission
 */
function statusesOf({ tests, score }) {
    if (score === null) return ["no mark", NO_MARK];
    const failures = tests.filter((test) => !hasPassed(test)).map(({ status }) => status);
    const keys = failures.length ? failures : ["passed"];
    return [...keys, ...keys.map((key) => statuses[key]), ...(failures.length ? FAILED : [])];
}

/**
 * A test's name finds those who failed it.
 * @param {Submission} submission
 */
function searchableText(submission) {
    const tests = submission.tests.flatMap((test) => [
        hasPassed(test) ? "" : test.name,
        test.message,
    ]);
    return [
        submission.id,
        submission.name,
        remarksOn(submission),
        ...statusesOf(submission),
        ...tests,
    ]
        .join("\n")
        .toLowerCase();
}

function studentsPanel() {
    const students = submissions.map((submission) => ({
        submission,
        rows: studentRows(submission),
        text: searchableText(submission),
        statuses: statusesOf(submission),
    }));
    const collator = new Intl.Collator(undefined, { numeric: true });
    const search = html("input", {
        type: "search",
        oninput: show,
        "aria-label": say("Search", "搜索"),
        placeholder: say(
            "Search ids, names, statuses, failed tests and messages",
            "搜索学号、姓名、状态、失败的测试和说明",
        ),
    });
    const tally = html("span", { class: "note", role: "status" });
    const sorters = COLUMNS.map(({ heading }, i) =>
        button(heading, () => sortBy(i), { class: "link" }),
    );
    const headings = tableRow(ALIGNMENT, sorters, "th");
    const head = html("thead", {}, [headings]);
    const list = html("table", {}, [head]);

    function show() {
        const wanted = search.value.trim().toLowerCase();
        // A status is meant as one, though names and messages may contain the word.
        const isStatus = STATUS_WORDS.includes(wanted);
        const found = students.filter((student) =>
            (isStatus ? student.statuses : student.text).includes(wanted),
        );
        // The head stays in place, so that its button keeps the focus.
        while (head.nextSibling) head.nextSibling.remove();
        for (const student of found) list.append(student.rows);
        tally.textContent = `${found.length} ${say("of", "/")} ${counted(students.length, "submission", "份提交")}`;
    }

    /** @param {number} column */
    function sortBy(column) {
        const rising = headings.cells[column].ariaSort !== "ascending";
        for (const cell of headings.cells) cell.ariaSort = null;
        headings.cells[column].ariaSort = rising ? "ascending" : "descending";
        students.sort((left, right) => {
            const [a, b] = [left, right].map(({ submission }) => COLUMNS[column].key(submission));
            const order = typeof a === "number" ? a - Number(b) : collator.compare(a, String(b));
            return rising ? order : -order;
        });
        show();
    }

    sortBy(0);
    return panel("students", say("Submissions", "提交"), [
        html("div", { class: "tools" }, [search, tally]),
        list,
    ]);
}

adoptTheme();
document.body.append(
    masthead(assignment, say("Grades, with the hidden tests", "成绩（含隐藏测试）"), [
        [say("Submissions", "提交"), String(summary.count)],
        [say("Mean", "平均分"), orNone(summary.mean)],
        [say("Median", "中位数"), orNone(summary.median)],
        [say("Out of", "满分"), rounded(summary.max_score)],
    ]),
    html("main", {}, [
        needs_human.length > 0 && needsPanel(),
        html("div", { class: "panels" }, [
            distributionPanel(),
            failuresPanel(),
            leaderboardPanel(),
        ]),
        summary.copies.length > 0 && copiesPanel(),
        studentsPanel(),
        skipped.length > 0 && skippedPanel(),
    ]),
);
