// How the room is doing, and the leaderboard of a game that has no seated players.

import { h } from "../shared/dom.js";
import { grouped, money, remaining, userText } from "../shared/text.js";

export const asksTheRoom = ({ words }) => words[0] === "ask-room";

function glanceLines({ question, joined, teams_joined, doors_open }) {
  if (!question) {
    const tables = teams_joined ? ` at ${grouped(teams_joined)} table${teams_joined > 1 ? "s" : ""}` : "";
    return [`${grouped(joined)} joined${tables}`, doors_open ? "Doors open" : "Doors closed"];
  }
  const { result, open, wagers, answered, entrants } = question;
  if (!result) {
    const what = wagers ? "wagers" : "answers";
    const state = open ? `Taking the room’s ${what}` : `The room’s ${what} are closed`;
    return [`${grouped(answered)} of ${grouped(entrants)} in`, state];
  }
  if (!result.answered) return ["No answers from the room", ""];
  return [
    `${grouped(result.right)} of ${grouped(result.answered)} right (${Math.round((100 * result.right) / result.answered)}%)`,
    result.fastest && ["Fastest: ", h("bdi", result.fastest), `, ${result.fastest_seconds.toFixed(1)} s`],
  ];
}

// Ask the room has its place here, so it never moves another button.
export function crowdGlance(view, showTime, controls) {
  const { crowd } = view;
  const [first, second] = glanceLines(crowd);
  const { timer, open, answered, entrants } = crowd.question ?? {};
  const ask = view.actions.find(asksTheRoom);
  const left = timer && timer.id !== view.timer?.id ? Math.ceil(remaining(timer, showTime)) : null;
  return h(
    ".room",
    { class: { open }, style: { "--answered": open ? answered / (entrants || 1) : 0 } },
    h("b", first),
    h("small", second),
    left !== null && h("strong", { role: "timer", class: { stopped: timer.since === null } }, left),
    ask && controls.button(ask),
  );
}

export function leaderboard(view) {
  const { teams, guests, teams_joined, joined } = view.crowd;
  const leaders = teams.length ? teams : guests;
  const entrants = teams.length ? `tables: ${grouped(teams_joined)}` : `guests: ${grouped(joined)}`;
  const line = ({ id, rank, name, score }) =>
    h("li", { key: id }, h("small", rank), userText("span", name), h("b", money(view, score)));
  return h(
    "aside.people.leaderboard",
    h("h3", leaders.length ? `Leaderboard · ${entrants}` : "Nobody has joined yet"),
    h("ol", leaders.map(line)),
  );
}
