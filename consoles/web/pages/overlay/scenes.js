// What is laid over the camera, as in graphics/layout/overlay.py: a score bar, a clue strap and lower thirds.

import { h } from "../shared/dom.js";
import { clientLogo } from "../shared/portrait.js";
import { letter, remaining } from "../shared/text.js";
import { besideCrowd, withLeadersAsScores } from "./crowd_cards.js";
import { withCrowdSlide } from "./crowd_slides.js";
import { direction } from "./direction.js";
import { fit } from "./fit.js";
import { helpers } from "./helpers.js";
import { badge } from "./icons.js";
import { board, dice, featured, slates } from "./panels.js";
import { scoreBar } from "./score_bar.js";
import { slideScenes } from "./slides.js";
import { lowerThird, picture, tabs } from "./straps.js";

const WITHOUT_WORDS = { picture: "Look at the picture", audio: "Listen to the clip", video: "Watch the clip" };
// Their subtitle goes on from the title. The others introduce it.
const SUBTITLE_FOLLOWS = ["result", "special", "titles"];

export function scenes(given) {
  const frame = { ...given, view: withLeadersAsScores(withCrowdSlide(given.view)) };
  const { view, say } = frame;
  const { slide, stage } = view;
  const row = slide?.kind !== "clear" && top(frame, !slide && rail(stage));
  const mark = view.rehearsal && fit(row ? ".mark.above-row" : ".mark", say("Rehearsal"));
  if (slide?.kind === "clear") return [mark];
  if (slide) return [mark, row, besideCrowd(frame, slideScenes(frame))];
  return [mark, row, besideCrowd(frame, centre(frame)), helpers(frame), scoreBar(frame)];
}

// The client's logo has a row of its own, which it shares only with the rail.
const top = ({ theme }, beside) => (theme.logo ? h(".top", beside, clientLogo(theme.logo)) : beside);

function centre(frame) {
  const { stage } = frame.view;
  const { banner } = stage;
  if (banner) {
    const options = { below: SUBTITLE_FOLLOWS.includes(banner.kind) };
    return [caption(stage), lowerThird(banner.title, banner.subtitle, options)];
  }
  if (stage.card) return [highlights(frame), clue(frame)];
  if (stage.dice) return dice(stage.dice);
  return stage.board ? board(stage) : [caption(stage), slates(frame, featured(stage.answers))];
}

function clue({ view, say }) {
  const { id, heading, text, choices, stake, media } = view.stage.card;
  const choice = (words, index) =>
    h("span.choice", `${letter(index)}:\u00a0`, h("bdi", { dir: direction(words) }, words));
  const lettered = choices.length > 0 && h("span", choices.map(choice));
  const words = text || (media && !lettered ? say(WITHOUT_WORDS[media.kind]) : "");
  // A question that the host reads from paper has only its heading.
  const [strap, tab] = words || lettered ? [words, heading] : [heading, ""];
  return h(".third.clue", { key: id }, tabs(tab, stake), h(".plate", fit(".words.whole", strap, lettered)));
}

function highlights(frame) {
  const { stage } = frame.view;
  const { media } = stage.card;
  const answers = featured(stage.answers);
  return h(
    ".highlights",
    h(".features", stage.dice && !stage.result ? dice(stage.dice) : [news(frame.view), slates(frame, answers)]),
    dial(frame),
    media?.kind === "picture" && media.path && picture(media.path, answers.length > 2),
  );
}

// The response and what came of the question, or else who buzzed, or else the caption.
function news({ stage, lamps }) {
  const { card, result, prompt, scores } = stage;
  if (result) {
    const text = result.text || prompt;
    return h(
      ".line",
      card.response && h(".strap.response", fit(".words.whole", card.response)),
      text && h(".strap.result", fit(".words", text), badge(result.verdict)),
    );
  }
  if (prompt && !lamps.some(({ state }) => state === "won")) return caption(stage);
  const responder = scores.find(({ responding }) => responding);
  return responder && h(".line", h(".strap.name", { key: responder.player }, fit(".words", responder.name)));
}

const caption = ({ prompt }) => prompt && h(".line", h(".strap.caption", { key: prompt }, fit(".words", prompt)));

function dial({ view: { timer }, time }) {
  if (!timer) return null;
  const left = remaining(timer, time);
  return h(".dial", { key: timer.id, style: { "--left": left / (timer.seconds || 1) } }, h("b", Math.ceil(left)));
}

function rail({ tokens, stakes }) {
  const token = ({ label, state, holder }) =>
    h(`.token.${state}`, fit(".words", label), holder && fit(".label", holder));
  const stake = ({ label, text }) => h(".stake", fit(".label", label), fit(".words.whole", text));
  return tokens.length + stakes.length > 0 && h(".rail", tokens.map(token), stakes.map(stake));
}
