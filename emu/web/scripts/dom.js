// The parts that every page is built from. Strings only ever become text nodes, never markup.
//
// run.js, measure.js and grade.js are the pages. The other files are panels of the run's page: read
// run_data.js and view.js, which they all use, first.

/** @typedef {Node | string | null | undefined | false} Child Only nodes and strings appear. */
/**
 * A flag is there if it is true. A function, such as `onclick`, hears that event.
 * @typedef {Record<string, string | number | boolean | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function furnish(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
        else if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
    }
    fill(node, children);
    return node;
}

/**
 * Replaces a node's children.
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, children) {
    node.replaceChildren();
    for (const child of children) if (child || child === "") node.append(child);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, children = []) {
    return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, children = []) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return furnish(node, attributes, children);
}

/**
 * @param {string | Child[]} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
    return html(
        "button",
        { type: "button", onclick: () => action(), ...attributes },
        [label].flat(),
    );
}

/**
 * @param {string[][]} choices each one's value and label
 * @param {Attributes} attributes
 */
export function dropDown(choices, attributes) {
    const options = choices.map(([value, label]) => html("option", { value }, [label]));
    return html("select", attributes, options);
}

/**
 * @param {string} id
 * @param {string} heading
 * @param {Child[]} children
 */
export function panel(id, heading, children) {
    return html("section", { id, "aria-label": heading }, [html("h2", {}, [heading]), ...children]);
}

/** @param {Child[]} children */
export function note(...children) {
    return html("p", { class: "note" }, children);
}

/**
 * @param {string} alignment "l" or "r" for each column
 * @param {Child[]} cells
 * @param {"td" | "th"} tag
 */
export function tableRow(alignment, cells, tag = "td") {
    const aligned = cells.map((cell, i) => html(tag, { class: alignment[i] }, [cell]));
    return html("tr", {}, aligned);
}

/**
 * @param {string} alignment
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(alignment, headings, rows) {
    const body = rows.map((row) => tableRow(alignment, row));
    const head = html("thead", {}, [tableRow(alignment, headings, "th")]);
    return html("table", {}, [head, html("tbody", {}, body)]);
}

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} share */
export function meter(share) {
    const bar = html("span", { style: `width: ${100 * Math.min(1, share || 0)}%` });
    return html("span", { class: "meter", "aria-hidden": "true" }, [bar]);
}

/**
 * The page's title and its headline figures.
 * @param {string} title
 * @param {string} subtitle
 * @param {[string, string][]} figures each one's name and value
 */
export function masthead(title, subtitle, figures) {
    document.title = title;
    const entries = figures.map(([name, value]) =>
        html("div", {}, [html("dt", {}, [name]), html("dd", { "data-figure": name }, [value])]),
    );
    const names = html("div", {}, [html("h1", {}, [title]), note(subtitle)]);
    return html("header", {}, [names, html("dl", {}, entries)]);
}

/**
 * With at most two decimals, or three significant digits below 1, as in the text reports.
 * @param {number} value
 */
export function rounded(value) {
    return String(Math.abs(value) < 1 ? +value.toPrecision(3) : Math.round(value * 100) / 100);
}

/**
 * The wording for the page's language.
 * @template T
 * @param {T} english
 * @param {T} chinese
 */
export function say(english, chinese) {
    return document.documentElement.lang.startsWith("zh") ? chinese : english;
}

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} chinese the noun, with its measure word
 */
export function counted(count, noun, chinese) {
    return `${count} ${say(count === 1 ? noun : `${noun}s`, chinese)}`;
}

/**
 * A table that becomes a list on a narrow screen, with each cell under its column's heading.
 * @param {string} alignment
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function stackingTable(alignment, headings, rows) {
    const node = table(alignment, headings, rows);
    for (const cell of node.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
    node.classList.add("stacking");
    return node;
}

/** @returns {unknown} */
export function pageData() {
    return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

/** The drawings that came with the page. */
export function pagePictures() {
    return [...(document.querySelector("template")?.content.querySelectorAll("svg") ?? [])];
}
