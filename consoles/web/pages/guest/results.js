// The screens between questions: a result, what is on, and the final standings.

import { memory, remember } from "../connection/memory.js";
import { h } from "../shared/dom.js";
import { grouped, userText } from "../shared/text.js";
import { amount, heading, icon, logo, say } from "./branding.js";
import { refusalOf } from "./responses.js";
import { currentResponse, recentResult, session } from "./session.js";

// The last result stays on the phone through these scenes, since the game may leave its question at once.
const SCENES_WITH_THE_RESULT = ["game", "special", "result", "standings", "winner"];

function smallVerdict() {
  const isRecent = recentResult() && SCENES_WITH_THE_RESULT.includes(session.scene?.kind);
  return isRecent && verdict((selector, ...content) => h(`h2${selector}`, ...content));
}

export function resultScreen() {
  return h("main.result", { key: session.result.id }, verdict(heading), standings());
}

function outlook(scene) {
  if (scene?.ended) return say("Thanks for playing");
  return scene?.stage_only ? say("Look at the big screen") : say("The next question will appear here");
}

export function waitingScreen() {
  const { scene, show, standing, guest } = session;
  const isNew = !session.question && !hasRank(standing.score, standing.rank);
  const title = scene?.title || (scene?.kind === "break" ? say("Back shortly") : show.title);
  return h(
    "main.waiting",
    { key: title },
    h(
      ".middle",
      logo(),
      isNew && h("p.greeting", icon("tick"), h("span", say("You’re in, {name}", { name: guest.name }))),
      heading(".title", title),
      userText("p", scene?.text),
      h("p.hint", outlook(scene)),
    ),
    scene && podiums(scene),
    !isNew && standings(),
    smallVerdict(),
  );
}

export function podiumScreen() {
  return h("main.waiting", { key: "podium" }, h(".middle", logo(), heading(".title", say("Look at the big screen"))));
}

function farewell() {
  const { standing, show } = session;
  if (!show.shared_answers && standing.rank === 1 && standing.score > 0) return say("You came first!");
  return standing.team_rank === 1 && standing.team_score > 0
    ? say("Your table came first!")
    : say("Thanks for playing");
}

export function finalScreen() {
  const { scene } = session;
  const isStageWinner = scene.kind === "winner";
  return h(
    "main.final",
    h("header.welcome", logo(), heading(".title", farewell())),
    standings(),
    smallVerdict(),
    podiums(scene),
    isStageWinner && h("section.leaders", userText("h2", scene.text), userText("p", scene.title)),
  );
}

// A relay is never given a player's link.
const LINK_WITHHELD = "withheld";

// The buzzer opens in a tab of its own, since the guest returns to this page when the seat's game is past.
export function seatScreen() {
  const { link, name } = session.seat;
  const withoutLink =
    link === LINK_WITHHELD && h("p", h("strong", say("You do not need this page while you are on stage")));
  return h(
    "main.seat",
    h(".middle", logo(), heading(".title", say("You’re through to the stage!")), userText("p", name), withoutLink),
    link !== LINK_WITHHELD &&
      h("a.primary", { href: link, target: "_blank", rel: "noopener" }, say("Open your buzzer")),
  );
}

function verdict(asHeading) {
  const { right, points, response } = session.result;
  const [name, mark, words] = right
    ? ["right", "tick", say("Right")]
    : right === false
      ? ["wrong", "cross", say("Wrong")]
      : ["none", "dash", say("No answer")];
  const given = right !== null && currentResponse();
  const isTaken = given && !["sending", "unsent"].includes(given.state);
  const change = points !== 0 && h("span.points", " ", points > 0 ? "+" : "", amount(points));
  const refusal = right === null && refusalOf(session.question);
  return h(
    "section.verdict",
    asHeading(`.mark.${name}`, icon(mark), h("span", words), change),
    h(
      "dl",
      h("dt", say("Correct response")),
      userText("dd.response", response),
      isTaken && [
        h("dt", session.show.shared_answers ? say("Your table’s answer") : say("Your answer")),
        userText("dd", given.content),
      ],
      refusal && [h("dt", say("Your answer did not count")), h("dd", refusal)],
    ),
  );
}

// Until somebody scores, everybody is first.
const hasRank = (score, rank) => score !== 0 || rank > 1;

function standingWords() {
  const { standing, guest, show } = session;
  const isRanked = (score, rank) => hasRank(score, rank) && !session.scene?.secret_ranks;
  const tile = (label, score, rank, count) => [
    label,
    amount(score),
    isRanked(score, rank) && say("Rank {rank} of {count}", { rank: grouped(rank), count: grouped(count) }),
  ];
  const hasTeam = standing.team_rank !== null;
  return [
    !(show.shared_answers && hasTeam) && tile(say("Your score"), standing.score, standing.rank, standing.guests),
    hasTeam && tile(guest.team, standing.team_score, standing.team_rank, standing.teams),
  ].filter(Boolean);
}

function standings(tiles = standingWords()) {
  const tile = ([label, score, rank]) =>
    h(".tile", userText("span", label), h("strong", score), rank && h("span", rank));
  return h("section.standings", tiles.map(tile));
}

// A relay forgets a show that has closed, so only this phone can still say how its guest did.
export const keepFinish = () => remember({ finish: { title: session.show.title, tiles: standingWords() } });

export const keptFinish = () =>
  memory.finish && h("section.finish", userText("h2", memory.finish.title), standings(memory.finish.tiles));

const podiums = (scene) => [leaders(say("Top guests"), scene.top_guests), leaders(say("Top tables"), scene.top_teams)];

function leaders(title, rows) {
  const row = ({ rank, name, score }) =>
    h(
      "li",
      { class: { own: name === session.guest.name || name === session.guest.team } },
      h("strong", rank),
      h("bdi", name),
      h("span", amount(score)),
    );
  return rows.length > 0 && h("section.leaders", h("h2", title), h("ol", rows.map(row)));
}
