// Reading and steering a run's page.
import { texts } from "./harness.js";

export async function goTo(page, cycle) {
    await page.fill("[type=number]", String(cycle));
    await page.press("[type=number]", "Enter");
}

export const cycleOf = async (page) => Number(await page.inputValue("[type=number]"));
export const vector = (page, name) => texts(page, `[data-register=${name}] .values code`);
export const scalar = (page, name) => page.textContent(`[data-register=${name}] code`);
export const row = (page, text) => page.locator(".row code", { hasText: text });
