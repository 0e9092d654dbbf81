// Remakes the manual's screenshots: node tests/pages/pictures.js. It needs pngquant.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, program, root } from "./places.js";

const WIDTH = 1280;
const scratch = mkdtempSync(join(tmpdir(), "chime-pictures-"));
const browser = await launch();

/** The page of a run from its top to the selected instruction's panel. `line` is clicked. */
async function takePicture(name, { folder, command, line, cycle, height }) {
    const path = join(scratch, `${name}.html`);
    execFileSync(program, ["run", ...command.split(" "), "--html", path], { cwd: folder });
    const page = await browser.newPage({ viewport: { width: WIDTH, height }, offline: true });
    await page.goto(pathToFileURL(path).href);
    if (line)
        await page
            .locator(".row code")
            .nth(line - 1)
            .click();
    if (cycle) await page.fill("[type=range]", `${cycle}`);
    await page.evaluate(() => document.activeElement.blur());
    await page.mouse.move(0, 0);
    const panel = await page.locator("#inspector").boundingBox();
    const clip = { x: 0, y: 0, width: WIDTH, height: Math.ceil(panel.y + panel.height) + 4 };
    const input = await page.screenshot({ clip, fullPage: true });
    const small = execFileSync("pngquant", ["--strip", "--nofs", "--speed=1", "128", "-"], {
        input,
    });
    writeFileSync(join(root, "docs/pictures", `${name}.png`), small);
}

try {
    await takePicture("report", {
        folder: root,
        command: "programs/daxpy/fragment.s -m textbook --n 128",
        cycle: 140,
        height: 800,
    });
    const faulty = readFileSync(join(root, "programs/walkthrough/faulty.s"), "utf8");
    writeFileSync(join(scratch, "fixed.s"), faulty.replace("BLT ", "BLE "));
    await takePicture("walkthrough", {
        folder: scratch,
        command: "fixed.s",
        line: 21,
        height: 860,
    });
} finally {
    await browser.close();
    rmSync(scratch, { recursive: true });
}
