// What a run's page says of waits and elements, on machines where no simple rule would give it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pageOf, scratchFile, texts } from "./harness.js";
import { goTo, row, vector } from "./run_page.js";

const DATA = ".data\nX: .double 1,0,0,4,5,0,0,8\nY: .space 1024\n.text\n";
const dlxv = (code) => `${DATA}LI VLR,8\n${code}`;
const riscv = (code) => `${DATA}main: la a1,X\nvsetivli t0,8,e64,m2,ta,ma\n${code}\nli a0,0;ret`;

/** Instructions are separated by semicolons, and settings by blanks. */
function open(program, settings, ...more) {
    const source = scratchFile(".s", `${program.replaceAll(";", "\n")}\n`);
    const flags = settings.split(" ").flatMap((setting) => ["--set", setting]);
    return pageOf("run", [source, ...flags, "--timeline", ...more]);
}

// The instruction marked ? waits for the one marked !, or for none if none is marked.
const WAITS = [
    ["chain from", dlxv("!LV V1,X;LI VLR,0;LV V1,Y;LI VLR,8;?ADDV.D V2,V1,V1"), "lanes=1"],
    ["chain from", riscv("vmv1r.v v5,v9;!vle64.v v4,(a1);?vmv1r.v v8,v5"), "vlen=256"],
    ["busy unit", dlxv("!LV V1,X;LV V2,X;?LV V3,X"), "units.mem=2"],
    ["busy unit", dlxv("!ADDV.D V1,V2,V2;?ADD.D F0,F2,F2"), "units.arith=1"],
    [
        "queue",
        dlxv("DIVV.D V1,V2,V2;!SV Y,V1;MULV.D V4,V1,V1;?LV V3,X"),
        "order=per-unit queue_depth=1 units.mem=2",
    ],
    ["overwrite", dlxv("!DIVV.D V1,V2,V2;MULV.D V3,V2,V2;?ADDV.D V1,V2,V2"), "lanes=1"],
    ["same memory", dlxv("!SV Y,V1;LV V2,Y;?LV V3,Y"), "order=per-unit units.mem=3"],
    ["same memory", dlxv("!SV Y,V1;SV X,V1;?LV V3,Y"), "issue_cycles=0 units.mem=3"],
    ["convoy", dlxv("!DIVV.D V1,V2,V2;LV V3,X;?LV V4,X"), "overlap=convoy"],
    ["busy bank", dlxv("LV V1,X;?LV V2,X"), "banks=2"],
];

test("a wait names the instruction that it was for", async () => {
    for (const [reason, program, settings] of WAITS) {
        const marked = (mark) =>
            program
                .split(/[;\n]/)
                .find((line) => line[0] === mark)
                ?.slice(1);
        const { page } = await open(program.replace(/[!?]/g, ""), settings);
        await row(page, marked("?")).click();
        const wait = page.locator("#inspector tr").first();
        assert.ok((await wait.textContent()).includes(reason), await wait.textContent());
        assert.deepEqual(await texts(wait, "button"), [marked("!") ?? []].flat(), program);
    }
});

test("a cause before the window is not mistaken for an older writer within it", async () => {
    const program = dlxv("DIV.D F0,F2,F2;ADD.D F0,F2,F2;MULVS.D V1,V2,F0");
    const { page } = await open(program, "scalar.div=40", "--window", "12");
    await row(page, "MULVS").click();
    const wait = page.locator("#inspector tr").first();
    assert.match(await wait.textContent(), /scalar operand \(F0\)\.$/);
});

/** What `read` gives in each cycle from `first` on, with a dot for nothing. */
async function film(page, first, count, read) {
    const frames = [];
    for (let cycle = first; cycle < first + count; cycle++) {
        await goTo(page, cycle);
        frames.push((await read()) || ".");
    }
    return frames.join(" ");
}

const cells = (page, unit) => page.locator(".pipeline", { hasText: unit }).locator(".stages span");
const entering = (page, unit) => () => cells(page, unit).first().textContent();
const leaving = (page, unit) => () => cells(page, unit).last().textContent();
const arriving = (page, name) => () =>
    page
        .locator(`[data-register=${name}] .values .fresh`)
        .evaluateAll((all) => all.map((cell) => cell.dataset.element).join());

test("busy banks leave their gaps where they fall, in a chained instruction too", async () => {
    const { page, json } = await open(dlxv("LV V1,X;ADDV.D V2,V1,V1"), "banks=4 bank_busy=6");
    const [load, add] = json.timeline;
    const bursts = "0 1 2 3 . . 4 5 6 7";
    assert.equal(await film(page, load.start, 10, entering(page, "memory")), bursts);
    assert.equal(await film(page, add.first_result, 10, arriving(page, "V2")), bursts);
});

test("skipped elements never enter, and the others keep their numbers", async () => {
    const program = dlxv("LV V1,X;SNEVS.D V1,F0;MULV.D V2,V1,V1");
    const { page, json } = await open(program, "masked_elements=skipped");
    const { start, first_result } = json.timeline.at(-1);
    assert.equal(await film(page, start, 5, entering(page, "multiply")), "0 3 4 7 .");
    assert.equal(await film(page, first_result, 4, arriving(page, "V2")), "0 3 4 7");
    assert.equal((await vector(page, "V2")).slice(0, 8).join(), "1,0,0,16,25,0,0,64");
});

test("no element leaves a reduction", async () => {
    const { page, json } = await open(dlxv("SUMV.D F0,V1"), "lanes=1");
    assert.equal(await film(page, json.timeline[0].first_result, 2, leaving(page, "add")), ". .");
    assert.match(await page.textContent("#pipelines"), /SUMV.*Reductions .* are not drawn/);
});

test("packed results arrive at their instruction's rate, whatever their own width", async () => {
    const program = riscv("vmsne.vi v0,v8,1;vlseg2e64.v v4,(a1);vmv1r.v v12,v5;vmv1r.v v13,v6");
    const { page, json } = await open(program, "vlen=256 lanes=2");
    const [compare, load] = json.timeline;
    assert.equal(
        await film(page, compare.first_result, 4, arriving(page, "v0")),
        "0,1 2,3 4,5 6,7",
    );
    // A group is both fields of one element, and v5 begins at the fifth.
    assert.equal(await film(page, load.first_result, 3, leaving(page, "memory")), "0 1 2");
    assert.equal(await film(page, load.first_result + 3, 3, arriving(page, "v5")), ". 0 1");
    assert.equal(await film(page, load.first_result, 3, arriving(page, "v6")), "0 1 2");
});
