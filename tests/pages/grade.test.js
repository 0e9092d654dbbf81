import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE, build, figure, open, scratchFile, texts } from "./harness.js";

function student(id, name, score, message, more = {}) {
    const status = message ? "wrong" : "passed";
    const tests = [
        {
            name: "n=65",
            status,
            score,
            max_score: 10,
            cycles: message ? null : 300,
            hidden: true,
            message,
        },
    ];
    return { id, name, score, max_score: 10, tests, ...more };
}

const GRADES = {
    format: 1,
    assignment: HOSTILE,
    submissions: [
        student("s10", "Ada", 10, ""),
        student("s9", HOSTILE, 2.5, `Y[64] ${HOSTILE}`, { late: true }),
        student("s11", "Bo", 0, "fault", { problem: "no file" }),
    ],
    summary: {
        count: 3,
        mean: 12.5 / 3,
        median: 2.5,
        max_score: 10,
        distribution: [
            { from: 0, to: 5, count: 2 },
            { from: 5, to: 10, count: 1 },
        ],
        most_failed: [{ name: "n=65", failed: 2 }],
        leaderboard: [{ rank: 1, id: "s10", name: "Ada", cycles: 300 }],
    },
};

function gradePage(grades) {
    const page = execFileSync(join(build, "tests/pages/grade_page_of"), {
        input: JSON.stringify(grades),
    });
    return open(scratchFile(".html", page));
}

test("the grades are summed up, sorted, searched and opened by keyboard", async () => {
    const page = await gradePage(GRADES);
    assert.equal(await page.title(), HOSTILE);
    assert.deepEqual([await figure(page, "Mean"), await figure(page, "Median")], ["4.17", "2.5"]);
    assert.deepEqual(await texts(page, "#distribution b"), ["2", "1"]);
    assert.deepEqual(await texts(page, "#failures td"), ["n=65", "2", ""]);
    assert.deepEqual(await texts(page, "#leaderboard td"), ["1", "s10", "Ada", "300"]);

    const ids = () => texts(page, ".student button");
    assert.deepEqual(await ids(), ["s9", "s10", "s11"]);
    await page.press("th button:text('Score')", "Enter");
    assert.deepEqual(await ids(), ["s11", "s9", "s10"]);
    await page.keyboard.press("Enter");
    assert.deepEqual(await ids(), ["s10", "s9", "s11"]);
    await page.fill("[type=search]", "y[64]");
    await page.press(".student button", "Enter");
    assert.deepEqual(await texts(page, ".student > tr:first-child td"), [
        "s9",
        HOSTILE,
        "2.5 / 10",
        "✗",
        "late",
    ]);
    assert.equal(await page.textContent(".tests pre"), `Y[64] ${HOSTILE}`);
});

test("an empty class has a page", async () => {
    const summary = {
        count: 0,
        mean: null,
        median: null,
        max_score: 10,
        distribution: [],
        most_failed: [],
        leaderboard: [],
    };
    const page = await gradePage({ ...GRADES, submissions: [], summary });
    assert.equal(await page.textContent("[role=status]"), "0 of 0 submissions");
});
