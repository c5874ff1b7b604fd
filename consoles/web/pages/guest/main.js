// The guest's page: chooses the screen, draws it, and tells a screen reader what has changed.

import { memory } from "../connection/memory.js";
import { h, patch } from "../shared/dom.js";
import { amount, heading, icon, logo, say } from "./branding.js";
import { joinScreen } from "./joining.js";
import { closedWords, HURRY_SECONDS, questionScreen, secondsLeft, sendDraftInTime, statusWords } from "./question.js";
import { kindRefusedLate } from "./responses.js";
import {
  finalScreen,
  keepFinish,
  keptFinish,
  podiumScreen,
  resultScreen,
  seatScreen,
  waitingScreen,
} from "./results.js";
import { currentResponse, playHere, recentResult, session, start } from "./session.js";

const TICK_MS = 250;
const LOSS_NOTICE_MS = 1000;
const LONG_LOSS_MS = 10000;
const MOVED_MS = 30000;
const page = document.querySelector("#page");
const spoken = document.querySelector("#spoken");
let focusedHeading = null;
let isDrawDue = false;

function currentScreen() {
  const { guest, scene, question } = session;
  if (session.isGone && !scene?.over) return goneScreen;
  if (session.exclusion) return excludedScreen;
  if (!guest && isWaiting() && !session.hasShow) return noShowScreen;
  if (!guest) return session.door && (!memory.token || memory.application) ? joinScreen : connectingScreen;
  if (session.seat?.link && !scene?.over) return seatScreen;
  if (question && scene?.question === question.id && !session.result) return questionScreen;
  if (session.isPodiumRising) return podiumScreen;
  if (scene?.over) return finalScreen;
  return recentResult() && scene?.kind === "game" ? resultScreen : waitingScreen;
}

const lostFor = () => (session.isReachable ? 0 : Date.now() - session.lostAt);
const isWaiting = () => session.isConnected && lostFor() > LOSS_NOTICE_MS;
const waitingWords = () =>
  session.hasShow ? say("Your phone is connected. Waiting for the show…") : say("This link has no show at the moment");

function connectingScreen() {
  const words = isWaiting() ? waitingWords() : say("Connecting…");
  return h("main", h(".middle", session.show && logo(), heading(".title", session.show?.title), words));
}

// A relay keeps nothing of a show, so it cannot tell one that is to come from one that has ended or left it.
function noShowScreen() {
  const advice = say("If one is about to start, keep this page open");
  const title = heading(".title", waitingWords());
  return h("main.gone", { key: "no show" }, h(".middle", title, h("p", advice), scanAdvice()), keptFinish());
}

function goneScreen() {
  const words = memory.token ? say("This link is no longer in use") : say("There is no show at this address");
  return h("main.gone", { key: "gone" }, h(".middle", heading(".title", words), scanAdvice()));
}

const scanAdvice = () => h("p", say("If the show is on now, scan the code on the big screen"));

function excludedScreen() {
  const isRemoved = session.exclusion === "removed";
  const words = isRemoved ? say("You have been removed from this game") : say("You are playing on another screen");
  const back = !isRemoved && h("button.primary", { onclick: playHere }, say("Play here"));
  return h("main.excluded", h(".middle", logo(), heading(".title", words)), back);
}

function guestBar({ name, team }) {
  const who = h("p", h("bdi.name", name), team && h("bdi", team));
  return h("header.guest", who, h("strong", h("span.unseen", say("Your score"), " "), amount(session.standing.score)));
}

// The crew may have stopped using a relay, which it cannot hear of while their internet is down.
function waitingNotice() {
  const mayHaveMoved = !session.hasShow || lostFor() > MOVED_MS;
  return mayHaveMoved ? `${waitingWords()}\n${say("If the big screen has a new code, scan it")}` : waitingWords();
}

function notice() {
  if (session.isGone) return "";
  // A show that is over is soon closed, and its results need no warning above them.
  if (lostFor() > LOSS_NOTICE_MS && !session.scene?.over) {
    if (session.isConnected) return [connectingScreen, noShowScreen].includes(currentScreen()) ? "" : waitingNotice();
    if (lostFor() > LONG_LOSS_MS) return say("Cannot reach the show. Check your Wi-Fi or signal. Still trying…");
    if (session.show) return say("Reconnecting…");
  }
  if (session.scene?.held) return say("Stand by");
  const refused = [questionScreen, resultScreen].includes(currentScreen()) && kindRefusedLate(session.question);
  if (refused) return refused === "wager" ? say("Your wager did not count") : say("Your last answer did not count");
  if (session.guest && session.formerName) return say("Your name is now {name}", { name: session.guest.name });
  const isTeamSeated = session.seat?.name && !session.seat.link && !session.question?.isOpen && !session.scene?.over;
  return isTeamSeated ? say("Through to the stage: {name}. {holder} has the buzzer.", session.seat) : "";
}

// Each is read out when it first appears.
function announcements(screen) {
  if (screen !== questionScreen) return [notice()];
  const { question } = session;
  const [left, response] = [secondsLeft(question), currentResponse()];
  return [
    notice(),
    question.picture && say("This question has a picture"),
    response?.state !== "sending" && statusWords(question, response),
    !question.isOpen && closedWords(question),
    left > 0 && left <= HURRY_SECONDS && say("Seconds left: {seconds}", { seconds: HURRY_SECONDS }),
  ];
}

function draw() {
  isDrawDue = false;
  const [screen, words] = [currentScreen(), notice()];
  if (session.guest && session.scene?.ended && screen !== podiumScreen) keepFinish();
  patch(page, [
    session.guest && guestBar(session.guest),
    words && h("p.notice", icon("warning"), h("span", words)),
    screen(),
  ]);
  patch(
    spoken,
    announcements(screen).map((text) => text && h("p", { key: text }, text)),
  );
  const title = page.querySelector("h1");
  if (title === focusedHeading) return;
  focusedHeading = title;
  title.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// One change of the show is several messages, which are drawn together.
function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

start(drawSoon);
setInterval(() => {
  const isTiming = session.question?.isOpen && session.question.clock?.running;
  if (isTiming) sendDraftInTime();
  if (isTiming || !session.isReachable) drawSoon();
}, TICK_MS);
