import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chime, scratchFile } from "./harness.js";

// Perfetto drops slices that overlap on a thread, and flows whose ends lie in no slice.
function checkedTrace(...command) {
    const path = scratchFile(".json");
    const json = chime("run", ...command, ["--trace", path]);
    const records = JSON.parse(readFileSync(path, "utf8")).traceEvents;
    const ofPhase = (phase) => records.filter(({ ph }) => ph === phase);
    const slices = ofPhase("X").sort((a, b) => a.ts - b.ts);
    const names = new Map(
        records
            .filter(({ name }) => name === "thread_name")
            .map(({ tid, args }) => [tid, args.name]),
    );
    const busyUntil = new Map();
    for (const { tid, ts, dur } of slices) {
        assert.ok(
            names.has(tid) && ts >= (busyUntil.get(tid) ?? 0),
            `${command}: overlap at ${ts}`,
        );
        busyUntil.set(tid, ts + dur);
    }
    const starts = new Set(slices.map(({ tid, ts }) => `${tid} ${ts}`));
    const [sends, receives] = [ofPhase("s"), ofPhase("f")];
    assert.equal(new Set(sends.map(({ id }) => id)).size, receives.length);
    sends.forEach((send, i) => {
        assert.ok(send.id === receives[i].id && send.ts <= receives[i].ts);
        for (const { tid, ts } of [send, receives[i]]) assert.ok(starts.has(`${tid} ${ts}`));
    });
    return { json, slices, names, flows: sends.length, instants: ofPhase("i") };
}

test("a trace's slices are the timeline's, on every kind of machine", () => {
    for (const machine of [
        "pipeline",
        "textbook",
        "cray1",
        "mit",
        "patt",
        "pipeline --set units.mem=2",
    ]) {
        const { json, slices, names } = checkedTrace(
            `programs/daxpy/vector.s --timeline=all -m ${machine}`,
        );
        const traced = slices
            .filter(({ args }) => args.length)
            .map(({ name, ts, tid, args }) =>
                [name, ts, args.last_result, names.get(tid).split(" ")[0]].join(),
            );
        const timed = json.timeline.map(({ text, start, last_result, unit }) =>
            [text, start, last_result, unit].join(),
        );
        assert.deepEqual(traced.sort(), timed.sort());
    }
});

test("every message is a flow, those of handlers too", () => {
    for (const program of [
        "cannon.s --set net.topology=torus:3x3",
        "histogram.s --set net.topology=mesh:2x2",
    ]) {
        const { json, slices, flows } = checkedTrace(`programs/network/${program}`);
        assert.equal(flows, json.network.messages);
        assert.equal(new Set(slices.map(({ pid }) => pid)).size, json.nodes.length);
    }
});

test("a window leaves no flow dangling", () => {
    const { slices, flows } = checkedTrace(
        "programs/network/cannon.s --set net.topology=torus:3x3 --window 300..700 --window nodes=3..5",
    );
    assert.ok(
        flows > 0 && slices.every(({ ts, pid }) => ts >= 300 && ts <= 700 && pid >= 4 && pid <= 6),
    );
});

test("a fault is an instant on its node, unless the window leaves it out", () => {
    const source = [scratchFile(".s", "LI R1,3\nLV V3,R1\nHALT\n")];
    const [{ name, ts, pid, args }, ...others] = checkedTrace(source).instants;
    assert.deepEqual([name, ts, pid, args.line, others], ["fault at LV V3,R1", 1, 1, 2, []]);
    assert.match(args.cause, /misaligned/);
    assert.deepEqual(checkedTrace(source, "--window 0..0").instants, []);
});

test("the systolic arrays are busy for their whole jobs", () => {
    const busyOn = ({ slices, names }, unit) =>
        slices.filter(({ tid }) => names.get(tid) === unit).map(({ dur }) => dur);
    const line = checkedTrace("programs/convolution/fir-offload.s");
    assert.equal(
        busyOn(line, "conv").reduce((a, b) => a + b),
        line.json.units.conv.busy_cycles,
    );
    assert.equal(busyOn(checkedTrace("programs/convolution/image-offload.s"), "conv2d")[0], 413);
});
