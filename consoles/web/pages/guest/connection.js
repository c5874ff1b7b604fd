// A socket to the crowd's worker that comes back by itself, and moves the page to the standby's if that has the show.

import { linkName, moveTo } from "../connection/memory.js";

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 5000;
const CONNECT_MS = 8000;
const QUIET_MS = 15000;
const REPLY_MS = 4000;
const SEARCH_MS = 3000;
const LINK_CHECK_MS = 30000;

// From half to one and a half times as long, so that a room full of phones does not act at one moment.
export const jittered = (milliseconds) => milliseconds * (0.5 + Math.random());

function greet(origin, hear) {
  const socket = new WebSocket(`${origin.replace(/^http/, "ws")}/${linkName}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ type: "hello" }));
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  return socket;
}

// `hear` is given each message, one of the type `lost` when a socket ends, and `gone` if the link leads to no show.
export function connect(hear) {
  let socket = null;
  let timer = 0;
  let retryMs = FIRST_RETRY_MS;
  let isAwaitingReply = false;
  let isReachable = false;
  let otherOrigins = [];
  let linkCheckDue = 0;

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function open() {
    socket = greet(location.origin, take);
    socket.onclose = () => {
      drop();
      checkLink();
    };
    after(CONNECT_MS, drop);
  }

  // A browser does not say why a socket was refused, and a revoked link must not be blamed on the phone's signal.
  async function checkLink() {
    if (Date.now() < linkCheckDue) return;
    linkCheckDue = Date.now() + LINK_CHECK_MS;
    const reply = await fetch(`/${linkName}`, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (reply?.status === 404) hear({ type: "gone" });
  }

  function take(message) {
    socket.onclose = drop;
    linkCheckDue = 0;
    isAwaitingReply = false;
    after(jittered(QUIET_MS), ping);
    if (message.type === "joined") retryMs = FIRST_RETRY_MS;
    if (message.type === "status") isReachable = message.reachable;
    if (message.type === "show") otherOrigins = message.origins.filter((origin) => origin !== location.origin);
    hear(message);
  }

  function drop() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    isReachable = false;
    after(jittered(retryMs), open);
    retryMs = Math.min(2 * retryMs, MAX_RETRY_MS);
    hear({ type: "lost" });
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    // A reply may be waiting for the controller, so only an unanswered ping shows that the socket is dead.
    if (!isAwaitingReply) after(REPLY_MS, message.type === "ping" ? drop : ping);
    isAwaitingReply = true;
  }

  function ping() {
    isAwaitingReply = false;
    send({ type: "ping" });
  }

  function wake() {
    if (document.hidden) return;
    if (socket) ping();
    else after(jittered(FIRST_RETRY_MS / 2), open);
  }

  function searchForTheShow() {
    for (const origin of isReachable ? [] : otherOrigins) {
      const other = greet(origin, ({ type, reachable }) => {
        if (type === "status" && reachable && !isReachable) moveTo(new URL(origin).host);
      });
      setTimeout(() => other.close(), SEARCH_MS);
    }
    setTimeout(searchForTheShow, jittered(SEARCH_MS));
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  open();
  searchForTheShow();
  return send;
}
