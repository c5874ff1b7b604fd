// What a slide says at a show time, as in graphics/layout/slides.py.

import { clock } from "./text.js";

// A slide that has nothing to show has the show's title.
export function slideWords({ slide, title }, say) {
  if (slide.kind !== "own") return [slide.title || title, say(slide.kind === "break" ? "Back shortly" : "Stand by")];
  return slide.title || slide.text || slidePictures(slide).length > 0 ? [slide.title, slide.text] : [title, ""];
}

export const slidePictures = ({ media }) =>
  media.filter(({ kind, path }) => kind === "picture" && path).map(({ path }) => path);

// Whichever has its turn, in the slide's loop.
export const inTurn = ({ since, seconds }, items, time) =>
  items[Math.floor(Math.max(0, time - since) / seconds) % items.length];

export const isOver = ({ ends }, time) => ends !== null && time >= ends;

export function countdown(slide, time, say) {
  if (slide.ends === null) return "";
  return isOver(slide, time) ? say("Starting soon") : clock(Math.ceil(slide.ends - time));
}

// A winner and the first prize.
export const isLit = ({ template }, row, number) =>
  template === "winners" ? row.people.length > 0 : template === "prizes" && number === 1;
