// Each player's name and score.

import { h } from "../shared/dom.js";
import { colourOf, portrait } from "../shared/portrait.js";
import { money } from "../shared/text.js";
import { fit } from "./fit.js";
import { badge, icon } from "./icons.js";
import { featured, inRows } from "./panels.js";

// Only an evening's standings have more.
const MAX_PODS = 12;
const MAX_WIDE_PODS = 4;

export function scoreBar({ view, theme, counted }) {
  const { scores, answers, banner } = view.stage;
  const ranked = banner?.kind === "standings" || view.crowd?.is_game;
  const writers = featured(answers).length ? [] : answers;
  const pod = ({ player, name, score, place, responding, winner, control, out, verdict, tokens }) => {
    const lamp = view.lamps.find((each) => each.player === player);
    const answer = writers.find((each) => each.player === player);
    const shown = score === null ? null : counted(player, score);
    const [lit, colour] = [responding || winner || lamp?.state === "tied", colourOf(theme, view, player)];
    return h(
      ".pod",
      {
        key: player,
        class: { lit, control, out, debt: shown < 0, marked: colour },
        style: { "--stripe": colour ?? "" },
      },
      portrait(theme, view, player, name),
      fit(".who", name),
      h(
        ".figures",
        ranked && place !== null && fit(".rank.whole", String(place)),
        fit(".amount.whole", shown === null ? "• • •" : money(view, shown)),
        lamp?.note ? fit(".note", lamp.note) : tokens > 0 && fit(".earned.whole", `×${tokens}`),
      ),
      control && icon("pointer"),
      badge(winner ? "star" : verdict || (answer && (answer.state === "waiting" ? "writing" : "lock"))),
    );
  };
  const pods = (ranked ? [...scores].sort((one, other) => one.place - other.place) : scores).slice(0, MAX_PODS);
  const rows = inRows(pods.length);
  rows.class.narrow = rows.style["--columns"] > MAX_WIDE_PODS;
  return pods.length > 0 && h(".scores", rows, pods.map(pod));
}
