// The crowd's column beside the game, as in graphics/layout/crowd_cards.py.

import { h } from "../shared/dom.js";
import { grouped, remaining } from "../shared/text.js";
import { barsOf, counted, shareRight, shortAddress } from "./crowd_words.js";
import { fit } from "./fit.js";
import { badge } from "./icons.js";

const LEADERS_AS_PODS = 4;
const MAX_BARS_BESIDE_CODE = 4;
const WITHOUT_CODE = ["join", "podium", "winners"];

// Where the crowd plays the game, its best stand in for the players. A pod belongs to a position.
export function withLeadersAsScores(view) {
  const { crowd, stage } = view;
  if (!crowd?.is_game || stage.scores.length > 0) return view;
  const best = (crowd.teams.length > 0 ? crowd.teams : crowd.guests).slice(0, LEADERS_AS_PODS);
  const scores = best.map(({ name, score, rank }, index) => ({
    player: -1 - index,
    name,
    score,
    place: crowd.questions_played > 0 ? rank : null,
    // They would give away the podium.
    ...(crowd.question?.is_last && crowd.question.result && { name: "?", score: null, place: null }),
  }));
  return { ...view, stage: { ...stage, scores } };
}

export function besideCrowd(frame, content) {
  const { crowd, slide, stage } = frame.view;
  if (!crowd) return content;
  const hasCode = crowd.link && crowd.code_in_corner && !WITHOUT_CODE.includes(slide?.template);
  const inPlay = !slide && (!stage.banner || stage.banner.kind === "category");
  const card = inPlay && crowd.question && room(frame, crowd.question);
  const fell = card && crowd.question.result;
  const needsTheRoom = fell?.answered > 0 && barsOf(frame, fell).length > MAX_BARS_BESIDE_CODE;
  return h(
    ".with-crowd",
    h(".beside", content),
    (card || hasCode) && h(".crowd-column", hasCode && !needsTheRoom && invitation(frame), card),
  );
}

export function qrCode(link) {
  const { pathname, host } = new URL(link);
  return h("img.qr", { key: link, src: `${pathname}/qr.svg?${host}`, alt: "" });
}

const invitation = ({ view: { crowd }, say }) =>
  h(
    ".crowd-card.invitation",
    fit(".heading", say("Play along")),
    qrCode(crowd.link),
    fit(".address.whole", shortAddress(crowd.link)),
  );

const bar = (share, colour) => h(".bar", { style: { "--share": Math.min(1, share), "--colour": `var(--${colour})` } });

function room(frame, question) {
  if (question.result) return h(".crowd-card.fell", { key: question.id }, result(frame, question.result));
  return !frame.view.stage.result && h(".crowd-card", { key: question.id }, count(frame, question));
}

function count({ view, say, time }, { timer, open, answered, entrants, wagers }) {
  const left = timer && remaining(timer, time);
  const face =
    timer && !view.crowd.is_game
      ? h(".dial", { style: { "--left": left / timer.seconds } }, h("b", Math.ceil(left)))
      : badge(open ? "writing" : "lock");
  return [
    fit(".heading", say("The room")),
    h(".face", face),
    fit(".figure.whole", grouped(answered)),
    fit(".note", counted(say, wagers ? "of {count} have wagered" : "of {count} have answered", entrants)),
    bar(answered / Math.max(1, entrants), "accent"),
  ];
}

function result(frame, fell) {
  const { say } = frame;
  const tally = ({ text, count, right }) => [
    h(".tally", right && badge("right"), fit(".words", text), fit(".number.whole", grouped(count))),
    bar(count / fell.answered, right ? "right" : "wrong"),
  ];
  const fastest = say("Fastest: {seconds} s").split("{seconds}").join(fell.fastest_seconds.toFixed(1));
  return [
    fit(".note", say("The room")),
    fit(".share", shareRight(say, fell)),
    fell.answered > 0 && barsOf(frame, fell).map(tally),
    fell.fastest && [fit(".note.fastest", fastest), fit(".who", fell.fastest)],
    fell.against_contestant && fit(".against", fell.against_contestant),
  ];
}
