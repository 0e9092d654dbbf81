// Runs chime, and opens what it writes in headless Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const build = resolve(root, process.env.BUILD ?? "build");
const scratch = mkdtempSync(join(tmpdir(), "chime-pages-"));
let files = 0;
let browser;
let opened = [];

/** It would end the data's element, and then run, if anything took it for markup. */
export const HOSTILE = "</script><img src=x onerror=window.owned=1><!--<script>&amp;";

export function scratchFile(name, text) {
    const path = join(scratch, `${files++}${name}`);
    if (text !== undefined) writeFileSync(path, text);
    return path;
}

/** Runs a command with --json. A string is split into words; an array is taken as it is. */
export function chime(...parts) {
    const words = parts.flatMap((part) => (Array.isArray(part) ? part : part.split(" ")));
    const options = { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 };
    const { status, stdout, stderr } = spawnSync(
        join(build, "chime"),
        [...words, "--json"],
        options,
    );
    assert.ok(status === 0 || status === 3, stderr);
    return JSON.parse(stdout);
}

function launch() {
    const quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ];
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        // Playwright passes --no-sandbox unless this is set, and root cannot do without it.
        chromiumSandbox: process.getuid() !== 0,
        args: quiet,
    });
}

/** After each test, a page must have logged nothing, requested nothing and run no stray script. */
async function open(path) {
    browser ??= await launch();
    const context =
        browser.contexts()[0] ??
        (await browser.newContext({ viewport: { width: 1366, height: 768 }, offline: true }));
    const page = await context.newPage();
    const url = pathToFileURL(path).href;
    const complaints = [];
    page.setDefaultTimeout(20000);
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => request.url() === url || complaints.push(request.url()));
    opened.push({ page, complaints });
    await page.goto(url);
    return page;
}

/** The page and the JSON of one command. */
export async function pageOf(...parts) {
    const path = scratchFile(".html");
    const json = chime(...parts, ["--html", path]);
    return { page: await open(path), json, path };
}

export const figure = (page, name) => page.textContent(`[data-figure="${name}"]`);
export const texts = (page, selector) => page.locator(selector).allTextContents();

afterEach(async () => {
    const pages = opened;
    opened = [];
    for (const { page, complaints } of pages) {
        const injected = await page.evaluate(() => [
            window.owned,
            document.images.length,
            document.scripts.length,
        ]);
        await page.close();
        assert.deepEqual(complaints, []);
        assert.deepEqual(injected, [undefined, 0, 2]);
    }
});

after(async () => {
    await browser?.close();
    rmSync(scratch, { recursive: true });
});
