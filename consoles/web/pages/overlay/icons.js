// Marks, drawn as paths so that they need no font. Each has a shape of its own as well as a colour.

import { h } from "../shared/dom.js";

const PATHS = {
  right: "M14 54 39 78 86 24",
  wrong: "M21 21 79 79M79 21 21 79",
  star: "M50 3 64 34 98 38 73 61 80 95 50 78 20 95 27 61 2 38 36 34Z",
  lock: "M15 43H26V31a24 24 0 0 1 48 0V43H85V94H15ZM63 43V31a13 13 0 0 0-26 0V43Z",
  writing: "M8 92 15 65 58 22 78 42 35 85ZM64 16 72 8q4-4 8 0l12 12q4 4 0 8l-8 8Z",
  pointer: "M24 8 88 50 24 92Z",
};

export const icon = (name) => h(`svg.icon.${name}`, { viewBox: "0 0 100 100" }, h("path", { d: PATHS[name] }));

export const badge = (name) => name && h(`i.badge.${name}`, { "data-mark": name }, icon(name));
