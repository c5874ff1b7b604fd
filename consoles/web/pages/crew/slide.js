// The slide that the audience is looking at, in words that the host can read out, and what comes after it.

import { h } from "../shared/dom.js";
import { clock, userText } from "../shared/text.js";

const COVERS = { holding: "Holding slide on air", break: "Break on air", clear: "Display cleared" };

// Under the holding slide, or a break in mid-game, the crew keep the game in sight to put things right.
export const slideInFront = ({ slide, over }) => slide?.kind === "own" || (slide?.kind === "break" && over);

// A few words for the header, with the countdown if there is one.
export const slideMark = (view, now) =>
  [COVERS[view.slide.kind] ?? "Slide on air", !slideInFront(view) && progress(view, now)].filter(Boolean).join(" · ");

export function slidePanel(view, now) {
  const { slide, crew } = view;
  return [
    h(
      "section.on-air",
      h("p.caption", h("b", "On air"), h("span", progress(view, now))),
      userText("h2", (slide.kind === "own" && slide.title) || slide.label),
      slide.rows.length > 0 && h("ul", slide.rows.map(row)),
      userText("p", slide.text),
    ),
    crew.up_next && h("p.up-next", h("b", "Next"), userText("span", crew.up_next)),
  ];
}

const row = ({ label, text, amount }) =>
  userText("li", [label ? `${label}: ${text}` : text, amount].filter(Boolean).join(" · "));

function progress({ slide, playback }, now) {
  if (playback && slide.media.some(({ kind }) => kind === "video")) {
    if (playback.finished) return "Video ended";
    if (playback.since === null) return playback.position ? "Video paused" : "Video ready";
    const left = slide.video_seconds - playback.position - (now - playback.since);
    return slide.video_seconds ? `Video: ${clock(Math.max(0, Math.ceil(left)))} left` : "Video playing";
  }
  if (slide.ends === null) return "";
  return slide.ends > now ? clock(Math.ceil(slide.ends - now)) : "Time is up";
}
