// The overlay as a browser source. It is on air, so it never shows an error: while disconnected it holds still.

import { ShowConnection } from "../connection/show_connection.js";
import { h, patch } from "../shared/dom.js";
import { Counters } from "./counters.js";
import { fitText } from "./fit.js";
import { scenes } from "./scenes.js";
import { lookOf } from "./theme.js";

const [WIDTH, HEIGHT] = [1920, 1080];

// It names no device, and so the controller lets it in on an audience link alone.
const connection = new ShowConnection("", schedule);
const counters = new Counters();
let scheduled = false;
let time = 0;

function schedule() {
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

function draw() {
  const { view, theme, live } = connection;
  scheduled = false;
  if (!(view && theme)) return patch(document.body, []);
  if (live) time = connection.showTime;
  const look = lookOf(theme, view.style);
  const style = { ...look.variables, "--scale": Math.min(innerWidth / WIDTH, innerHeight / HEIGHT) };
  const say = (phrase) => theme.wording[phrase] ?? phrase;
  const frame = { view, time, say, logo: theme.logo, counted: (player, score) => counters.value(player, score) };
  patch(document.body, [h("main", { class: { [view.style]: true, flat: look.flat }, style }, scenes(frame))]);
  fitText();
  if (counters.moving || (live && view.timer?.left > 0 && view.timer.since !== null)) schedule();
}

addEventListener("resize", schedule);
