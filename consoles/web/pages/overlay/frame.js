// Draws one view in a theme, scaled to the window.

import { h, patch } from "../shared/dom.js";
import { withNamesIsolated } from "./direction.js";
import { fitText } from "./fit.js";
import { scenes } from "./scenes.js";
import { lookOf } from "./theme.js";

const [WIDTH, HEIGHT] = [1920, 1080];

// `counted(player, score)` gives the figure that a changing score has got to.
export function drawFrame(view, theme, time, counted) {
  const look = lookOf(theme, view.style);
  const style = { ...look.variables, "--scale": Math.min(innerWidth / WIDTH, innerHeight / HEIGHT) };
  const say = (phrase) => theme.wording[phrase] ?? phrase;
  const frame = {
    view: { ...view, stage: withNamesIsolated(view.stage) },
    time,
    say,
    theme,
    counted,
  };
  patch(document.body, [h("main", { class: { [view.style]: true, flat: look.flat }, style }, scenes(frame))]);
  fitText();
}
