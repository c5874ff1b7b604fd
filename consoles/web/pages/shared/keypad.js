// A number pad of our own: a phone's keyboard would cover the range, and many have no minus sign.

import { h } from "./dom.js";
import { grouped } from "./text.js";

const MAX_NUMBER_DIGITS = 9;
const UNLIMITED_FROM = 1e8;

export function isLegal({ low, high }, typed) {
  return /\d/.test(typed) && Number(typed) >= low && Number(typed) <= high;
}

// What is typed after a key, or null if the key means nothing here. With `untouched`, a digit replaces the number.
export function afterKey({ low }, typed, key, untouched = false) {
  if (key === "Backspace") return typed.slice(0, -1);
  if (key === "Delete") return "";
  if (key === "-" && low < 0) return typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  if (!/^\d$/.test(key)) return null;
  if (untouched) return key;
  return typed.length > MAX_NUMBER_DIGITS ? typed : (typed + key).replace(/^(-?)0+(?=\d)/, "$1");
}

// `untouched` says that `typed` was filled in beforehand.
export function keypad(input, typed, onChange, untouched = false) {
  const key = (label, next, name = label) => h("button", { "aria-label": name, onclick: () => onChange(next) }, label);
  const digit = (each) => key(each, afterKey(input, typed, each, untouched));
  const sign = () => key("±", afterKey(input, typed, "-"), "Change the sign");
  const entered = /\d/.test(typed);
  const illegal = entered && !isLegal(input, typed);
  const range = `${grouped(input.low)} to ${grouped(input.high)}`;
  return h(
    ".keypad",
    h(
      ".readout",
      { class: { illegal, blank: !entered, untouched } },
      h("output", entered ? grouped(Number(typed)) : typed ? "−" : "–"),
      h("small", illegal ? `Must be from ${range}` : input.high < UNLIMITED_FROM && `From ${range}`),
    ),
    h(
      ".keys",
      [..."123456789"].map(digit),
      input.low < 0 ? sign() : key("Max", String(input.high)),
      digit("0"),
      key("←", afterKey(input, typed, "Backspace"), "Delete"),
    ),
  );
}
