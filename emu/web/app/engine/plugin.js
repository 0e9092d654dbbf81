// Lets a bundle import "chime:engine", which holds what Emscripten built.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";

/**
 * Lets a bundle import `chime:NAME`, which holds what `make` returns.
 * @param {string} name
 * @param {() => object} make
 * @returns {import("esbuild").Plugin}
 */
export const dataPlugin = (name, make) => ({
    name,
    setup(build) {
        const contents = () => ({ contents: JSON.stringify(make()), loader: "json" });
        build.onResolve({ filter: new RegExp(`^chime:${name}$`) }, ({ path }) => ({
            path,
            namespace: name,
        }));
        build.onLoad({ filter: /./, namespace: name }, contents);
    },
});

/** @param {string} folder holds engine.js and engine.wasm */
export const enginePlugin = (folder) =>
    dataPlugin("engine", () => {
        const scripts = [join(folder, "engine.js"), new URL("worker.js", import.meta.url)];
        const script = scripts.map((path) => readFileSync(path, "utf8")).join("\n");
        const module = gzipSync(readFileSync(join(folder, "engine.wasm")), { level: 9 });
        return {
            workerScript: transformSync(script, { minify: true }).code,
            packedModule: module.toString("base64"),
        };
    });
