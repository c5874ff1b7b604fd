// Everybody's scores, best first. While they are hidden, the order is that of the seats.

import { h } from "../shared/dom.js";
import { scoreText } from "../shared/panels.js";
import { portrait } from "../shared/portrait.js";
import { userText } from "../shared/text.js";

export function standings(view, scores = view.stage.scores) {
  const row = ({ player, name, score, winner, place }) =>
    h(
      "li",
      { class: { mine: player === view.player, winner } },
      place && h("small.place", place),
      portrait(view.theme, view, player, name),
      userText("span.name", name),
      winner && h("span.star", { role: "img", "aria-label": "Winner" }, "★"),
      scoreText(view, score),
    );
  const ranked = [...scores].sort((one, other) => one.place - other.place);
  return scores.length > 0 && h("ol.standings", ranked.map(row));
}
