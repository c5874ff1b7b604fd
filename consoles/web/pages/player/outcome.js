// What came of a question: the result line that every screen shows, and the player's own verdict.

import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { money, sentence } from "../shared/text.js";

const VERDICTS = { right: "✓ You were right", wrong: "✕ You were wrong" };

export const own = (view, rows) => rows.findLast(({ player }) => player === view.player);

// `{ verdict, paid, note }`, of which only the verdict is known until the response is revealed.
export function ownRuling(view) {
  const { result, scores, answers } = view.stage;
  return [result?.parts ?? [], scores, answers].map((rows) => own(view, rows)).find((row) => row?.verdict);
}

export function outcome(view) {
  const { result } = view.stage;
  const ruling = ownRuling(view);
  if (!(ruling || result?.text)) return null;
  return h(
    "section.outcome",
    { role: "status" },
    result?.text && panels.result(view, result),
    ruling &&
      h(
        "p.own-ruling",
        { "data-verdict": ruling.verdict },
        h("b.own-verdict", VERDICTS[ruling.verdict]),
        sentence("span.own-note", ruling.note, view),
        Boolean(ruling.paid) && h("b.own-paid", (ruling.paid > 0 ? "+" : "") + money(view, ruling.paid)),
      ),
  );
}
