// Those who help a player, such as a class: each one's portrait, name, and state in words.

import { h } from "../shared/dom.js";
import { colourOf, portraitOf } from "../shared/portrait.js";
import { fit } from "./fit.js";
import { featured, inRows } from "./panels.js";

const MAX_WITH_PORTRAITS = 8;

export function helpers({ view, theme }) {
  const { helpers: list } = view.stage;
  const card = ({ player, name, state, label }) =>
    h(
      ".helper",
      { key: player, class: { [state]: true }, style: { "--stripe": colourOf(theme, view, player) ?? "transparent" } },
      list.length <= MAX_WITH_PORTRAITS && portraitOf(theme.people[view.appearances[player]], name),
      h(".lines", fit(".who", name), fit(".state.whole", label)),
    );
  // With more than a row of slates, they are on those, which need the room.
  const crowded = inRows(featured(view.stage.answers).length).class.crowded;
  return list.length > 0 && !crowded && h(".helpers", list.map(card));
}
