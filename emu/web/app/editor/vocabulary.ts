// The words that the editor knows, all from the engine's tables.
import { isBinary } from "../shell/binary.ts";
import { description, type Instruction, listedMachine } from "../shell/service.ts";
import { type Work, work } from "../shell/work.ts";

export const RISCV = "riscv";
export const RISCV_REGISTER = /^(zero|ra|[sgtf]p|f?[ast]\d\d?|[xf]\d\d?)$/;

const FORMS = ["V", "VV", "VS", "SV"];
const STATEMENT = /^(?:[ \t]*[^\s:;#]+:)*[ \t]*([a-z][\w.]*)[ \t]*(\w*)/gim;
const MOST_TEXT_WEIGHED = 20000;

interface Mnemonic {
    spelling: string;
    rows: Instruction[];
}

const indexes = new Map<string, Map<string, Mnemonic>>();
let weighed: { files: Work["files"]; main: string; isRiscv: boolean } | undefined;

const firstSet = () => Object.keys(description.instructions)[0];

function indexOf(rows: Instruction[]) {
    const index = new Map<string, Mnemonic>();
    for (const row of rows) {
        const names = row.spellings.flatMap((name) => FORMS.map((form) => name.replace("*", form)));
        for (const spelling of new Set(names)) {
            const key = spelling.toUpperCase();
            index.set(key, { spelling, rows: [...(index.get(key)?.rows ?? []), row] });
        }
    }
    return index;
}

/** By their spellings in capitals. */
export function mnemonics(set = instructionSet()) {
    if (!indexes.has(set)) indexes.set(set, indexOf(description.instructions[set]));
    return indexes.get(set)!;
}

/** The editor must choose its colours even for text that the assembler refuses. */
function looksLikeRiscv(text: string) {
    let weight = 0;
    for (const [, name, operand] of text.slice(0, MOST_TEXT_WEIGHED).matchAll(STATEMENT)) {
        const [isOwn, isOthers] = [RISCV, firstSet()].map((set) => rowsNamed(name, set).length > 0);
        if (isOwn && (!isOthers || /^(zero|ra|sp|f?[ast]\d+|x\d+)$/.test(operand))) weight++;
        else if (!isOwn && (isOthers || /^[RVF]\d/i.test(operand))) weight--;
        else if (/^R\d/i.test(operand)) weight--;
    }
    return weight > 0 || isBinary(text);
}

/** That of the machine's dialect, or for `auto` of the program. */
export function instructionSet() {
    const { machine } = listedMachine() ?? work;
    const preset = description.presets.find(({ name }) => name === machine);
    const dialect = String(
        work.settings["asm.dialect"] ?? preset?.settings["asm.dialect"] ?? "auto",
    );
    // A dialect that names no set is a notation of the first.
    if (dialect !== "auto") return dialect in description.instructions ? dialect : firstSet();
    const { files, main } = work;
    if (weighed?.files !== files || weighed.main !== main)
        weighed = { files, main, isRiscv: looksLikeRiscv(files[main]) };
    return weighed.isRiscv ? RISCV : firstSet();
}

export const instructionRows = () => description.instructions[instructionSet()];

/** A vector instruction may also have a type after a dot. */
export function rowsNamed(word: string, set = instructionSet()) {
    const name = word.toUpperCase();
    const untyped = mnemonics(set).get(name.replace(/\.\w$/, ""))?.rows;
    return mnemonics(set).get(name)?.rows ?? untyped?.filter(({ vector }) => vector) ?? [];
}
