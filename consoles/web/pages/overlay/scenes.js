// What is laid over the camera: a score bar, a clue strap, lower thirds, and the one thing being talked about.

import { h } from "../shared/dom.js";
import { clock, ink, letter, money, remaining } from "../shared/text.js";

const MAX_PLAYERS_PER_ROW = 6;
const BADGES = { right: "✓", wrong: "✕", star: "★", in: "●" };

const fit = (selector, text) => h(`${selector}.fit`, h("span", { dir: "auto" }, text));
const badge = (name) => BADGES[name] && h(`i.badge.${name}`, BADGES[name]);

export function scenes(frame) {
  const { view, say } = frame;
  const { slide, stage } = view;
  const mark = view.rehearsal && fit(".mark", say("Rehearsal"));
  if (slide?.kind === "clear") return mark;
  if (slide) {
    const caption = say(slide.kind === "break" ? "Back shortly" : "Stand by");
    return [
      mark,
      lowerThird(caption, view.title, slide.ends !== null && clock(Math.ceil(slide.ends - frame.time)), frame.logo),
    ];
  }
  const { banner, card } = stage;
  return [
    mark,
    rail(stage),
    !banner && h(".highlights", highlights(frame), card && dial(frame)),
    banner ? lowerThird(banner.subtitle, banner.title, "", banner.kind === "titles" && frame.logo) : card && clue(card),
    stage.scores.length > 0 && scoreBar(frame),
  ];
}

function lowerThird(kicker, text, aside, logo) {
  return h(
    ".third",
    { key: `${kicker} ${text}` },
    h(".plate", logo && h("img", { src: logo, alt: "" }), fit(".words", text)),
    kicker && fit(".tab", kicker),
    aside && fit(".tab.aside", aside),
  );
}

function clue({ id, heading, text, choices, stake }) {
  const lettered = choices.map((choice, index) => `${letter(index)}:\u00a0${choice}`).join("\u2003");
  return h(
    ".third.clue",
    { key: id },
    h(".plate", fit(".words", `${text}\n${lettered}`.trim())),
    heading && fit(".tab", heading),
    stake && fit(".tab.aside", stake),
  );
}

function dial({ view: { timer }, time }) {
  if (!timer) return null;
  const left = remaining(timer, time);
  return h(".dial", { key: timer.id, style: { "--left": left / (timer.seconds || 1) } }, h("b", Math.ceil(left)));
}

function highlights(frame) {
  const { answers } = frame.view.stage;
  const answer =
    answers.find(({ focus }) => focus) ?? answers.filter(({ tag, state }) => tag || state === "shown").pop();
  return [answer && slate(frame, answer), strap(frame.view)];
}

function strap({ stage: { card, dice, scores }, lamps }) {
  const responder = lamps.length > 0 && scores.find(({ responding }) => responding);
  if (card?.revealed) return card.response && h(".strap.response", badge(card.verdict), fit(".words", card.response));
  if (responder) return card && h(".strap.name", { key: responder.player }, fit(".words", responder.name));
  return (
    dice && lowerThird(dice.label, dice.rolls.map(({ name, pips }) => `${name}\u00a0${pips ?? "…"}`).join("\u2003"))
  );
}

function slate({ view, say }, { player, name, tag, state, text, ink: path, withheld, wager, verdict }) {
  return h(
    ".slate",
    { key: `${player} ${state}`, class: { covered: state !== "shown" } },
    h("header", fit(".who", name), tag && fit(".why", tag)),
    path ? ink(path) : fit(".words", state !== "shown" ? "?" : withheld ? "—" : text),
    wager !== null && fit(".wager", `${say("Wager")} ${money(view, wager)}`),
    badge(verdict),
  );
}

function rail({ tokens, stakes }) {
  const token = ({ label, state, holder }) =>
    h(`.token.${state}`, fit(".words", label), holder && fit(".label", holder));
  const stake = ({ label, text }) => h(".stake", fit(".label", label), fit(".words", text));
  return tokens.length + stakes.length > 0 && h(".rail", tokens.map(token), stakes.map(stake));
}

function scoreBar({ view, counted }) {
  const { scores, answers } = view.stage;
  const pod = ({ player, name, score, responding, winner, control, out, verdict }) => {
    const lamp = view.lamps.find((each) => each.player === player);
    const shown = score === null ? null : counted(player, score);
    return h(
      ".pod",
      { key: player, class: { lit: responding || winner || lamp?.state === "tied", control, out, debt: shown < 0 } },
      fit(".who", name),
      fit(".amount", shown === null ? "• • •" : money(view, shown)),
      lamp?.state === "beaten" && h("small", `+${Math.round(lamp.margin_ms)} ms`),
      badge(winner ? "star" : verdict || answers.find((answer) => answer.player === player)?.state),
    );
  };
  const columns = scores.length <= MAX_PLAYERS_PER_ROW ? scores.length : Math.ceil(scores.length / 2);
  return h(
    ".scores",
    { class: { crowded: scores.length > MAX_PLAYERS_PER_ROW }, style: { "--columns": columns } },
    scores.map(pod),
  );
}
