// The app builds nodes as the --html pages do: a string only ever becomes text.
export * from "../../scripts/dom.js";
