// What a question, a banner and a slide share: a strap under its tabs, and a picture.

import { h } from "../shared/dom.js";
import { fit } from "./fit.js";

export const tabs = (tab, aside) => h(".tabs", tab && fit(".tab", tab), aside && fit(".tab.aside", aside));

// It enters again whenever its key changes.
export function lowerThird(text, tab, { below, key = tab }) {
  return h(".third", { key: `${key} ${text}`, class: { below } }, tabs(tab), h(".plate", fit(".words", text)));
}

// A file that cannot be read leaves no mark on air.
export function picture(src, small) {
  const onerror = ({ target }) => target.toggleAttribute("hidden", true);
  return h("img.picture", { key: src, src, alt: "", class: { small }, onerror });
}
