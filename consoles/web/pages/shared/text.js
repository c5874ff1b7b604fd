import { h } from "./dom.js";

export const grouped = (number) => (number < 0 ? "−" : "") + Math.abs(number).toLocaleString("en-US");

export function money(view, amount) {
  return (amount < 0 ? "−" : "") + view.currency.split("{amount}").join(grouped(Math.abs(amount)));
}

export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function remaining(timer, showTime) {
  return timer.since === null ? timer.left : Math.max(0, timer.left - (showTime - timer.since));
}

export const letter = (index) => String.fromCharCode(65 + index);

// A name or a clue, which may run right to left.
export const userText = (selector, text) => text && h(selector, { dir: "auto" }, text);

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

// Words that may hold players' names. A right-to-left name is isolated, or it would reorder the words around it.
export function sentence(selector, text, { stage }) {
  const names = [...stage.scores, ...stage.answers].map(({ name }) => name).filter((name) => RIGHT_TO_LEFT.test(name));
  if (!text || names.length === 0) return userText(selector, text);
  const longestFirst = names.sort((one, other) => other.length - one.length);
  const anyName = new RegExp(`(${longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`);
  const parts = text.split(anyName).map((part, index) => (index % 2 ? h("bdi", part) : part));
  return h(selector, { dir: "auto" }, parts);
}

export const ink = (path) =>
  h("svg.ink", { viewBox: "0 0 1000 400", role: "img", "aria-label": "Handwriting" }, h("path", { d: path }));
