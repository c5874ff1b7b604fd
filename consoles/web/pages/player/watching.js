// The screen of a player who has nothing to buzz for, wager or write.

import { AWAKE_ADVICE } from "../shared/device.js";
import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { money, sentence, userText } from "../shared/text.js";
import { outcome, own } from "./outcome.js";
import { standings } from "./standings.js";

// A category to a row, since a phone is too narrow for columns of titles.
export const inRows = (board) => ({ ...board, across: true });

export function watching(view, controls) {
  const { stage } = view;
  const { banner, card, dice, result } = stage;
  const pick = panels.boardAction(view);
  const score = own(view, stage.scores);
  const prompt = stage.prompt || whyNothingToDo(view, score);
  const showsBoard = panels.boardInFront(stage);
  const known = stage.answers.filter((answer) => answer.text || answer.ink || answer.wager !== null);
  const cards = (wanted) => known.filter(wanted).map((answer) => answerCard(view, answer));
  const mine = (answer) => answer.player === view.player;
  // An answer that is being talked about, such as a helper's on Peek, must not need scrolling to.
  const leads = (answer) => answer.focus && !mine(answer) && !card?.revealed;
  return h(
    ".watching",
    // A new screen starts at its top.
    { key: `${view.phase} ${card?.id}` },
    prompt !== result?.text && sentence("p.cue", prompt, view),
    outcome(view),
    !(banner || card) && userText("p.advice.helping", own(view, stage.helpers)?.label),
    cards(leads),
    banner ? panels.banner(banner) : [dice && panels.dice(dice), card && panels.card(card)],
    showsBoard && controls.board(inRows(stage.board), pick),
    showsBoard && score?.control && view.actions.length === 0 && h("p.advice", "Tell the host which one you want."),
    cards(mine),
    cards((answer) => !(mine(answer) || leads(answer))),
    panels.tokens(stage.tokens),
    panels.stakes(stage.stakes),
    !(card || pick) && standings(view),
    view.phase === "titles" && h("p.advice", AWAKE_ADVICE),
  );
}

function whyNothingToDo(view, score) {
  if (score?.out) return "You sit this one out";
  const answer = own(view, view.stage.answers);
  return view.stage.card?.revealed === false && answer?.state !== "shown" && answer && "Writing time is over";
}

function answerCard(view, answer) {
  const mine = answer.player === view.player;
  // Until it is shown, what they wrote need not be what is ruled on: they may have spoken another answer.
  const counts = !mine || answer.state === "shown";
  const written = answer.text || answer.ink;
  return h(
    "section.answer",
    { key: answer.player, class: { mine, focus: counts && (answer.focus || answer.tag) } },
    h(
      "header",
      userText("h3", !mine ? answer.name : counts || !written ? "Your answer" : "What you wrote"),
      panels.tag(counts && answer.tag, "warm"),
      panels.tag(answer.wager !== null && `Wager ${money(view, answer.wager)}`),
      counts && panels.verdict(answer.verdict),
    ),
    panels.writing(answer),
  );
}
