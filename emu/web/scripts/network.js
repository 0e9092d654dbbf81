// The topology at the current cycle: its packets, and the nodes that wait for them.
import { button, counted, fill, html, note, pagePictures, panel, say } from "./dom.js";
import { isHeld, packetHead, packetLink, packetStory, packetsOnLinks } from "./packets.js";
import { events, isBlocked, isWaiting, messages, run } from "./run_data.js";
import { enlarger, eventButton, follow, showNode, view } from "./view.js";

/** @import { Packet } from "./packets.js" */

const MOST_LABELLED = 24;
const MOST_LISTED = 8;

// A message is recorded when it is received, and only if one of its ends is shown.
const showsEveryNode = run.nodes.last - run.nodes.first + 1 === run.nodes.whole;
const listsEveryMessage = showsEveryNode && messages.length >= (run.result.network?.messages ?? 0);
const blockings = events.filter(isBlocked);

function blockedNodes() {
    return new Set(
        blockings.filter((event) => isWaiting(event, view.cycle)).map(({ node }) => node),
    );
}

/** @param {unknown[]} items */
const listed = (items) =>
    items.slice(0, MOST_LISTED).join(", ") + (items.length > MOST_LISTED ? ", …" : "");

/** @param {Element} layer @param {Packet | undefined} chosen */
function drawTraffic(layer, chosen) {
    const packets = packetsOnLinks();
    const labelsAll = packets.length <= MOST_LABELLED;
    // The chosen packet comes last, so that no other covers it.
    packets.sort((a, b) => Number(a === chosen) - Number(b === chosen));
    fill(layer, [
        ...(chosen?.route.map((passage) => packetLink(chosen, passage, "route")) ?? []),
        ...packets.flatMap((packet) =>
            packet.route.filter(isHeld).map((passage) => packetLink(packet, passage, "worm")),
        ),
        ...packets.map((packet) => packetHead(packet, labelsAll || packet === chosen)),
    ]);
}

/** @param {Packet | undefined} packet */
function packetFacts(packet) {
    if (!packet) return [say("Click a packet to follow it.", "点击数据包可跟踪它。")];
    const ends = [packet.message?.send, packet.message?.receive].flatMap(
        (i) => events[i ?? -1] ?? [],
    );
    return [packetStory(packet), ...ends.flatMap((event) => [" · ", eventButton(event)])];
}

/**
 * Draws the packets, and describes the one that is clicked. A button goes through them in turn.
 * @param {Element} layer
 */
function packetChooser(layer) {
    /** @type {Packet | undefined} */
    let chosen;
    const facts = html("span", { id: "packet", "aria-live": "polite" });
    /** @param {Packet | undefined} packet */
    function choose(packet) {
        chosen = packet;
        fill(facts, packetFacts(packet));
        drawTraffic(layer, chosen);
    }
    // Not a click, since during play the shape is replaced before the release.
    layer.addEventListener("pointerdown", ({ target }) => {
        const name =
            target instanceof Element &&
            target.closest("[data-packet]")?.getAttribute("data-packet");
        choose(packetsOnLinks().find((packet) => packet.name === name));
    });
    function chooseNext() {
        const packets = packetsOnLinks();
        choose(packets[packets.findIndex((packet) => packet === chosen) + 1]);
    }
    const next = button(say("Next packet", "下一个数据包"), chooseNext, { class: "link" });
    choose(undefined);
    follow(["time"], () => drawTraffic(layer, chosen));
    return note(next, " · ", facts);
}

/** @param {SVGSVGElement} picture */
function markNodes(picture) {
    const marks = [...picture.querySelectorAll(".node")];
    // A network of switches shows each node twice, as an input and as an output.
    const nodeOf = (/** @type {number} */ i) => Math.floor((i * run.nodes.whole) / marks.length);
    marks.forEach((mark, i) => {
        if (nodeOf(i) < run.nodes.first || nodeOf(i) > run.nodes.last) return;
        mark.classList.add("shown");
        mark.addEventListener("click", () => showNode(nodeOf(i)));
    });
    follow(["node"], () =>
        marks.forEach((mark, i) => mark.classList.toggle("current", nodeOf(i) === view.node)),
    );
    follow(["cycle"], () => {
        const blocked = blockedNodes();
        marks.forEach((mark, i) => mark.classList.toggle("blocked", blocked.has(nodeOf(i))));
    });
}

function travellingText() {
    const ends = messages
        .filter(({ sent, arrived }) => sent <= view.cycle && view.cycle < arrived)
        .map(({ source, destination }) => `${source}→${destination}`);
    if (!ends.length)
        return listsEveryMessage ? say("No message is under way.", "没有消息在传输。") : "";
    const which = showsEveryNode
        ? say(" under way: ", "在传输：")
        : say(" of the nodes shown: ", "涉及所示结点：");
    return counted(ends.length, "message", "条消息") + which + listed(ends);
}

function blockedText() {
    const nodes = listed([...blockedNodes()]);
    return nodes && say(`Blocked: node ${nodes}`, `阻塞的结点：${nodes}`);
}

export function networkPanel() {
    if (run.nodes.whole === 1) return null;
    const heading = say("Network", "互连网络");
    const status = html("p", { class: "status" });
    follow(["cycle"], () =>
        fill(status, [html("span", { class: "held" }, [blockedText()]), travellingText()]),
    );
    const [picture] = pagePictures();
    const layer = picture?.querySelector(".traffic");
    if (!layer)
        return panel("network", heading, [
            note(say("It is too large to draw.", "网络太大，无法画出。")),
            status,
        ]);
    picture.setAttribute("role", "img");
    picture.setAttribute(
        "aria-label",
        say("The topology, with the packets on its links", "网络拓扑及链路上的数据包"),
    );
    markNodes(picture);
    const dropped = say("Packets that were dropped are not drawn.", "被丢弃的数据包未画出。");
    return panel("network", heading, [
        enlarger(),
        picture,
        status,
        packetChooser(layer),
        run.result.network?.stuck === "livelock" ? note(dropped) : null,
    ]);
}
