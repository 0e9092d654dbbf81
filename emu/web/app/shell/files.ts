// Opening and saving files, and the list of stored works.
import { editor } from "../editor/editor.ts";
import { button, html, note } from "../ui/dom.ts";
import { download } from "../ui/export.ts";
import { controlRow, field, selectInput } from "../ui/form.ts";
import { attempt, closingButton, notify, showDialog } from "../ui/notices.ts";
import { t } from "../ui/preferences.ts";
import { contentsOf, isBinary, isElf, packBinary } from "./binary.ts";
import { isCourseFolder } from "./service.ts";
import { forget, isOpen, openStored, openWork, type Stored, storedWorks } from "./storage.ts";
import { type Work, work } from "./work.ts";

type Files = Work["files"];

const LARGEST_FILE = 8 << 20;
const ENCODINGS = ["gbk", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251"];
const MARKED_ENCODINGS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

export const isMachineFile = (name: string) => /\.ya?ml$/i.test(name);

/** Null if the bytes are not text in that encoding, or in the one that their mark names. */
function decode(bytes: Uint8Array, encoding: string) {
    const marked = MARKED_ENCODINGS[bytes.subarray(0, 2).join()];
    try {
        return new TextDecoder(marked ?? encoding, { fatal: true }).decode(bytes);
    } catch {
        return null;
    }
}

/** The reader chooses, with the text in sight. Null if they give up. */
function askEncoding(name: string, bytes: Uint8Array) {
    const preview = html("pre", { class: "report preview" });
    let text: string | null = null;
    function show(encoding: string) {
        text = decode(bytes, encoding);
        accept.disabled = text === null;
        preview.textContent = text?.slice(0, 2000) ?? t("It is not that.", "不是这种编码。");
    }
    const accept = button(t("Open", "打开"), () => dialog.close("accepted"), { class: "primary" });
    const dialog = showDialog(t(`${name} is not UTF-8`, `${name} 不是 UTF-8 编码`), [
        field(t("Encoding", "编码"), selectInput(ENCODINGS[0], ENCODINGS, show)),
        preview,
        html("div", {}, [accept]),
    ]);
    show(ENCODINGS[0]);
    return new Promise<string | null>((resolve) =>
        dialog.addEventListener("close", () => resolve(dialog.returnValue ? text : null)),
    );
}

async function readText(file: File) {
    const { name } = file;
    if (file.size > LARGEST_FILE) throw new Error(t("It is larger than 8 MB.", "文件超过 8 MB。"));
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isElf(bytes)) return packBinary(bytes);
    const text = decode(bytes, "utf-8");
    if (text === null ? bytes.includes(0) : text.includes("\0"))
        throw new Error(t("It is not a text file, nor ELF.", "它不是文本文件，也不是 ELF 文件。"));
    return text ?? askEncoding(name, bytes);
}

/** Null unless every one could be read. */
export async function readFiles(chosen: File[]): Promise<Files | null> {
    const entries = [];
    for (const file of chosen) {
        const text = await readText(file).catch(({ message }: Error) => {
            notify(t(`${file.name} cannot be opened. `, `无法打开 ${file.name}。`) + message);
            return null;
        });
        if (text === null) return null;
        entries.push([file.name, text]);
    }
    return entries.length ? Object.fromEntries(entries) : null;
}

export const named = (name: string, contents: BlobPart) => new File([contents], name);

/** A folder's files are named by their paths. */
export function choose(take: (files: File[]) => unknown, kind: "files" | "file" | "folder") {
    function onchange() {
        const files = [...input.files!].map((file) =>
            named(file.webkitRelativePath || file.name, file),
        );
        if (files.length) void attempt(() => take(files));
    }
    const which = { multiple: kind === "files", webkitdirectory: kind === "folder" };
    const input = html("input", { type: "file", ...which, onchange });
    input.click();
}

/** The files become one work. The program is the first that is not data and that none includes. */
async function openFiles(chosen: File[]) {
    const files = await readFiles(chosen);
    if (!files) return;
    const names = Object.keys(files);
    const isIncluded = (name: string) => names.some((other) => files[other].includes(`"${name}"`));
    const programs = names.filter((name) => !isMachineFile(name) && !isIncluded(name));
    const main =
        programs.find((name) => !/\.(txt|csv|inc)$/i.test(name)) ?? programs[0] ?? names[0];
    // A new program meets the machine on show, unless it brings its own.
    const own = isCourseFolder(main, files) ? "nyu" : names.find(isMachineFile);
    const kept =
        work.machine in work.files ? {} : { machine: work.machine, settings: work.settings };
    openWork({ main, files, ...(own ? { machine: own } : kept) });
}

export const saveShownFile = () => download(editor.file, contentsOf(work.files[editor.file]));

const chooseAndOpen = () => choose(openFiles, "files");

function storedRow(stored: Stored) {
    const { main, files, machine } = stored.work;
    const time = new Date(stored.time).toLocaleString(t("en-GB", "zh-CN"));
    const glimpse = isBinary(files[main]) ? "ELF" : files[main].trim().slice(0, 120);
    const facts = html("small", {}, [`${time} · ${machine} · ${glimpse}`]);
    const open = closingButton([main, facts], () => openStored(stored));
    function remove() {
        if (!confirm(t(`Delete ${main} from this browser?`, `从本浏览器中删除 ${main}？`))) return;
        forget(stored);
        row.remove();
    }
    const removal = button(t("Delete", "删除"), remove, {
        class: "quiet",
        disabled: isOpen(stored),
    });
    const row = html("div", { class: "stored" }, [open, removal]);
    return row;
}

export function showOpenDialog() {
    const rows = storedWorks().map(storedRow);
    const first = { id: "choose-files", class: "primary" };
    showDialog(t("Open", "打开"), [
        controlRow(
            closingButton(t("Files on this computer…", "本机文件…"), chooseAndOpen, first),
            closingButton(t("New program", "新建程序"), () => openWork({}), { id: "new" }),
        ),
        note(
            t(
                "Choose a program together with its includes and machine file, or drop them on the page.",
                "可同时选择程序、它包含的文件和机器文件，也可以把它们拖到页面上。",
            ),
        ),
        rows.length ? html("h3", {}, [t("Kept in this browser", "保存在本浏览器中")]) : null,
        ...rows,
    ]);
}

/** Listens for dropped files, and for the keys that open and save. A view may take a drop first. */
export function takeFiles() {
    addEventListener("dragover", (event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
        if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
        event.preventDefault();
        void openFiles([...event.dataTransfer.files]);
    });
    addEventListener("keydown", (event) => {
        const action = { s: saveShownFile, o: chooseAndOpen }[event.key];
        if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
        event.preventDefault();
        action();
    });
}
