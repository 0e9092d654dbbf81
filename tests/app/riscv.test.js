import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { appTest, enter, figure, root, saved, settled, showView, typeProgram } from "./harness.js";

const PROGRAM = `        .globl  _start
_start: jal     fill    #once
        li      a0, 3; li a7, 93
        ecall
fill:   vsetivli zero, 5, e16, m1, ta, ma
        vid.v   v8
        ret
`;

const texts = (page, selector) => page.locator(selector).allTextContents();

function linked(source) {
    const folder = mkdtempSync(join(tmpdir(), "chime-"));
    try {
        writeFileSync(join(folder, "fill.s"), source);
        const words = [join(root, "build/web/chime.cjs"), "asm", "fill.s", "-o", "fill"];
        assert.equal(spawnSync(process.execPath, words, { cwd: folder }).status, 0);
        // Without chime's notes it has no lines, like a compiler's.
        const text = readFileSync(join(folder, "fill"), "latin1");
        return Buffer.from(text.replaceAll("chime", "other"), "latin1");
    } finally {
        rmSync(folder, { recursive: true });
    }
}

appTest("RISC-V is told apart, coloured, explained and completed", async (page) => {
    await typeProgram(page, PROGRAM);
    await settled(page);
    assert.equal(await figure(page, "exit_code"), "3");
    assert.deepEqual(await texts(page, "#side .comment"), ["#once"]);
    assert.deepEqual(await texts(page, "#side .vector-mnemonic"), ["vid.v"]);
    await page.keyboard.type("vfmac");
    await page.click(".cm-completionLabel:has-text('vfmacc.vf')");
    await page.click("#language");
    await page.hover(".cm-line >> text=vfmacc.vf");
    assert.match(await page.textContent(".help"), /vd = vs1 \* vs2 \+ vd，只舍入一次/);
});

appTest("the timeline shows a register at its writer's width", async (page) => {
    await enter(page, "machine", "saturn");
    await typeProgram(page, PROGRAM);
    await settled(page);
    const frame = page.frameLocator("iframe:visible");
    await frame.locator("input[type=range]").first().press("End");
    const values = await texts(frame, '[data-register="v8"] .values code');
    assert.deepEqual(values.join(" "), `0 1 2 3 4${" 0".repeat(11)}`);
});

appTest("an ELF file runs, is debugged, and is saved as it came", async (page) => {
    const buffer = linked(PROGRAM);
    await page.click("#open");
    const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.click("#choose-files"),
    ]);
    await chooser.setFiles({ name: "fill", mimeType: "application/octet-stream", buffer });
    await page.waitForSelector('[data-figure="exit_code"]');
    await enter(page, "counted", "fill");
    assert.equal(await figure(page, "instructions"), "3");
    assert.deepEqual((await saved(page, "#save")).bytes, buffer);
    await showView(page, "program", "debug");
    for (const line of ["advance fill", "step 2"]) {
        await page.fill('[name="command"]', line);
        await page.keyboard.press("Enter");
        await page.waitForSelector('.results[aria-busy="false"]');
    }
    assert.match(await page.textContent("#instructions"), /=> \S+ +fill\+0x8: ret/);
    assert.deepEqual(await texts(page, '[data-name="v8"] code'), ["0", "1", "2", "3", "4"]);
});
