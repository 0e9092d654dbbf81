import { html } from "../ui/dom.ts";
import { closingButton, showDialog } from "../ui/notices.ts";
import { t } from "../ui/preferences.ts";
import { type Example, exampleGroups, workOf } from "./examples.ts";
import { openWork } from "./storage.ts";

export function showGallery() {
    const tile = (example: Example) =>
        closingButton([example.title, html("small", {}, [example.path])], () =>
            openWork(workOf(example)),
        );
    const groups = exampleGroups().flatMap(([heading, examples]) => [
        html("h3", {}, [heading]),
        html("div", { class: "tiles" }, examples.map(tile)),
    ]);
    showDialog(t("Examples", "示例"), groups);
}
