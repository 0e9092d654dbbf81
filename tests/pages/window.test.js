import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { chime, figure, pageOf, scratchFile } from "./harness.js";
import { goTo, scalar, vector } from "./run_page.js";

const COUNTER = "LI R2,400000\nloop: DADDI R1,R1,#1\nDSUBI R2,R2,#1\nBNEZ R2,loop\nHALT\n";

test("a million instructions show as a window, which says so and can be moved", async () => {
    const source = [scratchFile(".s", COUNTER)];
    const { page, json, path } = await pageOf("run", source);
    assert.ok(json.instructions > 1e6 && statSync(path).size < 1e7);
    assert.equal(await figure(page, "Cycles"), `${json.cycles}`);
    const [, last, next] = /cycles 0 to (\d+) of 1200002.*--window (\d+)/.exec(
        await page.textContent("#window"),
    );
    assert.equal(+next, +last + 1);
    await goTo(page, last);
    assert.equal(await scalar(page, "R1"), `${Math.floor((+last + 1) / 3)}`);

    const later = (await pageOf("run", source, "--window 900000..900100")).page;
    assert.match(await later.textContent("#window"), /cycles 900000 to 900100 of/);
    assert.equal(await scalar(later, "R1"), "300000");
    await goTo(later, 900100);
    assert.equal(await scalar(later, "R1"), "300033");
});

test("elements and nodes can be chosen", async () => {
    const source = scratchFile(".s", "NODEID R1\nCVI V1,R1\nHALT\n");
    const machine = "--set mvl=1024 --set net.topology=ring:32";
    const { page, json } = await pageOf(
        "run",
        [source],
        machine,
        "--window nodes=20..21 --window elements=1000",
    );
    assert.match(
        await page.textContent("#window"),
        /nodes 20 to 21 of 32, and elements 1000 to 1023 of 1024/,
    );
    await goTo(page, json.cycles);
    assert.deepEqual((await vector(page, "V1")).slice(0, 2), ["20000", "20020"]);
});

test("long lines that escape to six times their size stay under the limit", () => {
    const source = scratchFile(
        ".s",
        `ADDV V1,V1,V2 ; ${"<".repeat(300)}\n`.repeat(20000) + "HALT\n",
    );
    const path = scratchFile(".html");
    chime("run", [source], "--html", [path]);
    assert.ok(statSync(path).size > 1e6 && statSync(path).size < 1e7);
});
