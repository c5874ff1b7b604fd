// The crowd's slides, as in graphics/layout/crowd_slides.py. The style sheet moves them.

import { h } from "../shared/dom.js";
import { grouped, money } from "../shared/text.js";
import { qrCode } from "./crowd_cards.js";
import { counted, namesAt, shortAddress, whyNoJoining } from "./crowd_words.js";
import { fit } from "./fit.js";
import { badge, icon } from "./icons.js";

const ROWS = 5;
// By rank, when each rises.
const STEP_SECONDS = { 3: 0.4, 2: 1.5, 1: 3 };
const BODIES = { join, leaderboard, podium };

// The standings and the winner of a game that the crowd plays are drawn as its slides.
export function withCrowdSlide(view) {
  const { crowd, slide, stage } = view;
  const { kind, title, subtitle } = (!slide && crowd?.is_game && stage.banner) || {};
  const own = { kind: "own", name: "", ends: null, text: "", media: [], rows: [] };
  if (kind === "standings" && crowd.questions_played > 0)
    return { ...view, slide: { ...own, template: "leaderboard", title, text: subtitle } };
  if (kind === "winner" && crowd.podium.length > 0)
    return { ...view, slide: { ...own, template: "podium", title: subtitle } };
  return view;
}

// Nothing for any other slide.
export const crowdBody = (frame) => frame.view.crowd && BODIES[frame.view.slide.template]?.(frame, frame.view.crowd);

function join({ say }, crowd) {
  const closed = whyNoJoining(say, crowd);
  const link = closed ? "" : crowd.link;
  const where = crowd.teams_joined > 1 ? counted(say, "playing at {count} tables", crowd.teams_joined) : say("playing");
  return h(
    ".crowd-card.joining",
    { class: { coded: link } },
    link && qrCode(link),
    h(
      ".lines",
      fit(".how", closed || say(link ? "Scan the code, or go to" : "Play along on your phone")),
      link && fit(".address.whole", shortAddress(link)),
      fit(".figure.whole", grouped(crowd.joined)),
      fit(".where", where),
    ),
  );
}

const noScores = (say, crowd) =>
  h(
    ".crowd-card.no-scores",
    fit(".figure", say("No scores yet")),
    fit(".heading", counted(say, "{count} playing", crowd.joined)),
  );

function leaderboard({ view, say }, crowd) {
  const boards = Object.entries({ Tables: crowd.teams, Guests: crowd.guests }).filter(([, all]) => all.length > 0);
  if (!(crowd.questions_played > 0 && boards.length > 0)) return noScores(say, crowd);
  const through = view.stage.scores.filter(({ winner }) => winner && view.phase === "interval").map(({ name }) => name);
  const list = ([heading, all]) => {
    const leaders = all.slice(0, ROWS);
    const earlier = [...leaders].sort((one, other) => one.earlier_rank - other.earlier_rank);
    const hadRanks = leaders.some((each) => each.earlier_score);
    const row = (each, index) =>
      h(
        ".leader",
        {
          key: each.id,
          class: { lit: through.length > 0 ? through.includes(each.name) : each.rank === 1 && each.score > 0 },
          style: { "--from": earlier.indexOf(each) - index },
        },
        h(".place", fit(".was.whole", hadRanks ? String(each.earlier_rank) : ""), fit(".now.whole", String(each.rank))),
        fit(".who", each.name),
        hadRanks && each.rank < each.earlier_rank && icon("pointer"),
        h(".sum", fit(".was.whole", money(view, each.earlier_score)), fit(".now.whole", money(view, each.score))),
      );
    return h(".leaders", fit(".tab", say(heading)), leaders.map(row));
  };
  return h(".leaderboards", { key: view.slide.since }, boards.map(list));
}

function podium({ view, say }, crowd) {
  if (crowd.podium.length === 0) return noScores(say, crowd);
  const fromTheLeft = [2, 1, 3].map((rank) => crowd.podium.find((place) => place.rank === rank));
  const delay = STEP_SECONDS[crowd.podium.at(-1).rank] - STEP_SECONDS[3];
  const step = (place) =>
    place &&
    h(
      `.step.rank-${place.rank}`,
      { style: { "--at": `${STEP_SECONDS[place.rank] - delay}s` } },
      h(
        ".names",
        { class: { lit: place.rank === 1 }, style: { "--lines": namesAt(say, place).length } },
        namesAt(say, place).map((name) => fit(".who", name)),
        place.rank === 1 && badge("star"),
      ),
      h(".block", fit(".place.whole", String(place.rank)), fit(".sum.whole", money(view, place.score))),
    );
  const best = crowd.guests.filter(({ rank, score }) => rank === 1 && score);
  const note = ([{ name, score }]) =>
    `${say("Top guest: {name}").split("{name}").join(`\u2068${name}\u2069`)} · ${money(view, score)}`;
  return h(
    ".podium",
    { key: view.slide.since, style: { "--at": `${STEP_SECONDS[1] - delay + 1.2}s` } },
    h(".steps", fromTheLeft.map(step)),
    crowd.teams.length > 0 && best.length === 1 && fit(".tab", note(best)),
  );
}
