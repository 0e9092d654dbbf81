// Files from the reader: chosen, dropped or zipped. A file's name is its path inside what was given.
import { unzipSync } from "fflate";
import { named } from "../../shell/files.ts";
import { base64Of } from "../../ui/export.ts";
import { attempt } from "../../ui/notices.ts";
import { t } from "../../ui/preferences.ts";

export const ASSIGNMENT = "assignment.yaml";
const LARGEST_LAB = 64 << 20;
const LARGEST_UPLOAD = 128 << 20;

const isLitter = (path: string) => /(^|\/)(\.|__MACOSX\/)|\/$/.test(path);

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
    if (entry.isFile) {
        const file = await new Promise<File>((...ends) =>
            (entry as FileSystemFileEntry).file(...ends),
        );
        return [named(entry.fullPath.slice(1), file)];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const files = [];
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((...ends) =>
            reader.readEntries(...ends),
        );
        if (!batch.length) return files;
        for (const inner of batch) files.push(...(await filesUnder(inner)));
    }
}

/** Takes what is dropped on the page, ahead of the shell, until the function returned is called. */
export function takeDrops(take: (files: File[], target: Element) => unknown) {
    function onDrop(event: DragEvent) {
        const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
        if (!items.length) return;
        event.preventDefault();
        event.stopPropagation();
        const found = items.map((item) => {
            const entry = item.webkitGetAsEntry();
            return entry?.isDirectory ? filesUnder(entry) : [item.getAsFile()!];
        });
        void attempt(async () => take((await Promise.all(found)).flat(), event.target as Element));
    }
    addEventListener("drop", onDrop, true);
    return () => removeEventListener("drop", onDrop, true);
}

async function unzipped(zip: File) {
    const bytes = new Uint8Array(await zip.arrayBuffer());
    let total = 0;
    try {
        const members = unzipSync(bytes, {
            filter({ originalSize }) {
                if ((total += originalSize) > LARGEST_LAB) throw new RangeError();
                return true;
            },
        });
        return Object.entries(members).map(([name, contents]) => named(name, contents as BlobPart));
    } catch {
        throw new Error(
            t(
                `${zip.name} is damaged, encrypted or over 64 MB.`,
                `${zip.name} 已损坏、被加密或超过 64 MB。`,
            ),
        );
    }
}

export const isZip = ({ name }: File) => /\.zip$/i.test(name);
export const isAssignment = ({ name }: File) => `/${name}`.endsWith(`/${ASSIGNMENT}`);

/** The folder that holds the assignment file, out of any zip, with paths from there. */
export async function labFolder(given: File[]) {
    const all = given.length === 1 && isZip(given[0]) ? await unzipped(given[0]) : given;
    const files = all.filter(({ name }) => !isLitter(name));
    const roots = files.filter(isAssignment).map(({ name }) => name.slice(0, -ASSIGNMENT.length));
    if (!roots.length)
        throw new Error(t(`There is no ${ASSIGNMENT} in that.`, `其中没有 ${ASSIGNMENT}。`));
    const root = roots.find((outer) => roots.every((inner) => inner.startsWith(outer)));
    if (root === undefined)
        throw new Error(
            t("That holds several labs. Give one of them.", "其中有多个实验，请只选一个。"),
        );
    return files
        .filter(({ name }) => name.startsWith(root))
        .map((file) => named(file.name.slice(root.length), file));
}

/** Byte for byte, so that the engine judges encodings as it does in a terminal. */
export async function contentsOf(files: File[]) {
    if (files.reduce((sum, { size }) => sum + size, 0) > LARGEST_UPLOAD)
        throw new Error(
            t(
                "That is over 128 MB. Use chime in a terminal.",
                "文件超过 128 MB，请使用命令行版 chime。",
            ),
        );
    const entries = files.map(async (file) => {
        const base64 = base64Of(new Uint8Array(await file.arrayBuffer()));
        return [file.name, { base64 }] as const;
    });
    return Object.fromEntries(await Promise.all(entries));
}

export const inFolder = <T>(folder: string, files: Record<string, T>) =>
    Object.fromEntries(Object.entries(files).map(([path, file]) => [`${folder}/${path}`, file]));

export const outOfFolder = <T>(folder: string, files: Record<string, T>) =>
    Object.fromEntries(
        Object.entries(files)
            .filter(([path]) => path.startsWith(`${folder}/`))
            .map(([path, file]) => [path.slice(folder.length + 1), file]),
    );
