// A number pad of our own: a phone's keyboard would cover the range, and many have no minus sign.

import { h } from "./dom.js";
import { grouped } from "./text.js";

const MAX_NUMBER_DIGITS = 9;
const UNLIMITED_FROM = 1e8;

export function isLegal({ low, high }, typed) {
  return /\d/.test(typed) && Number(typed) >= low && Number(typed) <= high;
}

export function keypad(input, typed, onChange) {
  const key = (label, next, name = label) => h("button", { "aria-label": name, onclick: () => onChange(next) }, label);
  const digit = (each) =>
    key(each, typed.length > MAX_NUMBER_DIGITS ? typed : (typed + each).replace(/^(-?)0+(?=\d)/, "$1"));
  const sign = () => key("±", typed.startsWith("-") ? typed.slice(1) : `-${typed}`, "Change the sign");
  const entered = /\d/.test(typed);
  const illegal = entered && !isLegal(input, typed);
  const range = `${grouped(input.low)} to ${grouped(input.high)}`;
  return h(
    ".keypad",
    h(
      ".readout",
      { class: { illegal, blank: !entered } },
      h("output", entered ? grouped(Number(typed)) : typed ? "−" : "–"),
      h("small", illegal ? `Must be from ${range}` : input.high < UNLIMITED_FROM && `From ${range}`),
    ),
    h(
      ".keys",
      [..."123456789"].map(digit),
      input.low < 0 ? sign() : key("Max", String(input.high)),
      digit("0"),
      key("←", typed.slice(0, -1), "Delete"),
    ),
  );
}
