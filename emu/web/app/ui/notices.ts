// Messages that belong to no view, and dialogs.
import { type Attributes, button, type Child, html } from "./dom.ts";
import { t } from "./preferences.ts";

export const noticeBoard = html("div", { id: "notices", role: "status" });

const closer = (action: () => void) =>
    button("×", action, { class: "quiet close", "aria-label": t("Close", "关闭") });

/** It stays until it is dismissed, or the next one comes. */
export function notify(text: string) {
    const notice = html("p", {}, [html("span", {}, [text]), closer(() => notice.remove())]);
    noticeBoard.replaceChildren(notice);
}

export function showDialog(title: string, children: Child[]) {
    const heading = html("header", {}, [html("h2", {}, [title]), closer(() => dialog.close())]);
    const body = html("div", {}, [heading, ...children]);
    const dialog = html("dialog", { "aria-label": title }, [body]);
    dialog.addEventListener("close", () => dialog.remove());
    dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
    document.body.append(dialog);
    dialog.showModal();
    return dialog;
}

/** A button that closes its dialog, and then acts. */
export function closingButton(label: string | Child[], action: () => void, more?: Attributes) {
    const close = () => {
        node.closest("dialog")?.close();
        action();
    };
    const node = button(label, close, more);
    return node;
}

/** Runs an action that has no view to report to. */
export async function attempt(action: () => unknown) {
    try {
        await action();
    } catch (error) {
        notify((error as Error).message);
    }
}
