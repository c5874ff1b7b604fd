// A person's photo, logo or initials, in their colour. styles/portrait.css sizes it by `--portrait`.

import { h } from "./dom.js";

const NEUTRAL = "#56627A";

// For an id in the view. There is none in a show whose people have no colours.
export const portrait = (theme, view, player, name) => portraitAt(theme, view.appearances[player], name);

// The same for an index in the theme's `people`.
export const portraitAt = (theme, index, name) => theme?.people.length > 0 && portraitOf(theme.people[index], name);

// A picture is a background, so that the initials show until it has loaded, and if it never does.
export function portraitOf(appearance, name) {
  const colour = appearance?.colour || NEUTRAL;
  const letters = initials(name);
  const style = {
    "--own": colour,
    "--on-own": isLight(colour) ? "black" : "white",
    "--picture": appearance?.picture ? `url("${appearance.picture}")` : "none",
    "--letters": Math.max(2, [...letters].length),
  };
  return h("span.portrait", { style, "data-initials": letters, "aria-hidden": "true" });
}

export const colourOf = (theme, view, player) => theme?.people[view.appearances[player]]?.colour;

// The gateway sends it on a plate that shows it. One that cannot be read leaves no mark.
export function clientLogo(src) {
  const onerror = ({ target }) => target.toggleAttribute("hidden", true);
  return src && h("img.client-logo", { key: src, src, alt: "", onerror });
}

function isLight(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
}

// As in showctl/protocol/theme.py.
function initials(name) {
  let words = name.normalize("NFC").match(/[\p{L}\p{N}]\S*/gu) ?? [];
  const isNumber = (word) => /^\p{Nd}+$/u.test(word);
  if (words.length > 1 && words[0].toLowerCase() === "the") words = words.slice(1);
  if (words.length > 1 && isNumber(words[words.length - 1])) words = [words[0], words[words.length - 1]];
  const letters = words.slice(0, 2).map((word) => (isNumber(word) ? word.slice(0, 3) : [...word][0].toUpperCase()));
  return letters.join("") || ([...name][0] ?? "");
}
