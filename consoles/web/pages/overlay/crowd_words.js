// What the overlay says about the crowd, as in graphics/layout/crowd_words.py.

import { grouped, letter } from "../shared/text.js";

const MAX_TEXTS_SHOWN = 4;

export const counted = (say, phrase, count) => say(phrase).split("{count}").join(grouped(count));

export const shortAddress = (link) => link.replace(/^https?:\/\//, "");

export function whyNoJoining(say, crowd) {
  if (!crowd.doors_open) return say("Joining is closed");
  return crowd.is_full ? say("This game is full") : "";
}

// It never rounds to all or to none.
export function shareRight(say, { answered, right }) {
  if (!answered) return say("No answers");
  const percent = Math.floor((200 * right + answered) / (2 * answered));
  return counted(say, "{count}% right", Math.min(Math.max(percent, Math.min(right, 1)), right === answered ? 100 : 99));
}

// The choices, or else right against wrong and then the texts that the crew chose.
export function barsOf({ view, say }, { answered, right, tallies }) {
  if (view.stage.card?.choices.length > 0)
    return tallies.map((tally, index) => ({ ...tally, text: `${letter(index)}: \u2068${tally.text}\u2069` }));
  return [
    { text: say("Right"), count: right, right: true },
    { text: say("Wrong"), count: answered - right, right: false },
    ...tallies.slice(-MAX_TEXTS_SHOWN).map((tally) => ({ ...tally, text: `“${tally.text}”` })),
  ];
}

export const namesAt = (say, { names, count }) =>
  count > names.length ? [...names, counted(say, "and {count} more", count - names.length)] : names;
