// One process, so that the tests share a browser.
import "./run.test.js";
import "./window.test.js";
import "./network.test.js";
import "./screens.test.js";
import "./measure.test.js";
import "./grade.test.js";
import "./timing.test.js";
import "./trace.test.js";
import "./walkthrough.test.js";
