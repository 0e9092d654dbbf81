// A tab for each of the work's files, and the dialog that adds, renames and removes them.
import { editor } from "../editor/editor.ts";
import { button, fill, html } from "../ui/dom.ts";
import { controlRow, field, textInput } from "../ui/form.ts";
import { closingButton, notify, showDialog } from "../ui/notices.ts";
import { t } from "../ui/preferences.ts";
import { choose, readFiles } from "./files.ts";
import { changeWork, followWork, type Work, work } from "./work.ts";

const strip = html("div", { id: "files" });
let drawn = "";

function isFree(name: string) {
    if (name && !(name in work.files)) return true;
    notify(t(`The name "${name}" is empty or taken.`, `名称“${name}”为空或已被使用。`));
    return false;
}

function add(files: Work["files"] | null) {
    if (!files || !Object.keys(files).every(isFree)) return;
    changeWork("program", { files: { ...work.files, ...files } });
    editor.show(Object.keys(files)[0]);
}

function rename(old: string, name: string) {
    if (name === old || !isFree(name)) return;
    const renamed = (each: string) => (each === old ? name : each);
    const files = Object.entries(work.files).map(([each, text]) => [renamed(each), text]);
    const [main, machine] = [work.main, work.machine].map(renamed);
    changeWork("program", { files: Object.fromEntries(files), main, machine });
    editor.show(name);
}

function remove(name: string) {
    if (!confirm(t(`Remove ${name} and its text?`, `删除 ${name} 及其内容？`))) return;
    const { [name]: _removed, ...files } = work.files;
    changeWork("program", { files });
}

function showFileDialog() {
    const { file } = editor;
    const name = textInput(file, () => {}, { name: "file-name" });
    const typed = () => name.value.trim();
    const addChosen = () => choose(async (chosen) => add(await readFiles(chosen)), "files");
    const runIt = () => changeWork("program", { main: file });
    const unlessMain = { disabled: file === work.main };
    showDialog(file, [
        field(t("Name", "名称"), name),
        controlRow(
            closingButton(t("Rename", "重命名"), () => rename(file, typed())),
            closingButton(t("New file of this name", "以此名称新建"), () => add({ [typed()]: "" })),
            closingButton(t("Add files…", "添加文件…"), addChosen),
            closingButton(t("Run this file", "运行此文件"), runIt, unlessMain),
            closingButton(t("Remove", "删除"), () => remove(file), unlessMain),
        ),
    ]);
}

function draw() {
    const names = Object.keys(work.files);
    const shape = JSON.stringify([names, work.main, editor.file, t("en", "zh")]);
    if (shape === drawn) return;
    drawn = shape;
    const tabs = names.map((name) => {
        const label = names.length > 1 && name === work.main ? `▸ ${name}` : name;
        return button(label, () => editor.goTo(name), {
            "aria-current": `${name === editor.file}`,
        });
    });
    const title = t("Add, rename or remove files", "添加、重命名或删除文件");
    fill(strip, [
        ...tabs,
        button("⋯", showFileDialog, { id: "file-menu", title, "aria-label": title }),
    ]);
}

export function fileTabs() {
    draw();
    return strip;
}

editor.onShow = draw;
followWork((change) => change === "program" && draw());
