// The browser app. views/view.ts says what a view is; shell/ is everything around the views.
import "../styles/shared.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/editor.css";
import { showShell } from "./shell/layout.ts";
import { followLinks } from "./shell/link.ts";
import { loadDescription } from "./shell/service.ts";
import { restoreWork } from "./shell/storage.ts";
import { html } from "./ui/dom.ts";
import { t } from "./ui/preferences.ts";
import { openBuiltInLab } from "./views/labs/handout.ts";

try {
    restoreWork();
    openBuiltInLab();
    await Promise.all([followLinks(), loadDescription()]);
    showShell();
} catch (error) {
    const why = t(
        "chime could not start. It needs WebAssembly, in a browser from 2023 or later.",
        "chime 无法启动。它需要 2023 年以后且支持 WebAssembly 的浏览器。",
    );
    document.body.append(html("p", { class: "problem error" }, [`${why} (${error})`]));
}
