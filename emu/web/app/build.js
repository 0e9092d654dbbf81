// Usage: node build.js ENGINE_DIRECTORY OUTPUT.html
// Bundles the app, its styles, the example programs and the engine into one file.
import { build } from "esbuild";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { dataPlugin, enginePlugin } from "./engine/plugin.js";

const here = dirname(fileURLToPath(import.meta.url));

// The policy forbids every request, so nothing can leave the page.
const POLICY =
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:; " +
    "style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'";

function readPrograms(subfolder = "") {
    const folder = join(here, "../../../programs", subfolder);
    const paths = readdirSync(folder, { recursive: true })
        .map((path) => path.replaceAll(sep, "/"))
        .filter((path) => /\.\w+$/.test(path) && !/(^|\/)\.|^(library|labs)\//.test(path))
        .sort();
    return Object.fromEntries(
        paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]),
    );
}

// They hold solutions and hidden tests, so they go in an element that a students' page leaves out.
function readyLabs() {
    const names = readdirSync(join(here, "../../../programs/labs"), { withFileTypes: true })
        .filter((entry) => entry.isDirectory() && entry.name !== "template")
        .map(({ name }) => name)
        .sort();
    const labs = Object.fromEntries(names.map((name) => [name, readPrograms(`labs/${name}`)]));
    return JSON.stringify(labs).replaceAll("<", "\\u003c");
}

// The licences of the bundled packages ask that their notices go with every copy.
function notices(inputs) {
    const folders = inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]);
    const texts = [...new Set(folders.filter(Boolean))].map((folder) =>
        readFileSync(resolve(here, folder, "LICENSE"), "utf8"),
    );
    texts.push(readFileSync(join(engine, "notices.txt"), "utf8"));
    return [...new Set(texts)].join("\n").replaceAll("--", "- -");
}

const [engine, output] = process.argv.slice(2);
if (!output) {
    console.error("Usage: node build.js ENGINE_DIRECTORY OUTPUT.html");
    process.exit(2);
}
const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: ["main.ts"],
    outdir: "bundle",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    format: "esm",
    charset: "utf8",
    target: ["chrome111", "firefox115", "safari16.4"],
    plugins: [dataPlugin("programs", readPrograms), enginePlugin(resolve(engine))],
});
const bundled = (ending) => outputFiles.find(({ path }) => path.endsWith(ending)).text;
// esbuild escapes a script's end tag, but not the comment opener that would hide the real one.
const script = bundled(".js").replaceAll("<!--", "\\x3c!--");
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
    output,
    `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>chime</title>
<style id="styles">${bundled(".css")}</style>
<body>
<noscript>chime needs JavaScript. chime 需要 JavaScript。</noscript>
<script type="application/json" id="ready-labs">${readyLabs()}</script>
<script type="module">${script}</script>
<!--
${notices(Object.keys(metafile.inputs))}-->
</html>
`,
);
