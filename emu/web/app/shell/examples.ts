// The gallery's rows: a program of programs/, and the machine and view that show its point.
import programs from "chime:programs";
import { t } from "../ui/preferences.ts";
import type { Work } from "./work.ts";

export interface Example {
    title: string;
    path: string;
    work?: Partial<Work>;
}

const dumping = (dump: string) => ({ states: { run: { dump } } });
const on = (topology: string, more = {}) => ({
    machine: "pipeline",
    settings: { "net.topology": topology, ...more },
});
const row = (path: string, title: string, work?: Partial<Work>): Example => ({ path, title, work });

// prettier-ignore
export const loopExamples = () => [
    row("loops/daxpy.loop", t("A formula", "公式"), { view: "vectorize" }),
    row("loops/complex.loop", t("A complex multiply in C", "C 语言的复数乘法"), { view: "vectorize" }),
    row("loops/reorder.loop", t("Dependences in Fortran", "Fortran 循环的相关"), { view: "vectorize" }),
];

// prettier-ignore
export const exampleGroups = (): [heading: string, examples: Example[]][] => [
    [t("The textbook's DAXPY", "教材中的 DAXPY"), [
        row("daxpy/fragment.s", t("Five instructions, three chimes", "五条指令，三个编队")),
        row("daxpy/fragment.s", t("Check an answer key", "核对参考答案"), { n: "66", view: "working", states: { working: { answer: "378" } } }),
        row("daxpy/fragment.s", t("Tstart, R∞ and n½", "Tstart、R∞ 与 n½"), { view: "measure" }),
        row("daxpy/vector.s", t("Strip-mined by hand", "手写分段开采"), { machine: "pipeline", ...dumping("Y") }),
        row("daxpy/scalar.s", t("The scalar loop", "标量循环"), { machine: "pipeline" }),
        row("windlxv/daxpy.s", t("As WinDLXV writes it", "WinDLXV 写法"), { machine: "pipeline" }),
    ]],
    [t("Formulas and loops", "公式与循环"), loopExamples()],
    [t("Chaining and methods", "链接与处理方式"), [
        row("cray/chain.s", t("Chaining on the Cray-1", "Cray-1 的链接"), { machine: "cray1" }),
        row("methods/horizontal.s", t("Horizontal processing", "横向处理"), { machine: "memory" }),
        row("methods/vertical.s", t("Vertical processing", "纵向处理"), { machine: "memory" }),
        row("methods/grouped.s", t("Processing in groups", "纵横处理"), { machine: "memory" }),
    ]],
    [t("Masks and memory", "屏蔽与存储器"), [
        row("basics/masked.s", t("A mask instead of a branch", "用屏蔽代替分支"), { machine: "pipeline" }),
        row("basics/dot.s", t("Dot product", "点积"), { machine: "pipeline" }),
        row("basics/matmul.s", t("Matrix multiply", "矩阵乘法"), { machine: "pipeline" }),
        row("memory/banks.s", t("Strides and bank conflicts", "跨距与存储体冲突"), { machine: "pipeline", settings: { banks: "8" } }),
        row("memory/gather.s", t("Gather and scatter", "聚集与散播"), { machine: "pipeline" }),
        row("walkthrough/faulty.s", t("Find the bug", "找出错误"), { machine: "pipeline", view: "debug" }),
    ]],
    ["RISC-V", [
        row("riscv/daxpy.s", t("DAXPY with RISC-V's vectors", "RISC-V 向量 DAXPY"), { machine: "saturn" }),
        row("riscv/dot.s", t("A reduction", "归约"), { machine: "saturn" }),
        row("riscv/masked.s", t("A mask in v0", "v0 中的屏蔽位"), { machine: "saturn" }),
        row("riscv/upcase.s", t("Bytes of a string", "字符串中的字节"), { machine: "saturn" }),
        row("riscv/smooth.s", t("What clang makes of a C loop", "clang 编译的 C 循环"), { machine: "saturn" }),
        row("riscv/nodes.s", t("Several RISC-V nodes", "多个 RISC-V 节点"), on("ring:4")),
    ]],
    [t("Several nodes", "多节点"), [
        row("network/allreduce.s", t("All-reduce on a hypercube", "超立方体上的全归约"), on("hypercube:3")),
        row("network/cannon.s", t("Cannon's multiply on a torus", "环网上的 Cannon 乘法"), on("torus:3x3")),
        row("network/jacobi.s", t("A stencil on a mesh", "网格上的 Jacobi 迭代"), on("mesh:3x3")),
        row("network/transpose.s", t("Transpose through an omega network", "Omega 网络上的转置"), on("omega:16")),
        row("network/deadlock.s", t("Deadlock on a ring", "环上的死锁"), on("uniring:4", { "net.vcs": "1" })),
    ]],
    [t("Convolution", "卷积"), [
        row("convolution/fir-vector.s", t("A filter on the vector unit", "向量部件上的滤波"), { machine: "pipeline" }),
        row("convolution/fir-offload.s", t("A filter on a systolic array", "脉动阵列上的滤波"), { machine: "pipeline" }),
        row("convolution/image-offload.s", t("An image on the 2-D array", "二维阵列上的图像卷积"), { machine: "pipeline" }),
        row("convolution/cnn.s", t("A small CNN on four nodes", "四个节点上的小型 CNN"), on("ring:4")),
    ]],
];

/** The program comes with the files that it includes. */
export function workOf({ path, work }: Example): Partial<Work> {
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    const main = path.slice(folder.length);
    const included = [...programs[path].matchAll(/\.include\s+"(.+?)"/g)].map(([, name]) => name);
    const files = [main, ...included].map((name) => [name, programs[folder + name]]);
    return { main, files: Object.fromEntries(files), ...work };
}

export const firstExample = () => ({
    main: "daxpy.s",
    files: {
        "daxpy.s": `; ${t("Y = a*X + Y. Try editing it.", "Y = a*X + Y。改一改试试。")}
${programs["daxpy/fragment.s"].replace(/^;.*\n/gm, "")}`,
    },
});
