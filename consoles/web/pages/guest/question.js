// The screen on which a guest answers or wagers.

import { memory } from "../connection/memory.js";
import { h } from "../shared/dom.js";
import { letter, userText } from "../shared/text.js";
import { amount, heading, icon, say } from "./branding.js";
import { jittered } from "./connection.js";
import { PLAIN_TYPING, problemLine } from "./joining.js";
import { latestWager, refusalOf } from "./responses.js";
import { currentResponse, editDraft, respond, session } from "./session.js";

export const HURRY_SECONDS = 5;
const SEND_DRAFT_SECONDS = 1;
const LONG_TEXT_CHARACTERS = 110;
const SHORT_CHOICE_CHARACTERS = 11;
const PICTURE_RETRY_MS = 2000;
const STATE_ICONS = { saved: "tick", shared: "tick", received: "dots", sending: "dots", unsent: "warning" };

export function secondsLeft({ clock, isOpen }) {
  if (!clock || !isOpen) return null;
  return clock.running ? Math.max(0, (clock.endsAt - Date.now()) / 1000) : clock.left;
}

// A wrong answer costs no more than none, so what is typed is sent before the clock ends, if nothing else has been.
export function sendDraftInTime() {
  const { question } = session;
  const left = secondsLeft(question);
  const isLastMoment = left > 0 && left < SEND_DRAFT_SECONDS && question.clock.running;
  if (!isLastMoment || question.kind !== "answer" || currentResponse() || refusalOf(question)) return;
  const text = tidied(draftOf(question)?.text ?? "");
  if (text) respond(question, text);
}

export function questionScreen() {
  const { question } = session;
  const response = currentResponse();
  const hasChoices = question.choices.length > 0;
  const entry = question.kind === "wager" ? wagerForm : answerForm;
  return h(
    "main.question",
    { key: `${question.id} ${question.kind}`, class: { typed: !hasChoices } },
    clock(question),
    card(question),
    h(
      ".reply",
      { class: { actions: !hasChoices } },
      !question.isOpen && h("h2.closed", closedWords(question)),
      problemLine(refusalOf(question) || (question.isOpen && draftOf(question)?.problem)),
      statusLine(question, response),
      hasChoices ? choices(question, response) : question.isOpen && entry(question, response),
    ),
  );
}

export function closedWords({ kind }) {
  if (session.scene?.void) return say("This question does not count");
  return kind === "wager" ? say("Wagers are closed") : say("Answers are closed");
}

export function statusWords(question, response) {
  if (!response) return "";
  const answer = question.kind === "wager" ? amount(response.content) : response.content;
  const isTeammates = response.by && response.by !== session.guest.name;
  if (response.state === "unsent") return say("Not saved yet, still trying: {answer}", { answer });
  if (response.state === "sending") return say("Sending: {answer}", { answer });
  if (response.state === "received") return say("Received, not saved yet: {answer}", { answer });
  if (isTeammates) return say("From {name}, for your table: {answer}", { name: response.by, answer });
  return response.state === "saved" ? say("Saved: {answer}", { answer }) : say("Sending: {answer}", { answer });
}

function statusLine(question, response) {
  if (response) {
    const words = h("span", statusWords(question, response));
    return h("p.status", { class: { [response.state]: true } }, icon(STATE_ICONS[response.state]), words);
  }
  if (!question.isOpen)
    return h("p.status", icon("dash"), question.kind === "wager" ? say("No wager") : say("No answer"));
  const advice = session.show.shared_answers
    ? say("Your table shares one answer")
    : say("You can change it until it closes");
  return h("p.status.hint", advice);
}

function clock(question) {
  const left = secondsLeft(question);
  if (left === null) return null;
  const seconds = Math.ceil(left);
  return h(
    ".clock",
    {
      role: "timer",
      "aria-label": say("Seconds left: {seconds}", { seconds }),
      class: { hurry: seconds <= HURRY_SECONDS },
    },
    h(".track", h(".bar", { style: { "--left": left / question.clock.seconds } })),
    h("strong", seconds),
  );
}

function card(question) {
  const { kind, text, picture, value } = question;
  const isWager = kind === "wager";
  const stake = value === null ? say("Your wager: {amount}", { amount: amount(latestWager()) }) : amount(value);
  const fallback = picture ? say("Look at the picture") : say("Look at the big screen");
  const words = isWager ? say("Make your wager") : text || fallback;
  return h(
    "section.card",
    h("p.topic", userText("span", question.heading), !isWager && value !== 0 && h("strong", stake)),
    picture &&
      h("img.picture", { key: picture, src: picture, alt: say("This question has a picture"), onerror: loadAgain }),
    heading(words.length > LONG_TEXT_CHARACTERS ? ".words.long" : ".words", words),
    isWager && h("p.hint", say("A right answer wins it. A wrong answer or none loses it.")),
  );
}

function loadAgain({ target }) {
  setTimeout(() => target.isConnected && target.setAttribute("src", target.src), jittered(PICTURE_RETRY_MS));
}

function choices(question, response) {
  const choice = (text, index) => {
    const chosen = text === response?.content;
    const onclick = () => respond(question, text);
    return h(
      "button.choice",
      { class: { chosen }, "aria-pressed": String(chosen), disabled: !question.isOpen, onclick },
      h("strong", letter(index)),
      userText("span", text),
    );
  };
  const short = question.choices.every((text) => text.length <= SHORT_CHOICE_CHARACTERS);
  return h(".choices", { class: { short } }, question.choices.map(choice));
}

const tidied = (text) => text.trim().replace(/\s+/g, " ");
const draftOf = ({ id, kind }) => (memory.draft?.id === id && memory.draft.kind === kind ? memory.draft : null);

// `submit` is given what is typed.
function entryForm(question, response, { label, submit, ...properties }) {
  const typed = () => draftOf(question)?.text ?? String(response?.content ?? "");
  const value = typed();
  const isGiven = tidied(value) === String(response?.content);
  const onsubmit = (event) => {
    event.preventDefault();
    submit(typed());
  };
  const oninput = ({ target }) => editDraft(target.value);
  const input = { ...PLAIN_TYPING, id: "entry", placeholder: label, "aria-label": label, enterkeyhint: "send" };
  return h(
    "form.entry",
    { onsubmit },
    h("input", { ...input, value, oninput, ...properties }),
    h("button.primary", { class: { waiting: isGiven } }, response && !isGiven ? say("Change") : say("Send")),
  );
}

// Without a draft, the field shows the response that stands, which a teammate may change.
function sendEntry(question, content) {
  respond(question, content);
  editDraft(undefined);
}

function answerForm(question, response) {
  return entryForm(question, response, {
    label: say("Your answer"),
    maxlength: session.show.max_answer_characters,
    submit: (typed) => (tidied(typed) ? sendEntry(question, tidied(typed)) : editDraft("", say("Type an answer"))),
  });
}

function wagerForm(question, response) {
  const limit = question.limit ?? Math.max(session.standing.score, question.value);
  const range = { least: amount(0), most: amount(limit) };
  const submit = (typed) => {
    // A comma, a point or a space may group thousands. Anywhere else it would be a fraction.
    const digits = typed.trim().replace(/[,. ](?=\d{3}(\D|$))/g, "");
    if (/^\d+$/.test(digits) && Number(digits) <= limit) sendEntry(question, Number(digits));
    else editDraft(typed, say("Wager a whole number from {least} to {most}", range));
  };
  const shortcut = (wager) => {
    const chosen = wager === response?.content;
    const properties = { class: { chosen }, "aria-pressed": String(chosen), onclick: () => sendEntry(question, wager) };
    return h("button.choice", properties, amount(wager));
  };
  return [
    h(".shortcuts", [...new Set([0, Math.floor(limit / 2), limit])].map(shortcut)),
    entryForm(question, response, {
      label: say("{least} to {most}", range),
      inputmode: "numeric",
      maxlength: 20,
      submit,
    }),
  ];
}
