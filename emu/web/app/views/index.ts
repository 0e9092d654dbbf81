// Every view, in the order of its section's tabs.
import { amdahlView } from "./amdahl.ts";
import { debugView } from "./debug.ts";
import { deadlockView } from "./explorers/deadlock.ts";
import { arrayView, spaceView, unrollingsView } from "./explorers/layers.ts";
import { designsView } from "./explorers/line_designs.ts";
import {
    collectiveView,
    loadView,
    multicastView,
    switchingView,
} from "./explorers/network_flow.ts";
import { functionView, routeView, switchesView, topologyView } from "./explorers/network_shape.ts";
import { productView } from "./explorers/product.ts";
import { instructorView } from "./labs/instructor.ts";
import { labView } from "./labs/student.ts";
import { measureView } from "./measure.ts";
import { runView } from "./run.ts";
import { solveView } from "./solve.ts";
import { sweepView } from "./sweep.ts";
import { vectorizeView } from "./vectorize.ts";
import type { View } from "./view.ts";
import { workingView } from "./working.ts";

export const views: View[] = [
    // Program
    runView,
    workingView,
    measureView,
    sweepView,
    solveView,
    vectorizeView,
    debugView,
    amdahlView,
    // Network
    topologyView,
    routeView,
    functionView,
    switchesView,
    switchingView,
    multicastView,
    collectiveView,
    loadView,
    deadlockView,
    // Systolic arrays
    designsView,
    productView,
    arrayView,
    unrollingsView,
    spaceView,
    // Labs
    labView,
    instructorView,
];
