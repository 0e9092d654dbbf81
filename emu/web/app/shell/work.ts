// The work: everything that a link holds and that storage keeps. One is open at a time.
import { t } from "../ui/preferences.ts";
import type { State } from "../views/view.ts";

/** Of stored work and of links. A change of shape takes a new number, and a migration here. */
export const FORMAT = 1;

export interface Work {
    /** The file to run. The others are there to be included or loaded. */
    main: string;
    files: Record<string, string>;
    /** A preset, or one of the files. */
    machine: string;
    /** Only those that were changed, as typed. */
    settings: Record<string, string>;
    n: string;
    defines: string;
    /** The one function whose time counts, or "". */
    counted: string;
    view: string;
    states: Record<string, State>;
}

export const blankWork = (): Work => ({
    main: "program.s",
    files: { "program.s": "" },
    machine: "textbook",
    settings: {},
    n: "",
    defines: "",
    counted: "",
    view: "run",
    states: {},
});

export let work = blankWork();

/** Another work was opened; its program or machine changed; a view's state did; or the view. */
export type Change = "opened" | "program" | "state" | "view";

const followers: ((change: Change) => void)[] = [];
export const followWork = (follower: (change: Change) => void) => followers.push(follower);

export function changeWork(change: Change, parts: Partial<Work>) {
    work = { ...work, ...parts };
    for (const follower of followers) follower(change);
}

/** For storage.ts, whose openWork is the way to open one. */
export const replaceWork = (parts: Partial<Work>) =>
    changeWork("opened", { ...blankWork(), ...parts });

/** Goes to a view, and may first change its state. */
export function showView(view: string, state?: State) {
    if (state) changeState(view, state);
    changeWork("view", { view });
}

export function changeState(view: string, change: Partial<State>) {
    const state = { ...work.states[view], ...change } as State;
    changeWork("state", { states: { ...work.states, [view]: state } });
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown) => typeof value === "string";
const holdsOnly = (value: unknown, isValid: (item: unknown) => boolean) =>
    isRecord(value) && Object.values(value).every(isValid);

export const packWork = (packed: Work) => ({ format: FORMAT, ...packed });

/** Throws an Error that the reader can be shown. */
export function unpackWork(packed: unknown): Work {
    const { format, ...given } = { counted: "", ...Object(packed) };
    if (format > FORMAT)
        throw new Error(t("It was made by a newer chime.", "它由更新版本的 chime 生成。"));
    const fields = Object.entries(blankWork());
    const isWhole =
        format === FORMAT &&
        fields.every(([key, blank]) => typeof given[key] === typeof blank) &&
        holdsOnly(given.files, isText) &&
        Object.hasOwn(given.files, given.main) &&
        holdsOnly(given.settings, isText) &&
        holdsOnly(given.states, isRecord);
    if (!isWhole) throw new Error(t("It is damaged or incomplete.", "它已损坏或不完整。"));
    return Object.fromEntries(fields.map(([key]) => [key, given[key]])) as unknown as Work;
}
