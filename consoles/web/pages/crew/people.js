// Each player's score, answer and buttons, together. A row's size never depends on what is in it, so no button moves.

import { h } from "../shared/dom.js";
import { scoreText, tag, verdict, writing } from "../shared/panels.js";
import { portrait } from "../shared/portrait.js";
import { money, userText } from "../shared/text.js";

const ANSWER_STATES = { waiting: ["Nothing yet"], in: ["✓ In", "cool"], shown: ["Shown", "cool"] };
const RULINGS = { right: "Right", wrong: "Wrong" };
const MAX_ROOMY_ROWS = 4;

// A row has a place for Right, for Wrong and for one more. Anything else, such as Withhold, is in the player's details.
function placeOf({ tone, inputs, words }) {
  if (tone in RULINGS) return tone;
  return inputs.length > 0 || words[0] === "buzz" ? "enter" : "";
}

export class People {
  #controls;
  #people = [];
  #opened = null;
  #followed = null;
  #wasRuling = false;

  constructor(controls) {
    this.#controls = controls;
  }

  // `rulings` are main actions that belong in a row.
  draw(view, rulings) {
    const { scores, answers } = view.stage;
    const actions = [...rulings, ...view.actions.filter(({ group }) => group === "player")];
    const players = new Set([...answers, ...scores, ...actions].map(({ player }) => player));
    this.#people = [...players].map((player) => personIn(view, player, actions));
    const ruling = actions.some(({ tone }) => tone in RULINGS);
    const talkedAbout =
      rulings[0] ?? answers.find(({ focus }) => focus) ?? scores.find(({ responding, winner }) => responding || winner);
    // From one ruling to the next, scrolling could put another player's Right under the finger.
    if (rulings.length > 0 && this.#wasRuling) this.#followed = talkedAbout.player;
    this.#wasRuling = rulings.length > 0;
    this.#follow(talkedAbout?.player);
    return h(
      "aside.people",
      { class: { many: players.size > MAX_ROOMY_ROWS, wide: ruling || answers.length > 0 } },
      h(
        "ul",
        this.#people.map((person) => this.#row(view, person, rulings)),
      ),
    );
  }

  // One player's whole name and answer, and their rarer actions.
  drawDetails(view) {
    const person = this.#people.find(({ player }) => player === this.#opened);
    if (!person?.hasDetails) this.#opened = null;
    if (this.#opened === null) return null;
    const close = () => this.#open(null);
    return h(
      ".modal",
      h(
        "section.dialog.details",
        { role: "dialog" },
        h("header", userText("h2", person.name), this.#controls.guarded("button.quiet", {}, close, "Close")),
        tags(view, person),
        person.answer && writing(person.answer),
        person.others.map((action) => this.#controls.button(action, "button", close)),
      ),
    );
  }

  #open(player) {
    this.#opened = player;
    this.#controls.closeDialog();
  }

  // In a long list, the one being talked about comes into sight.
  #follow(player) {
    if (player === this.#followed) return;
    this.#followed = player;
    queueMicrotask(() => {
      const row = document.querySelector(`.person[data-player="${player}"]`);
      const top = row?.getBoundingClientRect().top;
      row?.scrollIntoView({ block: "nearest" });
      if (row?.getBoundingClientRect().top !== top) this.#controls.pauseTaps();
    });
  }

  #row(view, person, rulings) {
    const { player, name, score, answer, places } = person;
    const anyAnswer = view.stage.answers.some(({ focus }) => focus);
    const due = rulings.some((each) => each.player === player);
    const focus = due || (anyAnswer ? answer?.focus : score?.responding || score?.winner);
    const button = ([place, action]) => this.#controls.button(action, `button.at-${place}`, undefined, RULINGS[place]);
    const more = { "aria-label": `More for ${name}` };
    return h(
      "li.person",
      { key: player, "data-player": player, class: { responding: score?.responding, out: score?.out, focus } },
      h(
        "header",
        portrait(view.theme, view, player, name),
        userText("h3", name),
        score && scoreText(view, score.score),
      ),
      tags(view, person),
      answer && h(".wrote", writing(answer)),
      [...places].map(button),
      person.hasDetails && this.#controls.guarded("button.more", more, () => this.#open(player), "•••"),
    );
  }
}

function personIn({ stage, lamps }, player, offered) {
  const theirs = (each) => each.player === player;
  const [score, answer, lamp] = [stage.scores, stage.answers, lamps].map((list) => list.find(theirs));
  const actions = offered.filter(theirs);
  const [places, others] = [new Map(), []];
  for (const action of actions) {
    const place = placeOf(action);
    if (place && !places.has(place)) places.set(place, action);
    else others.push(action);
  }
  // After a replacement, the answer is still its writer's.
  const name = answer?.name ?? score?.name ?? actions[0].words[1];
  const part = stage.result?.parts.findLast(theirs);
  return { player, name, score, answer, lamp, part, places, others, hasDetails: Boolean(answer || others.length) };
}

// The most important come first, since a narrow row cuts off the last.
function tags(view, { score, answer, lamp, part }) {
  const ruling = answer?.verdict || score?.verdict || part?.verdict;
  const written = answer?.text || answer?.ink;
  return h(
    ".tags",
    tag(score?.winner && "★ Winner", "warm"),
    verdict(ruling) || tag(answer?.looks_right && "Looks right", "hint"),
    tag(answer?.withheld && "Withheld", "wrong"),
    tag(score?.responding && "● Responding", "warm"),
    tag(answer?.tag || part?.note, "warm"),
    answer && tag(answer.wager !== null && `Wager ${money(view, answer.wager)}`),
    answer && !(written && answer.state === "in") && tag(...ANSWER_STATES[answer.state]),
    tag(lamp?.note, lamp?.late || lamp?.state === "tied" ? "warm" : ""),
    tag(score?.control && !score.responding && "▸ In control", "cool"),
    tag(score?.out && "Sitting out"),
    tag(score?.tokens > 0 && `${score.tokens} ${score.tokens > 1 ? "tokens" : "token"}`),
  );
}
