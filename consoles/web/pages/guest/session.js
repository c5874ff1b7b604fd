// What this phone knows of the show and of its guest, kept up to date from the worker's messages.

import { memory, query, remember } from "../connection/memory.js";
import { wear } from "./branding.js";
import { connect, jittered } from "./connection.js";
import * as responses from "./responses.js";

const BUSY_RETRY_MS = 1500;
const REMOVED_RETRY_MS = 10000;

export const session = {
  show: null,
  door: null,
  // Whether this phone reaches a worker, whether that has a show, and whether it reaches the show now.
  isConnected: false,
  hasShow: false,
  isReachable: false,
  // The server does not know this link, which was mistyped or revoked.
  isGone: false,
  // When the show last ceased to be reachable.
  lostAt: Date.now(),
  guest: null,
  standing: null,
  scene: null,
  // The latest question or call for wagers. The scene says whether it is still in front of the phones.
  question: null,
  result: null,
  // With a `link`, this phone is a buzzer. With only a `name`, its `holder` is a teammate.
  seat: null,
  // Why this phone is not playing: `removed` or `replaced`.
  exclusion: "",
  joinRefusal: "",
  formerName: "",
  // The display has yet to name the winner on its podium.
  isPodiumRising: false,
};

let send;
let changed;
let freshToken = "";
let isJoined = false;
let retryTimer = 0;
let podiumTimer = 0;

export function start(onChange) {
  changed = onChange;
  const [team, code] = [query.get("team"), query.get("code") ?? ""];
  if (team) editForm({ team, code, hasCode: Boolean(code), isFromCard: true });
  send = connect((message) => {
    HANDLERS[message.type]?.(message);
    if (isJoined) remember({ place: { guest: session.guest, standing: session.standing } });
    changed();
  });
}

export function editForm(fields) {
  remember({ form: { ...memory.form, ...fields } });
  session.joinRefusal = "";
  changed();
}

// The token is stored first, so that a join whose reply is lost can be repeated without making a second guest.
export function join(application) {
  remember({ token: freshToken, application });
  session.joinRefusal = "";
  sendJoin();
  changed();
}

export function playHere() {
  session.exclusion = "";
  sendJoin();
  changed();
}

// The screen is drawn a moment after the show moves on, so it may still offer the question before.
export function respond({ id, kind }, content) {
  if (id !== session.question.id || kind !== session.question.kind) return;
  responses.give(session.question, content);
  if (isJoined || isReturning()) responses.sendUnsaved(send);
  changed();
}

export function editDraft(text, problem = "") {
  remember({ draft: { id: session.question.id, kind: session.question.kind, text, problem } });
  changed();
}

export const currentResponse = () => responses.responseTo(session.question, isJoined && session.isReachable);

export const recentResult = () => !session.question?.isPast && session.result;

// It is kept, since an undo may bring its question back.
function putResultAway() {
  if (session.question) session.question.isPast = true;
}

// Its answer need not wait for the show to let it back in. The worker notes the time, even while the show is cut off.
const isReturning = () => session.hasShow && Boolean(session.guest);

function sendJoin() {
  if (!session.hasShow || !memory.token || session.exclusion === "replaced") return;
  send({ type: "join", ...memory.application, token: memory.token });
  if (isReturning()) responses.sendUnsaved(send);
}

function leave(exclusion) {
  isJoined = false;
  responses.forgetInFlight();
  remember({ place: null });
  // The crew may let the guest back.
  if (exclusion === "removed") retryAfter(REMOVED_RETRY_MS);
  Object.assign(session, { exclusion, guest: null, scene: null, question: null, result: null, seat: null });
}

// A phone's steady clock may stop while it sleeps, so a deadline is a time of day.
const timed = (clock) => clock && { ...clock, endsAt: Date.now() + 1000 * clock.left };

function takeQuestion(message) {
  // It has come before the show could let this phone back in.
  if (!session.guest) Object.assign(session, memory.place);
  if (message.kind === "wager") responses.forgetWagersBefore(message.id);
  if (message.id !== session.question?.id) Object.assign(session, { result: null, formerName: "" });
  session.question = { ...message, isOpen: message.type !== "closed", clock: timed(message.clock) };
}

function takeStatus({ reachable }) {
  if (session.isReachable && !reachable) session.lostAt = Date.now();
  session.isReachable = reachable;
}

function takeGuest({ name, team }) {
  if (session.guest && session.guest.name !== name) session.formerName = session.guest.name;
  session.guest = { name, team };
}

function retryAfter(milliseconds) {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(() => {
    responses.forgetInFlight();
    if (isJoined) responses.sendUnsaved(send);
    else sendJoin();
  }, jittered(milliseconds));
}

function waitForPodium(seconds) {
  clearTimeout(podiumTimer);
  session.isPodiumRising = seconds > 0;
  podiumTimer = setTimeout(() => {
    session.isPodiumRising = false;
    changed();
  }, 1000 * seconds);
}

function takeRefusal(refusal) {
  const { cause, reason } = refusal;
  if (cause === "busy") {
    retryAfter(BUSY_RETRY_MS);
  } else if (cause === "removed" || cause === "replaced") {
    leave(cause);
  } else if (refusal.id) {
    responses.takeRefusal(refusal, session.question);
  } else if (cause === "unknown" || (cause !== "joined" && !isJoined)) {
    leave("");
    remember({ token: null, application: null, unsaved: null, draft: null });
    if (cause === "unknown") return;
    session.joinRefusal = reason;
    remember({ form: { ...memory.form, isFromCard: false } });
  }
}

const HANDLERS = {
  show(show) {
    session.show = show;
    wear(show);
  },
  door(door) {
    session.door = door;
  },
  status(status) {
    session.isConnected = true;
    session.isGone = false;
    takeStatus(status);
  },
  lost() {
    isJoined = session.hasShow = session.isConnected = false;
    responses.forgetInFlight();
    takeStatus({ reachable: false });
  },
  gone() {
    session.isGone = !session.isConnected;
  },
  welcome({ token }) {
    freshToken = token;
    session.hasShow = true;
    sendJoin();
  },
  joined(message) {
    isJoined = true;
    // The next show here may have other tables, so only the name is offered again.
    remember({ token: message.token, application: null, finish: null, form: { name: memory.form?.name ?? "" } });
    Object.assign(session, { standing: message, result: null, seat: null, exclusion: "" });
    takeGuest(message);
    responses.restoreResponses(message, session.show.shared_answers);
    if (!responses.isInFlight()) responses.sendUnsaved(send);
  },
  scene(scene) {
    if (scene.podium_seconds !== session.scene?.podium_seconds) waitForPodium(scene.podium_seconds);
    session.scene = scene;
    // It may have closed while this phone was away.
    if (session.question && session.question.id !== scene.question) session.question.isOpen = false;
    if (scene.stage_only || scene.new_game) putResultAway();
  },
  question: takeQuestion,
  wagering: takeQuestion,
  closed: takeQuestion,
  clock({ id, clock }) {
    if (id === session.question?.id) session.question.clock = timed(clock);
  },
  saved: responses.takeReceipt,
  received: responses.takeReceipt,
  shared: responses.takeShared,
  result(result) {
    session.standing = result;
    if (result.id === session.question?.id) session.result = result.response ? result : null;
  },
  standing(standing) {
    session.standing = standing;
  },
  guest: takeGuest,
  removed: () => leave("removed"),
  seat(seat) {
    // The latest question was asked while this guest was on stage.
    if (session.seat?.link && !seat.link) putResultAway();
    session.seat = seat;
  },
  refused: takeRefusal,
};
