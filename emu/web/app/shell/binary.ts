// A work's files are strings, so a linked program is kept among them as a data URL.
import type { FileContents } from "../engine/client.ts";
import { base64Of } from "../ui/export.ts";

const PREFIX = "data:application/x-elf;base64,";
const ELF_MAGIC = "127,69,76,70";

export const isElf = (bytes: Uint8Array) => bytes.subarray(0, 4).join() === ELF_MAGIC;
export const isBinary = (contents: string) => contents.startsWith(PREFIX);

/** As the engine and `download` take it. */
export const contentsOf = (kept: string): FileContents =>
    isBinary(kept) ? { base64: kept.slice(PREFIX.length) } : kept;

export const packBinary = (bytes: Uint8Array) => PREFIX + base64Of(bytes);
