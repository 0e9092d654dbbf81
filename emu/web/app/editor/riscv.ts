// RISC-V's colours. GNU as has `#` for comments, and `;` between statements.
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { RISCV, RISCV_REGISTER, rowsNamed } from "./vocabulary.ts";

interface State {
    isInComment: boolean;
}

const BEFORE_MNEMONIC = /(^|;)\s*([^\s:;]+:\s*)*$/;
const PREPROCESSOR = /^#\s*(define|undef|include|if|ifdef|ifndef|elif|else|endif)\b/;

function wordToken(word: string, stream: StringStream, isFirst: boolean) {
    if (stream.match(/^\s*:/, false)) return "labelName";
    if (isFirst && word.startsWith(".")) return "meta";
    if (isFirst) return rowsNamed(word, RISCV)[0]?.vector ? "className" : "keyword";
    if (/^v\d\d?(\.t)?$/.test(word)) return "typeName";
    if (/^(e(8|16|32|64)|mf?[1248]|[tm][au])$/.test(word)) return "meta";
    return RISCV_REGISTER.test(word) ? "atom" : null;
}

function token(stream: StringStream, state: State) {
    if (state.isInComment || stream.match("/*")) {
        state.isInComment = !stream.match(/^.*?\*\//);
        if (state.isInComment) stream.skipToEnd();
        return "comment";
    }
    if (stream.eatSpace()) return null;
    const before = stream.string.slice(0, stream.pos);
    if ((!before.trim() && stream.match(PREPROCESSOR)) || stream.match(/^%\w+/)) return "meta";
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/) || stream.match(/^'(\\.|[^\\])'?/)) return "string";
    if (stream.match(/^\d+(?=:|[bf]\b)[bf]?/)) return "labelName";
    if (stream.match(/^(0x[\da-f]+|0b[01]+|\d+\.?\d*(e[-+]?\d+)?)/i)) return "number";
    if (stream.match(/^[\p{L}_.$][\p{L}\p{N}_.$]*/u))
        return wordToken(stream.current(), stream, BEFORE_MNEMONIC.test(before));
    stream.next();
    return null;
}

export const riscvAssembly = StreamLanguage.define<State>({
    startState: () => ({ isInComment: false }),
    token,
    languageData: { commentTokens: { line: "#" } },
});
