import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE, chime, figure, pageOf, scratchFile, texts } from "./harness.js";
import { cycleOf, goTo, row, scalar, vector } from "./run_page.js";

const DAXPY = "programs/daxpy/fragment.s -m textbook --n 64";

test("the figures, chains and convoys are those of --json and explain", async () => {
    const { page, json, path } = await pageOf("run", DAXPY);
    assert.deepEqual(json, chime("run", DAXPY));
    assert.equal(await figure(page, "Cycles"), `${json.cycles}`);
    assert.equal(await figure(page, "Path"), `${json.cycles}`);
    assert.equal(await figure(page, "Instructions"), `${json.instructions}`);
    assert.equal(await figure(page, "FLOPs"), `${json.flops}`);
    assert.equal(Number(await figure(page, "MFLOPS")), json.mflops);
    assert.equal(await page.locator("#window").count(), 0);

    const { timeline, chains, convoys } = chime("explain", DAXPY);
    assert.equal(chains.length, 4);
    for (const { line, text, start, first_result, last_result } of timeline) {
        await page
            .locator(".row code")
            .nth(line - 1)
            .click();
        const said = await page.textContent("#inspector");
        assert.equal(await page.textContent("#chosen"), text);
        assert.equal(await cycleOf(page), start);
        assert.ok(
            said.includes(
                `Start ${start}, first result ${first_result}, last result ${last_result}`,
            ),
            said,
        );
        for (const chain of chains.filter(({ to }) => to === line))
            assert.ok(said.includes(`via ${chain.register}. Chained? ${chain.text}`), said);
    }
    assert.deepEqual(
        await texts(page, "#convoys td:last-child"),
        convoys.map(({ ended }) => ended.text),
    );

    const [address] = /0x\w+/.exec(json.assumed.Rx);
    await goTo(page, 0);
    assert.equal(await scalar(page, "Rx"), address);
    assert.deepEqual(await texts(page, "#shares table:last-child td:first-child"), [
        "add",
        "multiply",
        "memory",
    ]);

    const again = scratchFile(".html");
    chime("run", DAXPY, ["--html", again]);
    assert.ok(readFileSync(again).equals(readFileSync(path)));
});

test("a bar selects its line, and the wait names what held it up", async () => {
    const { page } = await pageOf("run programs/daxpy/vector.s");
    const line = await row(page, /LV +V3/).boundingBox();
    const plot = await page.locator("#plot").boundingBox();
    // The second strip's load runs from cycle 261 to 336, of 632.
    await page.mouse.click(plot.x + 0.47 * plot.width, line.y + line.height / 2);
    assert.match(await page.textContent(".row.selected"), /LV +V3,R2/);
    assert.match(
        await page.textContent("#inspector"),
        /to 261: waiting for a busy unit \(memory\), behind LV V1,R1.*strip 2/,
    );
    await page.click("#inspector button >> nth=0");
    assert.match(await page.textContent(".row.selected"), /LV +V1,R1/);
    assert.equal(await cycleOf(page), 197);

    await page.click("[aria-label='Next cycle']");
    await page.keyboard.press(" ");
    assert.equal(await page.textContent("#play"), "Pause");
    await page.click("#play");
    await page.keyboard.press(" ");
    assert.equal(await page.textContent("#play"), "Pause");
});

test("the source scrolls to the line that is running", async () => {
    const source = scratchFile(".s", `${"NOP\n".repeat(300)}LI R1,7\nHALT\n`);
    const { page } = await pageOf("run", [source]);
    await goTo(page, 300);
    assert.equal(await page.textContent(".row.running code"), "LI R1,7");
    const line = await page.locator(".row.running").boundingBox();
    const rows = await page.locator("#rows").boundingBox();
    assert.ok(line.y >= rows.y && line.y < rows.y + rows.height);
});

test("pipelines fill and registers change a group a cycle, under the mask", async () => {
    const source = scratchFile(
        ".s",
        ".data\nX: .double 1,2,3,4,5,6\n.text\nLI VLR,6\nLV V1,X\nL.D F0,#3\nSNEVS.D V1,F0\nADDV.D V2,V1,V1\n",
    );
    const { page, json } = await pageOf("run", [source], "--set lanes=2 --set mvl=8 --timeline");
    const [load, , add] = json.timeline;
    await goTo(page, load.start + 1);
    const memory = page.locator(".pipeline", { hasText: "memory" }).locator(".stages span");
    assert.deepEqual((await memory.allTextContents()).slice(0, 3), ["2", "0", ""]);
    assert.equal(await scalar(page, "VLR"), "6");
    await goTo(page, load.first_result - 1);
    assert.equal((await vector(page, "V1")).join(""), "00000000");
    await goTo(page, load.first_result + 1);
    assert.equal((await vector(page, "V1")).join(""), "12340000");
    assert.equal(await memory.last().textContent(), "2");
    await goTo(page, add.last_result);
    assert.equal((await vector(page, "VM")).join("").slice(0, 6), "110111");
    assert.equal((await vector(page, "V2")).join(), "2,4,0,8,10,12,0,0");
});

test("everything can be done from the keyboard", async () => {
    const { page, json } = await pageOf("run programs/daxpy/vector.s");
    const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
    };
    await press("ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft");
    assert.equal(await cycleOf(page), 11);
    await press(" ");
    await page.waitForFunction(() => document.querySelector("[type=number]").value > 12);
    await press(" ");
    assert.equal(await page.textContent("#play"), "Play");

    const whole = await page.getAttribute("#chart", "data-cycles");
    await press("+", "+");
    const [from, to] = (await page.getAttribute("#chart", "data-cycles")).split("..");
    assert.ok(Math.abs(to - from - json.cycles / 4) < 8);
    await press("0");
    assert.equal(await page.getAttribute("#chart", "data-cycles"), whole);

    for (let tabs = 0; (await page.evaluate(() => document.activeElement.id)) !== "chart"; tabs++) {
        assert.ok(tabs < 20);
        await press("Tab");
    }
    await press("ArrowDown");
    assert.equal(await page.textContent("#chosen"), "LV V3,R2");
    await press("PageDown", "ArrowUp");
    assert.match(await page.textContent("#inspector"), /MULVS.D V2,V1,F0 line 11.*strip 2/);
    await press("Tab", "Enter");
    assert.equal(await page.textContent("#chosen"), "LV V1,R1");
    await press("End");
    assert.equal(await cycleOf(page), json.cycles);
});

test("a hostile comment, label, file name and output stay text", async () => {
    const name = "<img src=x onerror=window.owned=1>.s";
    const source = scratchFile(
        name,
        `.data\ntext: .asciiz "${HOSTILE}"\n.align 2\nargs: .word text\n.text\n__proto__: LA R14,args ; ${HOSTILE}\u202e\nTRAP 5\nconstructor: LD R1,-8(R0)\n`,
    );
    const { page, json } = await pageOf("run", [source]);
    assert.equal(json.output, HOSTILE);
    assert.equal(await page.textContent("#output pre"), HOSTILE);
    const line = await row(page, "__proto__").textContent();
    assert.ok(line.includes(`; ${HOSTILE}`) && !line.includes("\u202e"), line);
    assert.ok((await page.title()).includes(name));
    assert.equal(await figure(page, "Status"), "fault");
    assert.ok((await page.textContent("#diagnostics")).includes(`${name}:8`));
    assert.match(await page.textContent(".row.stopped.selected"), /^8constructor/);
});

test("a packet crosses its route, and its value reaches the register", async () => {
    const source = scratchFile(
        ".s",
        "NODEID R1\nLI R2,3\nLI R5,42\nBNEZ R1,other\nSEND R2,R5\nother: BNE R1,R2,end\nRECV R3,R0\nend: HALT\n",
    );
    const { page, json } = await pageOf("run", [source], "--set net.topology=mesh:2x2");
    assert.equal(await figure(page, "Messages"), "1");
    await page.selectOption("[aria-label=Node]", "3");
    await row(page, "RECV").click();
    const said = await page.textContent("#inspector");
    const [, left, arrived] =
        /1 word from node 0 left at cycle (\d+) and arrived at (\d+), sent by SEND/
            .exec(said)
            .map(Number);
    assert.equal(arrived - left, json.network.setup_cycles + json.network.network_cycles);

    const held = [];
    for (let cycle = arrived - 4; cycle <= arrived; cycle++) {
        await goTo(page, cycle);
        held.push(await page.locator(".worm").count());
    }
    // A header and one word, over two links.
    assert.deepEqual(held, [0, 1, 2, 1, 0]);
    assert.equal(await scalar(page, "R3"), "0");
    await goTo(page, json.cycles);
    assert.equal(await scalar(page, "R3"), "42");
    await page.selectOption("[aria-label=Rows]", "Units");
    assert.equal(await row(page, /node \d/).count(), 4);
});

test("a collective's steps are told apart, on a node of the critical path", async () => {
    const command = "programs/network/allreduce.s --set net.topology=mesh:4x4";
    const { page, json } = await pageOf("run", command, "--dump X");
    const node = Number(await page.inputValue("[aria-label=Node]"));
    assert.ok(
        node && (await texts(page, "#path td")).some((text) => text.endsWith(`node ${node}`)),
    );
    assert.deepEqual((await texts(page, "#dumps code")).map(Number), json.nodes[node].dump.X);
    assert.deepEqual(await texts(page, "#inspector button:has-text('ROUTEV')"), [
        "ROUTEV V2,V1,cube0 (step 1)",
    ]);
    await page.locator("#convoys button", { hasText: "cube0 (step 2)" }).dispatchEvent("click");
    assert.match(await page.textContent("#inspector"), /^(?!.*Fed by).*cube0 \(step 2\).*Feeds/);
});

test("a fault opens on its line, or says how to see it", async () => {
    const source = [scratchFile(".s", "NODEID R1\nLI R2,2\nBNE R1,R2,end\nLV V3,R1\nend: HALT\n")];
    const { page } = await pageOf("run", source, "--set net.topology=ring:4");
    assert.equal(await page.inputValue("[aria-label=Node]"), "2");
    assert.equal(await page.textContent(".row.stopped.selected code"), "LV V3,R1");
    assert.match(await page.textContent("#inspector"), /StoppedAt cycle \d+: .*0x2 is misaligned/);
    assert.ok((await page.textContent("#diagnostics")).includes(`cycle ${await cycleOf(page)},`));

    const other = (await pageOf("run", source, "--set net.topology=ring:4 --window nodes=0..1"))
        .page;
    assert.deepEqual(await texts(other, ".row:is(.stopped, .selected) code"), ["LV V3,R1"]);
    assert.match(await other.textContent("#diagnostics"), /use --window nodes=2$/);
});

test("a course program lists SR0 first, has no FLOPs, and keeps convoy numbers apart", async () => {
    const { page } = await pageOf("run programs/nyu/dot/Code.asm -m nyu");
    assert.deepEqual((await texts(page, ".scalars b")).slice(0, 2), ["SR0", "SR1"]);
    assert.deepEqual(await texts(page, "dt"), ["Cycles", "Instructions"]);
    const bands = await page.evaluate(() => {
        const drawn = [];
        document.querySelector("#plot canvas").getContext("2d").fillRect = (...box) =>
            drawn.push(box);
        document.getElementById("rows").dispatchEvent(new Event("scroll"));
        return drawn.filter(([, top]) => top === drawn[0][1]).sort((a, b) => a[0] - b[0]);
    });
    assert.ok(bands.length > 20);
    bands.slice(1).forEach(([left], i) => assert.ok(left >= bands[i][0] + bands[i][2] - 0.01));
});

test("the one-dimensional array's cells form each partial sum", async () => {
    const source = scratchFile(
        ".s",
        ".data\nX: .double 1,2,3,4\nW: .double 10,1,0,0\n.text\nLI VLR,4\nLI R1,2\nLV V1,X\nLV V2,W\nCONV V1,V1,V2,R1\n",
    );
    const { page, json } = await pageOf("run", [source], "--timeline");
    const { start, last_result } = json.timeline.at(-1);
    const busy = [];
    for (let cycle = start; cycle <= last_result; cycle++) {
        await goTo(page, cycle);
        busy.push(...(await texts(page, ".cell.busy .y")));
    }
    // Design w2 adds the last weight's product first.
    assert.deepEqual(busy.sort(), ["y1=12", "y1=2", "y2=23", "y2=3", "y3=34", "y3=4"]);
    assert.deepEqual((await vector(page, "V1")).slice(0, 4), ["12", "23", "34", "4"]);
});

test("the two-dimensional array's film has every multiply-add", async () => {
    const { page, json } = await pageOf("run programs/convolution/image-offload.s");
    const { compute_cycles, fill_drain_cycles, memory_wait_cycles } = json.coprocessor;
    assert.deepEqual((await texts(page, "#layers td:nth-child(2)")).map(Number), [
        compute_cycles,
        fill_drain_cycles,
        memory_wait_cycles,
    ]);
    const { films, frames } = await page.evaluate(() => {
        const data = JSON.parse(document.getElementById("data").textContent);
        return { films: data.array.films, frames: data.frames };
    });
    const [{ start, lead, frames: shots }] = films;
    assert.equal(lead, json.coprocessor.memory_wait_cycles);
    assert.equal(
        shots
            .map((shot) => frames[shot])
            .join("")
            .match(/[cjk]/g).length,
        json.coprocessor.macs,
    );
    const picture = () => page.evaluate(() => document.querySelector("#array canvas").toDataURL());
    const idle = await picture();
    await goTo(page, start + lead + 20);
    assert.equal(await page.textContent("#array .status"), `Beat 21 of ${shots.length}.`);
    assert.notEqual(await picture(), idle);
});

test("an image, an empty run, a deadlock and 4,096 nodes all open", async () => {
    const image = scratchFile(".img");
    chime("asm programs/daxpy/vector.s -o", [image]);
    assert.equal(await row((await pageOf("run", [image])).page, /^MULV/).count(), 1);
    const empty = await pageOf("run programs/daxpy/fragment.s --n 0");
    assert.equal(await figure(empty.page, "Cycles"), `${empty.json.cycles}`);
    const stuck = await pageOf(
        "run programs/network/deadlock.s --set net.topology=uniring:4 --set net.vcs=1",
    );
    assert.match(await stuck.page.textContent("#diagnostics"), /holds link 0 -> 1/);
    assert.match(await stuck.page.textContent("#inspector"), /StoppedAt cycle \d+: .*deadlock/);
    const wide = await pageOf("run programs/network/transpose.s --set net.topology=hypercube:12");
    assert.match(await wide.page.textContent("#window"), /nodes 0 to 15 of 4096/);
    assert.match(await wide.page.textContent("#network"), /too large to draw/);
});
