// Written answers, dice and the board.

import { h } from "../shared/dom.js";
import { ink, money } from "../shared/text.js";
import { fit } from "./fit.js";
import { badge, icon } from "./icons.js";

const ANSWERS_PER_PAGE = 4;
const MAX_PER_ROW = 6;
// Places in a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const DIE = "M20 0H80Q100 0 100 20V80Q100 100 80 100H20Q0 100 0 80V20Q0 0 20 0Z";
const CELL_BADGES = { won: "star", lost: "wrong", covered: "lock" };

// The properties that set this many things out in one row, or two.
export function inRows(count) {
  const rows = Math.ceil(count / MAX_PER_ROW);
  return { class: { crowded: rows > 1 }, style: { "--columns": Math.ceil(count / rows) } };
}

// The answers that are on slates: none while they are being written, and one page if one alone is in focus.
export function featured(answers) {
  if (!answers.some(({ focus, tag, state, wager }) => focus || tag || state === "shown" || wager !== null)) return [];
  const inFocus = answers.flatMap(({ focus }, index) => (focus ? index : []));
  if (inFocus.length !== 1) return answers;
  const first = inFocus[0] - (inFocus[0] % ANSWERS_PER_PAGE);
  return answers.slice(first, first + ANSWERS_PER_PAGE);
}

export function slates({ view, say }, answers) {
  const singledOut = answers.length > 1 && !answers.every(({ focus }) => focus);
  const slate = (answer) => {
    const { player, name, tag, state, wager, verdict, focus } = answer;
    return h(
      ".slate",
      { key: `${player} ${state}`, class: { covered: state !== "shown", lit: singledOut && focus } },
      h("header", fit(".who", name), tag && fit(".why", tag)),
      writing(answer),
      h("footer", wager !== null && fit(".wager.whole", `${say("Wager")} ${money(view, wager)}`)),
      badge(verdict),
    );
  };
  return answers.length > 0 && h(".slates", inRows(answers.length), answers.map(slate));
}

function writing({ state, withheld, text, ink: path }) {
  if (state !== "shown") return fit(".words.unknown", "?");
  if (withheld || text) return fit(".words", withheld ? "—" : text);
  return path ? ink(path) : icon("writing");
}

export function dice({ label, rolls, attempt }) {
  const pip = (place) => `M${25 + 25 * (place % 3)} ${25 + 25 * Math.floor(place / 3)}h0`;
  const roll = ({ name, pips, won }) =>
    h(
      ".roll",
      { class: { won } },
      fit(".who", name),
      h(
        "svg.die",
        { viewBox: "0 0 100 100", class: { unrolled: !pips } },
        h("path.face", { d: DIE }),
        h("path.pips", { d: PIPS[pips ?? 0].map(pip).join("") }),
      ),
    );
  return h(".dice", { key: attempt, ...inRows(rolls.length) }, fit(".label", label), h(".rolls", rolls.map(roll)));
}

export function board({ heading, prompt, board: { groups, across } }) {
  const cell = ({ label, state }) =>
    h(
      ".cell",
      { class: { [state]: true } },
      (across || state === "open" || state === "covered") && fit(".words", label),
      badge(CELL_BADGES[state]),
    );
  const longest = across ? 0 : Math.max(...groups.map(({ cells }) => cells.length));
  const holes = (count) => Array.from({ length: count }, () => h(".cell.empty"));
  const group = ({ title, cells }) => h(".group", fit(".title", title), cells.map(cell), holes(longest - cells.length));
  return h(
    ".board",
    { class: { across } },
    h("header", fit(".heading", heading), fit(".caption", prompt)),
    h(".groups", groups.map(group)),
  );
}
