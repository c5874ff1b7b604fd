// The panels of a view. They know no game.

import { h } from "./dom.js";
import { ink, letter, money, remaining, sentence, userText } from "./text.js";

const MARKS = { right: "✓ Right", wrong: "✕ Wrong" };
const CELL_MARKS = { won: "✓", lost: "✕" };
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const tag = (text, tone = "") => text && h(`span.tag.${tone}`, text);
export const verdict = (ruling) => tag(MARKS[ruling], `verdict.${ruling}`);

// What came of the question.
export const result = (view, { text, verdict }) => sentence(`p.result.${verdict}`, text, view);

export const banner = ({ title, subtitle }) => h("section.banner", userText("h2", title), userText("p", subtitle));

export const boardInFront = ({ board, banner, card, dice }) => board && !(banner || card || dice);

// The action that a tap on the board gives.
export function boardAction({ stage, actions }) {
  return boardInFront(stage) ? actions.find(({ inputs, disabled }) => inputs[0]?.kind === "cell" && !disabled) : null;
}

// `cellButton(cell, content)` draws the cells that can be picked.
export function board({ groups, across }, cellButton) {
  const cell = (each) => {
    const gone = each.state === "played" || each.state === "empty";
    const content = !gone && [
      userText("span", [CELL_MARKS[each.state], each.label].filter(Boolean).join(" ")),
      each.marks.length > 0 && h("small.marks", each.marks.join(" · ")),
    ];
    return (each.state === "open" && cellButton?.(each, content)) || h(`.cell.${each.state}`, content);
  };
  const group = ({ title, cells }) => h(".group", h(".title", userText("span", title)), cells.map(cell));
  const depth = Math.max(...groups.map(({ cells }) => cells.length));
  return h("section.board", { class: { across }, style: { "--depth": depth } }, groups.map(group));
}

export function card({ heading, stake, text, choices, media, response, revealed, notes }, withChoices = true) {
  return h(
    "section.card",
    { class: { long: text.length + choices.join("").length > 160 } },
    h("header", userText("span", heading), userText("b", stake)),
    h(
      ".asked",
      h(
        ".question",
        userText("p.clue", text),
        media && (media.path ? h("img", { src: media.path, alt: "" }) : tag(`With ${media.kind}`)),
      ),
      withChoices && choices.length > 0 && h("ol.choices", { dir: "auto" }, choices.map(choice)),
    ),
    response &&
      h(
        ".response",
        h("small", revealed ? "Correct response" : "Correct response · not yet shown"),
        userText("p", response),
      ),
    userText("p.notes", notes),
  );
}

const choice = (text, index) => h("li", h("b", { dir: "ltr" }, letter(index)), h("span", text));

export const writing = (answer) => (answer.ink ? ink(answer.ink) : userText("p.written", answer.text));

export function timer(view, showTime) {
  if (!view.timer) return null;
  const left = remaining(view.timer, showTime);
  const stopped = view.timer.since === null && left > 0;
  return h(
    ".timer",
    { role: "timer", class: { low: left <= 5, stopped }, style: { "--left": left / (view.timer.seconds || 1) } },
    h("small", stopped ? "Stopped" : view.timer.label),
    h("b", Math.ceil(left)),
  );
}

export function dice({ label, rolls, attempt }) {
  const face = (pips) =>
    h(
      ".die",
      { role: "img", "aria-label": pips ?? "Not rolled", class: { unrolled: !pips } },
      Array.from({ length: 9 }, (_, place) => h("i", { class: { pip: PIPS[pips ?? 0].includes(place) } })),
    );
  const roll = ({ name, pips, won }) =>
    h("figure", { class: { won } }, face(pips), userText("figcaption", won ? `★ ${name}` : name));
  return h(
    "section.dice",
    userText("h3", attempt > 1 ? `${label} (roll ${attempt})` : label),
    h("div", rolls.map(roll)),
  );
}

export function tokens(list) {
  const token = ({ label, state, holder }) =>
    h(`li.${state}`, userText("b", label), userText("small", holder || state));
  return list.length > 0 && h("ul.tokens", list.map(token));
}

export function stakes(facts) {
  return (
    facts.length > 0 &&
    h(
      "ul.stakes",
      facts.map(({ label, text }) => h("li", userText("small", label), userText("b", text))),
    )
  );
}

export function ladder(view) {
  const rung = ({ amount, safe, current, target }) =>
    h(
      "li",
      { class: { safe, current, target } },
      h("i", current ? "●" : target ? "▸" : safe ? "◆" : ""),
      money(view, amount),
    );
  return view.stage.ladder.length > 0 && h("ol.ladder", view.stage.ladder.map(rung).reverse());
}

export function scoreText(view, score) {
  return h("b.score", { class: { negative: score < 0 } }, score === null ? "Hidden" : money(view, score));
}
