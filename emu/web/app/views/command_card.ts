// What most commands' views have: their form, the plot, and the command to type.
import type { Request, Response } from "../engine/client.ts";
import { commandLine, fetchResponse, takesOption } from "../shell/service.ts";
import { type Child, fill, html } from "../ui/dom.ts";
import { copyable, exportButton } from "../ui/export.ts";
import { type Form, formOf } from "../ui/form.ts";
import { picture } from "../ui/picture.ts";
import { t } from "../ui/preferences.ts";
import { card, type Figure, figures } from "../ui/results.ts";
import { type Ask, defineView, type State, type View } from "./view.ts";

const PLOT = "/plot.svg";

export const withOptions = (request: Request, more: Record<string, unknown>) => ({
    ...request,
    options: { ...request.options, ...more },
});

export const drawing = (request: Request) => withOptions(request, { svg: PLOT });

/** The response is to `drawing(request)`. */
export function plotCard(request: Request, { files }: Response<unknown>) {
    const { command } = request;
    const table = async () => (await fetchResponse(withOptions(request, { csv: true }))).text;
    const more = takesOption(command, "csv") ? [exportButton(`${command}.csv`, table)] : [];
    const drawn = Object.entries(files).find(([path]) => path.endsWith(".svg"));
    return drawn ? card(null, picture(drawn[1], command, ...more)) : null;
}

export const commandCard = (request: Request, ...more: Child[]) =>
    card(t("In a terminal", "命令行"), copyable(commandLine(request)), ...more);

interface CommandView<S extends State> extends Omit<View<S>, "mount" | "section"> {
    controls(form: Form<S>, state: S): Child[];
    answer(state: S, ask: Ask): Promise<{ headline?: Figure[]; cards: Child[] }>;
}

/** A view of the program section that is only a form and its answer. */
export const commandView = <S extends State>(parts: CommandView<S>) =>
    defineView<S>({
        ...parts,
        section: "program",
        mount(context) {
            const [top, results] = [html("div", { hidden: true }), html("div")];
            return {
                controls: [top, ...parts.controls(formOf(context), context.state)],
                results,
                async refresh(ask) {
                    const { headline, cards } = await parts.answer(context.state, ask);
                    top.hidden = !headline;
                    fill(top, [headline && figures(headline)]);
                    fill(results, cards);
                },
            };
        },
    });
