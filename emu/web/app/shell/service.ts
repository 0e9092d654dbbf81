// The engine that views share, what it says about itself, and requests about the open work.
import { Engine, type Request } from "../engine/client.ts";
import { preferences } from "../ui/preferences.ts";
import { contentsOf } from "./binary.ts";
import { type Work, work } from "./work.ts";

export interface Setting {
    key: string;
    kind: "integer" | "real" | "choice" | "flag" | "text";
    meaning: string;
    takes: string;
    choices: string[];
}

export interface Instruction {
    /** A `*` stands for V, VV, VS or SV. */
    spellings: string[];
    operands: string;
    meaning: string;
    class: string;
    vector: boolean;
}

export interface Description {
    version: string;
    commands: {
        name: string;
        operands: string[];
        summary: string;
        options: { name: string; argument: string | null; meaning: string }[];
    }[];
    settings: Setting[];
    presets: { name: string; text: string; settings: Record<string, unknown> }[];
    /** For each instruction set, by the dialect that names it. */
    instructions: Record<string, Instruction[]>;
    directives: Record<string, string[]>;
}

export const engine = new Engine();
export let description: Description;

export async function loadDescription() {
    description = (await engine.call<Description>({ describe: true })).result!;
}

export const takesOption = (command: string, option: string) =>
    description.commands.some(
        ({ name, options }) => name === command && options.some(({ name }) => name === option),
    );

/** Empty boxes give no option, and the language is the reader's. */
export function completed(request: Request): Request {
    const given = Object.entries(request.options ?? {}).filter(([, value]) => value !== "");
    if (takesOption(request.command, "lang")) given.unshift(["lang", preferences.language]);
    const files = Object.entries(request.files ?? {}).map(([name, contents]) => [
        name,
        typeof contents === "string" ? contentsOf(contents) : contents,
    ]);
    return { ...request, options: Object.fromEntries(given), files: Object.fromEntries(files) };
}

/** For an export, which has nowhere to show diagnostics: a refusal becomes an Error. */
export async function fetchResponse<R>(request: Request) {
    const response = await engine.call<R>(completed(request));
    if (!["done", "stopped"].includes(response.status)) throw new Error(response.messages);
    return response;
}

/** The words of a box. A Chinese keyboard's comma also separates them. */
export const wordsOf = (text: string) =>
    text
        .replace(/\s*=\s*/g, "=")
        .split(/[\s,，]+/)
        .filter(Boolean);

/** Whether the files are a folder of NYU's course, whose memories the program must be given. */
export const isCourseFolder = (main: string, files: Work["files"]) =>
    main === "Code.asm" && ["SDMEM.txt", "VDMEM.txt", "Config.txt"].some((name) => name in files);

/** The preset and settings of the program's own `.machine` line, or null if it has none. */
export function listedMachine({ main, files }: Pick<Work, "main" | "files"> = work) {
    const line = /^[ \t]*\.machine\b([^;#\r\n]*)/im.exec(files[main]);
    if (!line) return null;
    const words = wordsOf(line[1].split("//")[0]);
    const machine = words.find((word) => !word.includes("=")) ?? "";
    return { machine, set: words.filter((word) => word !== machine) };
}

/** A command on the open program, with as much of its machine as the command takes. */
export function programRequest(
    command: string,
    options: Record<string, unknown> = {},
    { main, files, machine: chosen, settings, n, defines, counted }: Work = work,
): Request {
    const set = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
    // Naming a machine would override the program's own.
    const machine = listedMachine({ main, files }) ? "" : chosen;
    const iodir = isCourseFolder(main, files) ? "." : "";
    const shared = Object.entries({
        machine,
        set,
        n: n.trim(),
        define: wordsOf(defines),
        function: counted.trim(),
        iodir,
    });
    const taken = shared.filter(([option]) => takesOption(command, option));
    return {
        command,
        operands: [main],
        options: { ...Object.fromEntries(taken), ...options },
        files,
    };
}

const quoted = (word: string) =>
    /^[\p{L}\p{N}_.,:=/+@-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The same request, as it is typed in a terminal. */
export function commandLine({ command, operands = [], options = {} }: Request) {
    const flags = Object.entries(options).flatMap(([name, values]) =>
        [values].flat().flatMap((value) => {
            if (value === true) return [`--${name}`];
            return value || value === 0 ? [`--${name}`, String(value)] : [];
        }),
    );
    return ["chime", command, ...[...operands.map(String), ...flags].map(quoted)].join(" ");
}
