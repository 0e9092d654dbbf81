// Handouts: making one, opening one, and saving this page with one built in.
import type { FileContents } from "../../engine/client.ts";
import { readFiles } from "../../shell/files.ts";
import { fetchResponse } from "../../shell/service.ts";
import { openStored, openWork, storedWorks } from "../../shell/storage.ts";
import { blankWork, packWork, showView, unpackWork, work, type Work } from "../../shell/work.ts";
import { html } from "../../ui/dom.ts";
import { bytesOf } from "../../ui/export.ts";
import { t } from "../../ui/preferences.ts";
import { ASSIGNMENT, inFolder, outOfFolder } from "./uploads.ts";

export type LabFiles = Record<string, FileContents>;

const BUILT_IN = "built-in-lab";
/** build.js keeps the ready labs out of the script, since they hold solutions and hidden tests. */
const READY = "ready-labs";

const dataOf = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** The file's own nodes. Whatever the app has drawn since may hold the instructor's secrets. */
const own = {
    head: [...document.head.querySelectorAll("meta, link, #styles")],
    body: [...document.body.childNodes].filter(
        (node) => ![BUILT_IN, READY].includes((node as Element).id),
    ),
};

export const readyLabs = (): Record<string, Record<string, string>> => dataOf(READY) ?? {};
export const builtInLab = () => dataOf(BUILT_IN) && unpackWork(dataOf(BUILT_IN));

export function labRequest(command: string, lab: LabFiles, options: Record<string, unknown> = {}) {
    return { command, operands: ["assignment"], options, files: inFolder("assignment", lab) };
}

/** Null if the reader gives up on a file's encoding. */
export async function workOfHandout(given: File[]): Promise<Work | null> {
    const files = await readFiles(given);
    if (!files) return null;
    // The grader knows which file is the answer.
    const { result } = await fetchResponse<{ submissions: { file: string }[] }>({
        command: "grade",
        operands: ["assignment", "work"],
        options: { student: "student" },
        files: { ...inFolder("assignment", files), ...inFolder("work", files) },
    });
    const main = result?.submissions[0].file;
    if (!main || !Object.hasOwn(files, main))
        throw new Error(
            t("The handout has no file to write the answer in.", "实验材料中没有用来作答的文件。"),
        );
    return { ...blankWork(), main, files, machine: "pipeline", view: "lab" };
}

/** Only what `chime lab handout` writes gets through. */
export async function handoutOf(lab: LabFiles) {
    const { files } = await fetchResponse(labRequest("lab handout", lab, { output: "handout" }));
    const written = Object.entries(outOfFolder("handout", files));
    return workOfHandout(written.map(([name, contents]) => new File([bytesOf(contents)], name)));
}

export function pageWith(handout: Work) {
    const json = JSON.stringify(packWork(handout)).replaceAll("<", "\\u003c");
    const data = html("script", { type: "application/json", id: BUILT_IN }, [json]);
    const copies = (nodes: Node[]) => nodes.map((node) => node.cloneNode(true));
    const page = html("html", { lang: "en" }, [
        html("head", {}, [...copies(own.head), html("title", {}, ["chime"])]),
        html("body", {}, [data, ...copies(own.body)]),
    ]);
    return `<!DOCTYPE html>\n${page.outerHTML}\n`;
}

/** Goes back to the reader's latest answer to this lab, if there is one. */
export function resumeLab(handout: Work) {
    const isSameLab = ({ files }: Work) => files[ASSIGNMENT] === handout.files[ASSIGNMENT];
    const stored = storedWorks().find((each) => isSameLab(each.work));
    if (stored) openStored(stored);
    else openWork(handout);
    if (isSameLab(work)) showView("lab");
}

/** A reload stays where the reader was. */
export function openBuiltInLab() {
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const handout = builtInLab();
    if (handout && arrival?.type !== "reload") resumeLab(handout);
}
