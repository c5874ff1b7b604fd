// A slide over a camera, as in graphics/layout/overlay_slides.py.

import { h } from "../shared/dom.js";
import { portraitOf } from "../shared/portrait.js";
import { countdown, inTurn, isLit, isOver, slidePictures, slideWords } from "../shared/slides.js";
import { crowdBody } from "./crowd_slides.js";
import { fit } from "./fit.js";
import { lowerThird, picture } from "./straps.js";

const TAB_CHARACTERS = 60;
const CENTRED_CHARACTERS = 240;
const MAX_LINES = 20;
const ROWS_PER_PAGE = 12;
const MAX_PER_COLUMN = 6;

export function slideScenes(frame) {
  const { view, say, time } = frame;
  const { slide } = view;
  const [heading, text] = slideWords(view, say);
  const brief = text.length <= TAB_CHARACTERS && !text.includes("\n");
  const [title, caption] = !brief ? [heading, ""] : heading ? [heading, text] : [text, ""];
  const clock = countdown(slide, time, say);
  const tab = isOver(slide, time) ? clock : [caption, clock].filter(Boolean).join("\u2003");
  const shown = inTurn(slide, slidePictures(slide), time);
  return [
    crowdBody(frame) ||
      h(
        ".slide",
        { class: { [slide.template || "plain"]: true, worded: !brief } },
        h(".lists", !brief && paragraph(text), slide.rows.length > 0 && rows(frame)),
        shown && picture(shown),
      ),
    (title || clock) && lowerThird(title || view.title, tab, { key: slide.name, below: slide.kind === "own" }),
  ];
}

function paragraph(written) {
  const parts = written.split("\n");
  const text = parts.length > MAX_LINES ? parts.filter(Boolean).join(" · ") : written;
  const lines = parts.length - 1 + Math.floor(written.length / TAB_CHARACTERS);
  const long = text.length > CENTRED_CHARACTERS;
  return h(".paragraph", { style: { "--lines": lines }, class: { long } }, fit(".words.whole", text));
}

function rows({ view: { slide }, theme, time }) {
  const starts = slide.rows.map((_, index) => index).filter((index) => index % ROWS_PER_PAGE === 0);
  const first = inTurn(slide, starts, time);
  const page = slide.rows.slice(first, first + ROWS_PER_PAGE);
  const labelled = slide.rows.some(({ label }) => label);
  const row = (entry, index) =>
    h(
      ".row",
      { class: { lit: isLit(slide, entry, first + index + 1) } },
      slide.template === "rules" && fit(".number", String(first + index + 1)),
      labelled && fit(".label", entry.label),
      entry.people.slice(0, 3).map((name, place) => portraitOf(theme.people[entry.appearances[place]], name)),
      fit(entry.people.length > 0 ? ".name" : ".sentence.whole", entry.text),
      entry.amount && fit(".sum.whole", entry.amount),
    );
  const depth = page.length <= MAX_PER_COLUMN ? page.length : Math.ceil(page.length / 2);
  return h(
    ".rows",
    { key: `${slide.name} ${first}`, class: { single: depth === page.length }, style: { "--depth": depth } },
    page.map(row),
  );
}
