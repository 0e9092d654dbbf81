// Where the repository, chime and Chromium are.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(root, process.env.BUILD ?? "build", "chime");

export function launch() {
    const quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
    ];
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
        // Playwright passes --no-sandbox unless this is set, and root cannot do without it.
        chromiumSandbox: process.getuid() !== 0,
        args: quiet,
    });
}
