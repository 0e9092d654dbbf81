// The page of `chime measure`.
import { adoptTheme } from "./theme.js";
import {
    html,
    masthead,
    note,
    pageData,
    pagePictures,
    rounded,
    stackingTable,
    svg,
} from "./dom.js";

/**
 * @typedef {{n: number, cycles: number, mflops: number}} Sample
 * @typedef {object} Measured
 * @property {string} title
 * @property {string} facts
 * @property {{points: Sample[]}} result as --json prints it
 * @property {string[]} cells of the table of figures, row by row
 * @property {string} remarks
 * @property {string} lengthName
 */

const measured = /** @type {Measured} */ (pageData());

function figuresSection() {
    const rows = [];
    for (let i = 0; i < measured.cells.length; i += 3) rows.push(measured.cells.slice(i, i + 3));
    const [headings, ...figures] = rows;
    const marked = figures.map(([name, value, working]) => [
        name,
        html("b", { "data-figure": name }, [value]),
        working,
    ]);
    const remarks = measured.remarks
        .split("\n")
        .filter(Boolean)
        .map((remark) => note(remark));
    return html("section", { id: "figures" }, [stackingTable("lll", headings, marked), ...remarks]);
}

/**
 * A slider that reads both curves at one length. Each curve has a point for each sample.
 * @param {SVGSVGElement[]} pictures
 */
function lengthSlider(pictures) {
    const { points } = measured.result;
    const curves = pictures
        .flatMap((picture) => [...picture.querySelectorAll("polyline")])
        .filter((line) => line.closest(".curve"));
    const markers = curves.map(() => svg("circle", { class: "marker", r: 7 }));
    curves.forEach((curve, i) => curve.ownerSVGElement?.append(markers[i]));
    const [max, value] = [points.length - 1, Math.floor(0.375 * points.length)];
    const slider = html("input", { type: "range", min: 0, max, value, oninput: read });
    const reading = html("output");
    function read() {
        const { n, cycles, mflops } = points[slider.valueAsNumber];
        reading.textContent =
            slider.ariaValueText = `T(${n}) = ${cycles},  R(${n}) = ${rounded(mflops)} MFLOPS`;
        curves.forEach((curve, i) => {
            const { x, y } = curve.points[slider.valueAsNumber];
            markers[i].setAttribute("transform", `translate(${x} ${y})`);
        });
    }
    read();
    return html("label", { class: "tools" }, [measured.lengthName, slider, reading]);
}

function curvesSection() {
    // One is for wide screens, and one for narrow.
    const pictures = pagePictures();
    const slider = measured.result.points.length ? lengthSlider(pictures) : null;
    return html("section", { id: "curves" }, [...pictures, slider]);
}

adoptTheme();
document.body.append(
    masthead(measured.title, measured.facts, []),
    html("main", {}, [figuresSection(), curvesSection()]),
);
