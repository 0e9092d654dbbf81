// The one editor. It shows a file of the work, and keeps each file's cursor and undo history.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, insertTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import {
    EditorView,
    highlightSpecialChars,
    keymap,
    placeholder,
    type ViewUpdate,
} from "@codemirror/view";
import type { Diagnostic } from "../engine/client.ts";
import { isBinary } from "../shell/binary.ts";
import { changeState, changeWork, followWork, work } from "../shell/work.ts";
import { preferences, t } from "../ui/preferences.ts";
import { language, syntaxOf } from "./language.ts";
import { breakpointLines, markLine, marks, setBreakpoints } from "./marks.ts";

export interface Place {
    file: string;
    line: number;
}

// prettier-ignore
const CHINESE_PHRASES = {
    Find: "查找", Replace: "替换", next: "下一个", previous: "上一个", all: "全部", "match case": "区分大小写",
    regexp: "正则表达式", "by word": "全词匹配", replace: "替换", "replace all": "全部替换", close: "关闭",
};

const wording = new Compartment();
const syntax = new Compartment();
const view = new EditorView();
/** Those of the files that are not on show. */
const states = new Map<string, EditorState>();
/** The work's text that the editor's was last known to equal. */
let shownText: string | undefined;
let problems: Diagnostic[] = [];

const inReadersWords = () => [
    EditorState.phrases.of(preferences.language === "zh" ? CHINESE_PHRASES : {}),
    EditorView.contentAttributes.of({ "aria-label": t("Program", "程序") }),
    EditorView.darkTheme.of(preferences.theme === "dark"),
    placeholder(
        t("Type or paste a listing, a formula or a loop.", "输入或粘贴指令序列、公式或循环。"),
    ),
];

/** They are the debugger's state, so that a link to it holds them: a FILE:LINE on each line. */
function breakpoints(): Place[] {
    const found = String(work.states.debug?.breakpoints ?? "").matchAll(/^(.+):(\d+)$/gm);
    const places = [...found].map(([, file, line]) => ({ file, line: Number(line) }));
    return places.filter(({ file }) => file in work.files);
}

const linesIn = (file: string) =>
    breakpoints().flatMap((place) => (place.file === file ? [place.line] : []));

function storeBreakpoints(places: Place[]) {
    const text = [...new Set(places.map(({ file, line }) => `${file}:${line}`))].sort().join("\n");
    if (text === (work.states.debug?.breakpoints ?? "")) return false;
    changeState("debug", { breakpoints: text });
    return true;
}

function onUpdate({ state, startState, docChanged }: ViewUpdate) {
    const { file } = editor;
    const lines = breakpointLines(state);
    if (lines.join() !== breakpointLines(startState).join()) {
        const others = breakpoints().filter((place) => place.file !== file);
        const isNew = storeBreakpoints([...others, ...lines.map((line) => ({ file, line }))]);
        if (isNew && !docChanged) editor.onBreakpoints?.();
    }
    if (!docChanged) return;
    shownText = state.doc.toString();
    changeWork("program", { files: { ...work.files, [file]: shownText } });
}

const extensions = () => [
    marks,
    syntax.of(syntaxOf()),
    language(() => editor.file === work.main),
    history(),
    search({ top: true }),
    highlightSpecialChars(),
    highlightSelectionMatches({ wholeWords: true, minSelectionLength: 2 }),
    indentUnit.of("\t"),
    EditorState.tabSize.of(8),
    keymap.of([
        { key: "Tab", run: (view) => acceptCompletion(view) || insertTab(view), shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
    ]),
    // A dropped file is opened, and not pasted into this one.
    EditorView.domEventHandlers({ drop: (event) => handOnFiles(event) }),
    EditorView.updateListener.of(onUpdate),
    wording.of(inReadersWords()),
];

function handOnFiles({ dataTransfer }: DragEvent) {
    if (!dataTransfer?.files.length) return false;
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    return true;
}

function binaryNotice() {
    const doc = t(
        "# An ELF file cannot be edited.\n# Timeline and Debug show its instructions.",
        "# ELF 文件不能编辑。\n# “时空图”和“调试”中可以看到它的指令。",
    );
    const fixed = [EditorState.readOnly.of(true), EditorView.lineWrapping];
    return EditorState.create({ doc, extensions: [...extensions(), ...fixed] });
}

function followSyntax() {
    if (syntax.get(view.state) !== syntaxOf())
        view.dispatch({ effects: syntax.reconfigure(syntaxOf()) });
}

function stateOf(file: string) {
    const kept = states.get(file);
    const text = work.files[file];
    if (isBinary(text)) return binaryNotice();
    if (kept?.doc.eq(kept.toText(text))) return kept;
    return EditorState.create({ doc: text, extensions: extensions() });
}

/** A column counts characters. Without one, the whole line is meant. */
function rangeOf({ line, column, width }: Diagnostic, doc: Text) {
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    if (!column) return { from: from + Math.max(0, text.search(/\S/)), to };
    const start = from + [...text].slice(0, column - 1).join("").length;
    return { from: start, to: Math.min(to, start + Math.max(1, width)) };
}

function underline() {
    const own = problems.filter(({ file, line }) => file === editor.file && line);
    const underlined = own.map((problem) => ({
        ...rangeOf(problem, view.state.doc),
        severity: problem.severity,
        message: [problem.message, problem.hint].filter(Boolean).join("\n"),
    }));
    view.dispatch(setDiagnostics(view.state, underlined));
}

/** The engine may spell a path as ./name. */
const fileNamed = (path: string) => path.replace(/^(\.\/)+/, "");

export const editor = {
    /** The one on show. */
    file: "",
    onShow: undefined as (() => void) | undefined,
    /** Called when the reader sets or removes one. */
    onBreakpoints: undefined as (() => void) | undefined,
    breakpoints,

    draw() {
        this.show(this.file in work.files ? this.file : work.main);
        return view.dom;
    },

    show(file: string) {
        if (this.file) states.set(this.file, view.state);
        this.file = file;
        shownText = work.files[file];
        const effects = [
            setBreakpoints.of(linesIn(file)),
            markLine.of(null),
            syntax.reconfigure(syntaxOf()),
            wording.reconfigure(inReadersWords()),
        ];
        view.setState(stateOf(file).update({ effects }).state);
        underline();
        this.onShow?.();
    },

    /** Puts the cursor in one of the work's files. */
    goTo(path: string, line?: number) {
        const file = fileNamed(path);
        if (!(file in work.files)) return;
        if (file !== this.file) this.show(file);
        const { doc } = view.state;
        const anchor = line && doc.line(Math.min(line, doc.lines)).from;
        if (anchor !== undefined) view.dispatch({ selection: { anchor }, scrollIntoView: true });
        view.focus();
    },

    /** Highlights a line, or none, and leaves the cursor and the page where they are. */
    mark(place: Place | null) {
        const file = place && fileNamed(place.file);
        if (file && file !== this.file && file in work.files) this.show(file);
        const line = file === this.file && place!.line <= view.state.doc.lines ? place!.line : 0;
        view.dispatch({ effects: markLine.of(line) });
        if (!line) return;
        const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
        const { scrollTop, clientHeight } = view.scrollDOM;
        if (top < scrollTop || bottom + 8 > scrollTop + clientHeight)
            view.scrollDOM.scrollTop = top - clientHeight / 2;
    },

    setBreakpoints(places: Place[]) {
        storeBreakpoints(places.map(({ file, line }) => ({ file: fileNamed(file), line })));
        view.dispatch({ effects: setBreakpoints.of(linesIn(this.file)) });
    },

    showDiagnostics(diagnostics: Diagnostic[]) {
        problems = diagnostics.map((each) => ({
            ...each,
            file: each.file && fileNamed(each.file),
        }));
        underline();
    },
};

followWork((change) => {
    if (change === "opened") {
        states.clear();
        [editor.file, problems] = ["", []];
    }
    // Something other than the editor has changed or removed the file.
    if (change === "program" && editor.file && work.files[editor.file] !== shownText) editor.draw();
    // The change may come from inside the editor's own update.
    if (change === "program" && editor.file) queueMicrotask(followSyntax);
});
