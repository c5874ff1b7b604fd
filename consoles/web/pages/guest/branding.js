// The show's colours, fonts, logo, currency and wording.

import { h } from "../shared/dom.js";
import { money } from "../shared/text.js";

// For logos and large text.
const MIN_CONTRAST = 3;
const LOGO_SAMPLE_PIXELS = 24;
const families = new Map();
let show = { wording: {} };

export function wear(branding) {
  show = branding;
  const { colours, fonts } = show;
  const set = (name, value) => document.documentElement.style.setProperty(`--${name}`, value);
  for (const [name, colour] of Object.entries(colours)) {
    set(name, colour);
    set(`faint-${name}`, `${colour}44`);
    set(`on-${name}`, blackOrWhiteOn(luminanceOf(colour)));
  }
  for (const [use, font] of Object.entries(fonts)) set(`${use}-font`, `${JSON.stringify(family(font))}, sans-serif`);
  document.documentElement.dataset.style = show.style;
  document.querySelector("meta[name=theme-color]").content = colours.backdrop;
  document.title = show.title;
}

// A phrase in the show's wording, with `{name}` and the like filled in. config/phrases.toml lists them.
export function say(phrase, values = {}) {
  return (show.wording[phrase] ?? phrase).replace(/\{(\w+)\}/g, (whole, key) => values[key] ?? whole);
}

export const amount = (number) => money(show, number);

export function logo() {
  const key = `${show.logo} ${show.colours.backdrop}`;
  const onerror = ({ target }) => target.toggleAttribute("hidden", true);
  return show.logo && h("img.logo", { key, src: show.logo, alt: "", onload: backIfFaint, onerror });
}

// Puts black or white behind a logo that would not show on the backdrop.
function backIfFaint({ target }) {
  const context = document.createElement("canvas").getContext("2d");
  context.drawImage(target, 0, 0, LOGO_SAMPLE_PIXELS, LOGO_SAMPLE_PIXELS);
  const { data } = context.getImageData(0, 0, LOGO_SAMPLE_PIXELS, LOGO_SAMPLE_PIXELS);
  const shades = [];
  for (let at = 0; at < data.length; at += 4) if (data[at + 3] > 127) shades.push(luminance(data.slice(at, at + 3)));
  const median = shades.sort((one, other) => one - other)[shades.length >> 1];
  if (contrast(median, luminanceOf(show.colours.backdrop)) < MIN_CONTRAST)
    target.style.background = blackOrWhiteOn(median);
}

// A font is a family's name, or the address of the theme's own file.
function family(font) {
  if (!font.startsWith("/")) return font;
  if (!families.has(font)) {
    families.set(font, `Theme ${families.size}`);
    document.fonts.add(new FontFace(families.get(font), `url(${font})`, { weight: "100 900", display: "swap" }));
  }
  return families.get(font);
}

function luminance([red, green, blue]) {
  return 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;
}

const luminanceOf = (colour) => luminance([1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)));
const contrast = (one, other) => (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
const blackOrWhiteOn = (shade) => (contrast(shade, 1) >= MIN_CONTRAST ? "#ffffff" : "#000000");

const ICONS = {
  tick: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  dash: "M6 12h12",
  dots: "M5 12h.1M12 12h.1M19 12h.1",
  warning: "M12 4v10M12 20h.1",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));

// A screen's heading, which takes the focus when the screen appears.
export const heading = (selector, ...content) => h(`h1${selector}`, { tabindex: "-1", dir: "auto" }, ...content);
