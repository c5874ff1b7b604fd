// Each player's score, answer and buttons, together.

import { h } from "../shared/dom.js";
import { scoreText, tag, verdict, writing } from "../shared/panels.js";
import { money, said } from "../shared/text.js";

const ANSWER_STATES = { waiting: ["Waiting"], in: ["✓ In", "cool"], shown: ["Shown", "cool"] };

export function people(view, controls) {
  const { scores, answers } = view.stage;
  const actions = view.actions.filter(({ group }) => group === "player");
  const players = new Set([...scores, ...answers, ...actions].map(({ player }) => player));
  const rows = [...players].map((player) => {
    const theirs = (each) => each.player === player;
    return person(view, player, scores.find(theirs), answers.find(theirs), actions.filter(theirs), controls);
  });
  const racing = view.stage.card && view.lamps.some(({ state }) => state === "won" || state === "tied");
  const race =
    racing && view.crew.race.length > 1 && said("p.race", view.crew.race.map(({ text }) => text).join(" · "));
  return h("aside.people", { class: { many: players.size > 4 } }, h("ul", rows), race);
}

function person(view, player, score, answer, actions, controls) {
  const lamp = view.lamps.find((each) => each.player === player);
  return h(
    "li.person",
    { key: player, class: { responding: score?.responding, out: score?.out, focus: answer?.focus || score?.winner } },
    h("header", said("h3", score?.name ?? answer?.name ?? actions[0].words[1]), score && scoreText(view, score.score)),
    h(".tags", score && scoreTags(score, lamp), answer ? answerTags(view, answer) : verdict(score?.verdict)),
    answer && writing(answer),
    actions.length > 0 &&
      h(
        ".buttons",
        actions.map((action) => controls.button(action)),
      ),
  );
}

const scoreTags = (score, lamp) => [
  tag(score.winner && "★ Winner", "warm"),
  tag(score.responding && "● Responding", "warm"),
  tag(score.control && !score.responding && "▸ In control", "cool"),
  tag(score.out && "Sitting out"),
  tag(lamp?.state === "tied" && "Tied", "warm"),
  tag(score.tokens > 0 && `${score.tokens} ${score.tokens > 1 ? "tokens" : "token"}`),
];

const answerTags = (view, answer) => [
  tag(...ANSWER_STATES[answer.state]),
  tag(answer.tag, "warm"),
  tag(answer.wager !== null && `Wager ${money(view, answer.wager)}`),
  tag(answer.withheld && "Withheld", "wrong"),
  verdict(answer.verdict) || tag(answer.looks_right && "Looks right", "hint"),
];
