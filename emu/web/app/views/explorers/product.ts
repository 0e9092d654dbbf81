// A small matrix product through the two-dimensional array, cycle by cycle.
import { fill, html, note, percent } from "../../ui/dom.ts";
import { t } from "../../ui/preferences.ts";
import { card } from "../../ui/results.ts";
import { type Answered, explorer } from "./explorer.ts";
import { linesOf, settingControls } from "./settings.ts";
import { transport } from "./transport.ts";

interface Entry {
    cycle: number;
    row: number;
    col: number;
    name: string;
    value: number | string;
    edge?: "west" | "north";
    a?: number | string | null;
    b?: number | string | null;
}

type Trace = Record<"rows" | "cols" | "cycles" | "utilization", number> &
    Record<"inputs" | "sums" | "outputs", Entry[]>;

const OUTPUTS_STAY = "conv.dataflow=os";
const initial = { a: "1 2 3\n4 5 6", b: "1 0\n2 1\n0 3", set: OUTPUTS_STAY, beat: 3 };

/** So that the command can be typed. An empty box must not mean the default matrix. */
const onOneLine = (matrix: string) => matrix.trim().replace(/,?\s*\n\s*/g, "; ") || ";";
const countTo = (count: number) => Array.from({ length: count }, (_, i) => i + 1);
const equation = ({ name, value }: Entry) => `${name} = ${value}`;

function cellOf(sum?: Entry) {
    const multiplies = sum !== undefined && sum.a !== null;
    return html("div", { class: multiplies ? "multiplier multiplying" : "multiplier" }, [
        html("small", {}, [multiplies ? `${sum.a} × ${sum.b}` : null]),
        html("b", {}, [sum ? equation(sum) : null]),
    ]);
}

/** The array in one cycle, with what enters at its edges. */
function arrayAt({ rows, cols, inputs, sums }: Trace, cycle: number) {
    const [entering, held] = [inputs, sums].map((list) =>
        list.filter((each) => each.cycle === cycle),
    );
    function edge(side: Entry["edge"], line: number) {
        const [along, arrow] = side === "west" ? (["row", "→"] as const) : (["col", "↓"] as const);
        const input = entering.find((each) => each.edge === side && each[along] === line);
        return html("div", {}, [input ? `${equation(input)} ${arrow}` : null]);
    }
    const grid = html("div", { class: "array-grid" }, [
        html("div"),
        ...countTo(cols).map((col) => edge("north", col)),
        ...countTo(rows).flatMap((row) => [
            edge("west", row),
            ...countTo(cols).map((col) =>
                cellOf(held.find((sum) => sum.row === row && sum.col === col)),
            ),
        ]),
    ]);
    grid.style.setProperty("--columns", `${cols}`);
    return grid;
}

function player({ context, result }: Answered<typeof initial, Trace>) {
    const stage = html("div", { class: "scrolls", tabindex: 0 });
    const outputs = note("");
    function showCycle(cycle: number) {
        fill(stage, [arrayAt(result, cycle)]);
        const written = result.outputs.filter((output) => output.cycle <= cycle);
        const latest = new Map(written.map((output) => [output.name, equation(output)]));
        const listed = [...latest.values()].join(", ") || t("empty", "空");
        outputs.textContent = t(`Output buffer: ${listed}`, `输出缓冲区：${listed}`);
    }
    return card(null, stage, transport(context, result.cycles, showCycle), outputs);
}

export const productView = explorer({
    id: "product",
    section: "systolic",
    title: () => t("Matrix product", "矩阵乘法"),
    initial,
    controls: (context, form) => [
        form.lines("a", t("Matrix A", "矩阵 A"), { rows: 3 }),
        form.lines("b", t("Matrix B", "矩阵 B"), { rows: 3 }),
        ...settingControls(context, ["conv.dataflow", "conv.drain"], /^conv\.(rows|cols|folds)$/),
    ],
    examples: () => [
        [
            t("3×3 in 3n − 2 cycles", "3×3 矩阵，3n − 2 拍"),
            {
                a: "1 2 3\n4 5 6\n7 8 9",
                b: "1 0 2\n0 1 0\n2 0 1",
                set: `${OUTPUTS_STAY}\nconv.drain=false`,
            },
        ],
        [t("Weights stay", "权重驻留"), { set: "", beat: 5 }],
        [
            t("Overlapped folds", "分块重叠执行"),
            { set: `${OUTPUTS_STAY}\nconv.rows=1\nconv.folds=overlapped` },
        ],
    ],
    request: ({ a, b, set }) => ({
        command: "conv product",
        options: { a: onOneLine(a), b: onOneLine(b), set: linesOf(set) },
    }),
    drawing: (request) => request,
    headline: ({ result }: Answered<typeof initial, Trace>) => [
        ["cycles", t("Cycles", "总拍数"), result.cycles],
        ["cells", t("Cells", "阵列规模"), `${result.rows}×${result.cols}`],
        ["utilization", t("Utilization", "利用率"), percent(result.utilization)],
    ],
    pictures: (answered) => [player(answered)],
});
