// Ways out of the page: downloads and the clipboard.
import type { FileContents } from "../engine/client.ts";
import { type Attributes, button, html } from "./dom.ts";
import { notify } from "./notices.ts";
import { t } from "./preferences.ts";

export function bytesOf(contents: FileContents) {
    if (typeof contents === "string") return new TextEncoder().encode(contents);
    return Uint8Array.from(atob(contents.base64), (letter) => letter.charCodeAt(0));
}

export function base64Of(bytes: Uint8Array) {
    const CHUNK = 8192;
    let letters = "";
    for (let i = 0; i < bytes.length; i += CHUNK)
        letters += String.fromCharCode(...bytes.subarray(i, i + CHUNK));
    return btoa(letters);
}

export function download(name: string, contents: FileContents | Blob) {
    const parts = [contents instanceof Blob ? contents : bytesOf(contents)];
    // With this type, the browser adds no extension of its own.
    const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Made = FileContents | Blob;

/** Its label is the name's extension, unless one is given. */
export function exportButton(
    name: string,
    make: () => Made | Promise<Made>,
    label?: string,
    more?: Attributes,
) {
    async function save() {
        try {
            download(name, await make());
        } catch (error) {
            notify(t(`${name} was not saved. `, `未能保存 ${name}。`) + (error as Error).message);
        }
    }
    const extension = name.slice(name.lastIndexOf(".") + 1).toUpperCase();
    const title = t(`Save ${name}`, `保存 ${name}`);
    return button(label ?? extension, save, { class: "export", title, ...more });
}

export const exportBar = (...buttons: HTMLElement[]) => html("div", { class: "exports" }, buttons);

/** Text in a box, with a button that copies it. */
export function copyable(text: string) {
    const code = html("code", {}, [text]);
    const copy = button(t("Copy", "复制"), async () => {
        getSelection()?.selectAllChildren(code);
        try {
            await navigator.clipboard.writeText(text);
            copy.textContent = t("Copied", "已复制");
        } catch {
            copy.textContent = t("Press Ctrl+C", "请按 Ctrl+C");
        }
    });
    return html("div", { class: "copyable" }, [code, copy]);
}
