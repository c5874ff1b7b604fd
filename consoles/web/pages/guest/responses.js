// A guest's answer and wager, from the tap to the show's log. A `kind` is `answer` or `wager`.

import { memory, remember } from "../connection/memory.js";

const contentOf = (message) => message.amount ?? message.text;
const kindOf = (message) => (message.amount === undefined ? "answer" : "wager");

// The latest that the show has taken from this guest, and from anybody in a team that shares its answers.
let taken = {};
let shared = {};
// What this socket has sent and had no reply to, oldest first. Replies come in the same order.
let inFlight = [];
let refusal = null;

const isSame = (one, other) => Boolean(one && other) && one.id === other.id && contentOf(one) === contentOf(other);

// It is kept, through any reload, until the show has saved or refused it.
export function give({ id, kind }, content) {
  refusal = null;
  remember({ unsaved: { type: kind, id, [kind === "wager" ? "amount" : "text"]: content } });
}

export function sendUnsaved(send) {
  if (!memory.unsaved) return;
  inFlight.push(memory.unsaved);
  send(memory.unsaved);
}

export const isInFlight = () => inFlight.length > 0;

export function forgetInFlight() {
  inFlight = [];
}

export function restoreResponses({ answer, wager }, isShared) {
  taken = { answer, wager };
  shared = isShared ? { answer, wager } : {};
  const held = taken[memory.unsaved?.type];
  if (isSame(memory.unsaved, held) && held.saved) remember({ unsaved: null });
}

export function takeReceipt(message) {
  const saved = message.type === "saved";
  inFlight.splice(0, inFlight.findIndex((each) => isSame(each, message)) + 1);
  taken[kindOf(message)] = { ...message, saved };
  if (saved && inFlight.length === 0 && isSame(memory.unsaved, message)) remember({ unsaved: null });
}

export function takeShared(message) {
  shared[kindOf(message)] = message;
}

export function takeRefusal({ id, reason }, question) {
  const refused = inFlight.shift();
  if (inFlight.length > 0 || memory.unsaved?.id !== id) return;
  refusal = { id, kind: refused?.type, reason, heardDuring: question?.id };
  remember({ unsaved: null });
}

export const refusalOf = ({ id, kind }) => (refusal?.id === id && refusal.kind === kind ? refusal.reason : "");

// The kind of an earlier response, if it was refused only once this question had taken its place.
export const kindRefusedLate = (question) =>
  refusal?.heardDuring === question.id && !refusalOf(question) && refusal.kind;

// Null, or its `content`, who gave it (`by`), and its `state`: unsent, sending, received, saved or shared.
export function responseTo({ id, kind }, isReachable) {
  const forThis = (response) => (response?.id === id ? response : null);
  const [own, teams] = [forThis(taken[kind]), forThis(shared[kind])];
  const unsaved = memory.unsaved?.type === kind && forThis(memory.unsaved);
  if (unsaved && !(inFlight.length === 0 && isSame(unsaved, own)))
    return { content: contentOf(unsaved), state: isReachable ? "sending" : "unsent" };
  if (teams && !isSame(teams, own)) return { content: contentOf(teams), by: teams.by, state: "shared" };
  return own && { content: contentOf(own), by: teams?.by, state: own.saved ? "saved" : "received" };
}

// The wager that rides on the question in front of the phones.
export function latestWager() {
  const wager = shared.wager ?? taken.wager;
  return wager ? wager.amount : 0;
}

export function forgetWagersBefore(id) {
  for (const responses of [taken, shared]) if (responses.wager?.id !== id) responses.wager = null;
}
