// A view of one command that needs no program: controls, examples, headline, picture and report.
import type { Request, Response } from "../../engine/client.ts";
import { showView } from "../../shell/work.ts";
import { button, type Child, fill, html } from "../../ui/dom.ts";
import { exportBar, exportButton } from "../../ui/export.ts";
import { type Form, formOf } from "../../ui/form.ts";
import { t } from "../../ui/preferences.ts";
import { reportCards } from "../../ui/report.ts";
import { card, type Figure, figures } from "../../ui/results.ts";
import { commandCard, drawing, plotCard } from "../command_card.ts";
import { type Ask, type Context, defineView, type State, type View } from "../view.ts";
import "./explorers.css";

/** A label, and how the state differs from the initial one. */
export type Example<S> = [label: string, state: Partial<S>];

/** A result with the keys of the command's --json. */
export type Json = Record<string, any>;

export interface Answered<S extends State, R = Json> {
    context: Context<S>;
    request: Request;
    response: Response<R>;
    result: R;
    ask: Ask;
}

interface Explorer<S extends State, R> extends Pick<View<S>, "id" | "section" | "title"> {
    initial: S;
    controls(context: Context<S>, form: Form<S>): Child[];
    examples(): Example<S>[];
    request(state: S): Request;
    /** Adds the options that draw. By default, --svg. */
    drawing?(request: Request): Request;
    headline?(answered: Answered<S, R>): Figure[] | Promise<HTMLElement>;
    /** By default, the one picture. */
    pictures?(answered: Answered<S, R>): Child[];
    /** Whether the pictures take the whole width, or have the report beside them. */
    isWide?: boolean;
}

export function exampleBar<S extends State>(view: string, initial: S, examples: Example<S>[]) {
    const buttons = examples.map(([label, state], i) =>
        button(label, () => showView(view, { ...initial, ...state }), { id: `example-${i}` }),
    );
    return html("div", { class: "examples" }, [t("Try", "试试"), ...buttons]);
}

export const explorer = <S extends State, R = Json>(parts: Explorer<S, R>) =>
    defineView<S>({
        ...parts,
        mount(context) {
            const results = html("div", { class: "explorer" });
            const examples = exampleBar(parts.id, parts.initial, parts.examples());
            return {
                controls: [...parts.controls(context, formOf(context)), examples],
                results,
                async refresh(ask) {
                    const request = parts.request(context.state);
                    const response = await ask<R>((parts.drawing ?? drawing)(request));
                    const answered = { context, request, response, result: response.result, ask };
                    const made = await parts.headline?.(answered);
                    const headline = Array.isArray(made) ? figures(made) : made;
                    const pictures = parts.pictures?.(answered) ?? [plotCard(request, response)];
                    const command = commandCard(request, inputsOf(request));
                    const words = [...reportCards(response), command];
                    const top = headline && card(null, headline);
                    const isStacked = parts.isWide || !pictures.some(Boolean);
                    fill(
                        results,
                        isStacked
                            ? [top, ...pictures, ...words]
                            : [sideBySide(pictures, [top, ...words])],
                    );
                },
            };
        },
    });

/** The files that the command names, without which it could not be typed. */
function inputsOf({ operands = [], files = {} }: Request) {
    const named = Object.keys(files).filter((name) => operands.join(" ").includes(name));
    return exportBar(...named.map((name) => exportButton(name, () => files[name], name)));
}

const sideBySide = (left: Child[], right: Child[]) =>
    html("div", { class: "beside" }, [html("div", {}, left), html("div", {}, right)]);

/** Updates the state from outside its text boxes, which then show it. */
export function steer<S extends State>(context: Context<S>, change: Partial<S>) {
    for (const [name, value] of Object.entries(change)) {
        const box = document.querySelector<HTMLInputElement>(`#stage [name="${name}"]`);
        if (box) box.value = String(value);
    }
    context.update(change);
}

export const drawnIn = (card: HTMLElement | null) =>
    card?.querySelector(".drawing")?.shadowRoot?.querySelector("svg") ?? null;
