// Runs chime, and opens what it writes in headless Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, program, root } from "./places.js";

const scratch = mkdtempSync(join(tmpdir(), "chime-pages-"));
let files = 0;
let browser;
let tab;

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
    const { status, stdout, stderr } = spawnSync(program, [...words, "--json"], options);
    assert.ok(status === 0 || status === 3, stderr);
    return JSON.parse(stdout);
}

async function newTab() {
    browser ??= await launch();
    const context = browser.contexts()[0] ?? (await browser.newContext({ offline: true }));
    const page = await context.newPage();
    const made = { page, url: "", complaints: [] };
    page.setDefaultTimeout(20000);
    page.on("console", (message) => made.complaints.push(message.text()));
    page.on("pageerror", (error) => made.complaints.push(error.stack));
    page.on(
        "request",
        (request) => request.url() === made.url || made.complaints.push(request.url()),
    );
    return made;
}

/** The page must have logged nothing, requested nothing and run no stray script. */
async function checkOpenPage() {
    if (!tab?.url) return;
    const injected = await tab.page.evaluate(() => [
        window.owned,
        document.images.length,
        document.scripts.length,
    ]);
    tab.url = "";
    assert.deepEqual(tab.complaints.splice(0), []);
    assert.deepEqual(injected, [undefined, 0, 2]);
}

/** It replaces the page before it, since starting a tab takes longer than most tests. */
async function open(path) {
    await checkOpenPage();
    tab ??= await newTab();
    tab.url = pathToFileURL(path).href;
    await tab.page.setViewportSize({ width: 1366, height: 768 });
    await tab.page.goto(tab.url);
    return tab.page;
}

/** The page and the JSON of one command. */
export async function pageOf(...parts) {
    const path = scratchFile(".html");
    const json = chime(...parts, ["--html", path]);
    return { page: await open(path), json, path };
}

export const figure = (page, name) => page.textContent(`[data-figure="${name}"]`);
export const texts = (page, selector) => page.locator(selector).allTextContents();

afterEach(checkOpenPage);

after(async () => {
    await browser?.close();
    rmSync(scratch, { recursive: true });
});
