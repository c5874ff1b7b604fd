// The overlay as a browser source. It is on air, so it never shows an error: while disconnected it holds still.

import { ShowConnection } from "../connection/show_connection.js";
import { patch } from "../shared/dom.js";
import { Counters } from "./counters.js";
import { drawFrame } from "./frame.js";

// It names no device, and so the controller lets it in on an audience link alone.
const connection = new ShowConnection("", schedule);
const counters = new Counters();
let scheduled = false;

function schedule() {
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

function draw() {
  const { view, theme, live } = connection;
  scheduled = false;
  if (!(view && theme)) return patch(document.body, []);
  drawFrame(view, theme, connection.showTime, (player, score) => counters.value(player, score));
  const isRunning = (timer) => timer?.left > 0 && timer.since !== null;
  if (counters.moving || (live && [view.timer, view.crowd?.question?.timer].some(isRunning))) schedule();
}

addEventListener("resize", schedule);
document.fonts.addEventListener("loadingdone", schedule);
