// The slide or the break that the room sees.

import { h } from "../shared/dom.js";
import { portraitOf } from "../shared/portrait.js";
import { countdown, inTurn, isLit, isOver, slidePictures, slideWords } from "../shared/slides.js";
import { userText } from "../shared/text.js";

// A slide never takes away a buzzer that is open.
export const showsSlide = ({ slide, armed }) => ["own", "break"].includes(slide?.kind) && !armed;

export function slideScreen(view, time) {
  const { slide, theme } = view;
  const say = (phrase) => theme?.wording[phrase] ?? phrase;
  const [title, text] = slideWords(view, say);
  const src = inTurn(slide, slidePictures(slide), time);
  const playing = slide.media.some(({ kind }) => kind === "video") && !view.playback?.finished;
  const onerror = ({ target }) => target.toggleAttribute("hidden", true);
  const row = (entry, index) =>
    h(
      "li",
      { class: { lit: isLit(slide, entry, index + 1) } },
      slide.template === "rules" && h("b.number", index + 1),
      entry.people.slice(0, 3).map((name, place) => portraitOf(theme?.people[entry.appearances[place]], name)),
      h(".about", userText("small", entry.label), userText("span", entry.text)),
      entry.amount && h("b", entry.amount),
    );
  return h(
    "section.slide-screen",
    { key: slide.name, class: { [slide.template || "plain"]: true } },
    userText("h2", title),
    src && h("img", { key: src, src, alt: "", onerror }),
    slide.rows.length > 0 && h("ol", slide.rows.map(row)),
    !(slide.kind === "break" && isOver(slide, time)) && userText("p", text),
    playing && h("p", say("Watch the clip")),
    slide.ends !== null && h("b.countdown", countdown(slide, time, say)),
  );
}
