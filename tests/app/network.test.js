import assert from "node:assert/strict";
import {
    appTest,
    atBothSizes,
    enter,
    figure,
    HOSTILE,
    saved,
    settled,
    showView,
} from "./harness.js";

async function tryExample(page, number) {
    await page.click(`#example-${number}`);
    await settled(page);
}

async function clickNode(page, node) {
    await page.locator(".drawing .node").nth(node).click();
    await settled(page);
}

atBothSizes("a topology's figures follow its controls", async (page) => {
    await showView(page, "network", "topology");
    assert.equal(await figure(page, "bisection"), "8");
    await enter(page, "kind", "edges");
    await enter(page, "edges", "0-1\n1-2\n2-3");
    assert.equal(await figure(page, "diameter"), "3");
    await enter(page, "kind", "hypercube");
    await enter(page, "size", HOSTILE);
    assert.ok(await page.isVisible("#problems .error"));
    await enter(page, "size", "3");
    await clickNode(page, 5);
    assert.equal(await page.inputValue('[name="from"]'), "5");
    assert.match(await page.textContent(".results"), /From node 5, the farthest are 3 away/);
});

atBothSizes("two clicks choose a route", async (page) => {
    await showView(page, "network", "route");
    await clickNode(page, 0);
    await clickNode(page, 15);
    assert.equal(await figure(page, "links"), "4");
    assert.equal(
        await page.textContent("#stage .copyable code"),
        "chime net route hypercube:4 0 15",
    );
});

atBothSizes("a function is listed with its cycles", async (page) => {
    await showView(page, "network", "function");
    await enter(page, "nodes", "8");
    await enter(page, "mapping", "shuffle");
    assert.match(await page.textContent(".results"), /\(1 2 4\)\(3 6 5\)/);
});

atBothSizes("what blocks an omega network passes a Beneš", async (page) => {
    await showView(page, "network", "switches");
    await tryExample(page, 1);
    assert.equal(await figure(page, "rounds"), "1");
    await tryExample(page, 0);
    assert.equal(await figure(page, "rounds"), "2");
});

atBothSizes("the switching modes are compared on one message", async (page) => {
    await showView(page, "network", "switching");
    await enter(page, "th", "3");
    assert.equal(await figure(page, "store-forward"), `${10 + (16 + 3) * 6}`);
    assert.equal(await figure(page, "wormhole"), `${10 + 16 + 3 * 6}`);
    await page.click('[data-mode="circuit"]');
    await settled(page);
    assert.equal(await page.inputValue('[name="switching"]'), "circuit");
    assert.equal(await page.inputValue('[name="th"]'), "3");
});

atBothSizes("a click adds a multicast's destination", async (page) => {
    await showView(page, "network", "multicast");
    await enter(page, "to", "4");
    await clickNode(page, 7);
    assert.equal(await page.inputValue('[name="to"]'), "4 7");
    assert.equal(await figure(page, "traffic"), "2");
});

atBothSizes("a collective takes its formula's time", async (page) => {
    await showView(page, "network", "collective");
    await enter(page, "operation", "allgather");
    assert.equal(await figure(page, "cycles"), `${(10 + 1 + 16) * 7}`);
});

atBothSizes("the load curve saturates, and is saved as a table", async (page) => {
    await showView(page, "network", "load");
    await enter(page, "loads", "0.1，0.3, 1");
    assert.equal(await figure(page, "saturated"), "1");
    const { bytes } = await saved(page, '.export:text-is("CSV")');
    assert.equal(bytes.toString().trim().split("\n").length, 4);
});

appTest("fixed priority on a bus is shown to be unfair", async (page) => {
    await showView(page, "network", "load");
    await tryExample(page, 3);
    assert.ok(Number(await figure(page, "fairness")) < 0.5);
    await enter(page, "arbiter", "time-slice");
    assert.ok(Number(await figure(page, "fairness")) > 0.95);
});

atBothSizes("a second channel cures the deadlock", async (page) => {
    await showView(page, "network", "deadlock");
    await enter(page, "vcs", "2");
    assert.equal(await figure(page, "ending"), "All delivered");
    await tryExample(page, 3);
    assert.equal(await figure(page, "ending"), "Livelock");
    await tryExample(page, 0);
    assert.equal(await figure(page, "ending"), "Deadlock");
    assert.equal(await page.frameLocator("iframe").locator(".packet").count(), 4);
});

appTest("the network's reports and pictures are in Chinese", async (page) => {
    await page.click("#language");
    await page.click("#theme");
    await showView(page, "network", "switches");
    assert.match(await page.textContent(".drawing svg"), /第 0 级/);
    assert.match(await page.textContent(".results"), /可一次通过/);
});

appTest("the engine takes every example and every kind of topology", async (page) => {
    const checkAccepted = async (what) =>
        assert.equal(await page.locator(".stale").count(), 0, what);
    for (const section of ["systolic", "network"]) {
        await showView(page, section);
        for (const tab of await page.$$eval("#tabs button", (tabs) => tabs.map(({ id }) => id))) {
            await page.click(`#${tab}`);
            for (let i = 0; i < (await page.locator(".examples button").count()); i++) {
                await tryExample(page, i);
                await checkAccepted(`${tab} ${i}`);
            }
        }
    }
    await showView(page, "network", "topology");
    for (const kind of await page.$$eval('[name="kind"] option', (all) =>
        all.map(({ value }) => value),
    )) {
        await enter(page, "kind", kind);
        await checkAccepted(kind);
    }
});
