import assert from "node:assert/strict";
import { appTest, atBothSizes, enter, figure, HOSTILE, showView } from "./harness.js";

atBothSizes("a design is followed a beat at a time", async (page) => {
    await showView(page, "systolic", "designs");
    await enter(page, "x", "3，1, 4");
    await enter(page, "w", "1 -1");
    assert.match(await page.textContent(".results"), /y = 2, -3/);
    await page.locator('[name="beat"]').press("ArrowLeft");
    assert.equal(await figure(page, "beat"), "3 / 4");
    assert.match(await page.textContent(".beat:visible"), /Beat 3.*y1 = 2/s);
    await page.click("#play");
    await page.waitForSelector('output:text-is("4 / 4")');
});

atBothSizes("a matrix product is followed a cycle at a time", async (page) => {
    await showView(page, "systolic", "product");
    await enter(page, "a", "[[1, 2],\n [3, 4]]");
    await enter(page, "b", "5\t6\n7\t8\n");
    await enter(page, "drain", "false");
    assert.equal(await figure(page, "beat"), `3 / ${3 * 2 - 2}`);
    await page.click("#beat-back");
    const busy = await page.locator(".multiplying").allTextContents();
    assert.deepEqual(busy, ["2 × 7c11 = 19", "1 × 6c12 = 6", "3 × 5c21 = 15"]);
    const [first, , below] = await page.locator(".multiplier").all();
    assert.equal((await below.boundingBox()).x, (await first.boundingBox()).x);
    assert.match(await page.textContent(".results"), /C = 19, 22; 43, 50/);
});

appTest("the TPU brings its settings, and they can be changed", async (page) => {
    await page.click("#language");
    await showView(page, "systolic", "array");
    await enter(page, "network", "layers.csv");
    await enter(page, "table", "fc,1,600,600");
    await enter(page, "chip", "tpu1");
    assert.equal(await page.inputValue('[name="rows"]'), "256");
    assert.equal(Math.round(await figure(page, "time")), 17);
    await page.click(".drawer summary");
    assert.equal(await page.textContent('[name="fetch"] :checked'), "整块");
    await enter(page, "fetch", "used");
    assert.equal(await figure(page, "dram"), `${600 * 600}`);
});

appTest("a batch shares a fully connected layer's weights", async (page) => {
    await showView(page, "systolic", "array");
    await enter(page, "network", "alexnet-full");
    assert.equal(await page.locator('[name="layer"] [value^="pool"]').count(), 0);
    await enter(page, "layer", "fc8");
    await page.click(".drawer summary");
    await enter(page, "batch", "4");
    assert.equal(await figure(page, "dram"), `${4096 * 1000 + 4 * (4096 + 1000)}`);
});

atBothSizes("a typed layer is counted on the 2-D array", async (page) => {
    await showView(page, "systolic", "array");
    await enter(page, "network", "layers.csv");
    await enter(page, "table", `"${HOSTILE}",4,4,1,1,8,8,1`);
    // One fold of 2R + C + T - 2 cycles, in which each cell multiplies T times.
    assert.equal(await figure(page, "utilization"), `${((100 * 16) / 38).toFixed(1)}%`);
    await enter(page, "dataflow", "os");
    assert.match(await page.textContent(".drawing svg"), /output-stationary/);
});

atBothSizes("the types of unrolling are compared", async (page) => {
    await showView(page, "systolic", "unrollings");
    await enter(page, "layer", "conv3");
    assert.equal(await figure(page, "B"), "100.0%");
});

atBothSizes("a smaller buffer costs DRAM traffic", async (page) => {
    await showView(page, "systolic", "space");
    const once = Number(await figure(page, "dram"));
    await enter(page, "budget", "5300000");
    assert.ok(Number(await figure(page, "bits")) <= 5300000);
    assert.ok(Number(await figure(page, "dram")) > once);
    assert.ok(Number(await figure(page, "gops")) > 0);
});
