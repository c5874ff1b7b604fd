// Text that is made to fit its box: smaller down to a legible size, then split across lines, and then shortened.

import { h } from "../shared/dom.js";
import { direction } from "./direction.js";

const MIN_LEGIBLE_PIXELS = 20;
const MIN_WHOLE_PIXELS = 6;
const graphemes = new Intl.Segmenter();
let fitted = new WeakMap();

// With the class `whole`, the text is never shortened, however small that makes it.
export const fit = (selector, text, ...more) => h(`${selector}.fit`, h("span", { dir: direction(text) }, text, more));

// Call it after each patch, which puts every whole text back.
export function fitText() {
  const boxes = [...document.querySelectorAll(".fit")];
  const measures = boxes.map((box) => `${box.clientWidth} ${box.clientHeight} ${box.textContent}`);
  boxes.forEach((box, index) => {
    if (fitted.get(box)?.measure !== measures[index]) fitted.set(box, { measure: measures[index], text: shrink(box) });
    const { text } = fitted.get(box);
    if (text) box.firstChild.firstChild.data = text;
  });
}

// Gives the shortened text, if that is needed.
function shrink(box) {
  const words = box.firstChild;
  const largest = Number.parseFloat(getComputedStyle(box).fontSize);
  const fits = () => words.offsetHeight <= box.clientHeight && words.offsetWidth <= box.clientWidth;
  const fitsAt = (size) => {
    words.style.fontSize = `${size}px`;
    return fits();
  };
  const fitsAbove = (smallest, overflowWrap) => {
    words.style.overflowWrap = overflowWrap;
    return fitsAt(largest) || fitsAt(last(smallest, Math.floor(largest), fitsAt));
  };
  const whole = box.classList.contains("whole");
  if (fitsAbove(MIN_LEGIBLE_PIXELS, "normal")) return "";
  if (fitsAbove(whole ? MIN_WHOLE_PIXELS : MIN_LEGIBLE_PIXELS, "anywhere") || whole || !words.firstChild) return "";
  return shortened(words.firstChild, fits);
}

// Leaves out the middle, because teams' names often differ only at the end.
function shortened(node, fits) {
  const letters = Array.from(graphemes.segment(node.data), ({ segment }) => segment);
  const keeping = (count) =>
    [...letters.slice(0, Math.ceil(count / 2)), "…", ...letters.slice(letters.length - Math.floor(count / 2))].join("");
  const fitsWith = (count) => {
    node.data = keeping(count);
    return fits();
  };
  return keeping(last(0, letters.length - 1, fitsWith));
}

// The highest whole number in a range for which something holds, or else the lowest.
function last(lowest, highest, holds) {
  let [low, high] = [lowest, highest];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = holds(middle) ? [middle, high] : [low, middle - 1];
  }
  return low;
}

document.fonts.addEventListener("loadingdone", () => {
  fitted = new WeakMap();
});
