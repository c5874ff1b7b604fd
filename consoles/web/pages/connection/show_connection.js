// A page's connection to the show. It keeps a second socket to the standby, and obeys whichever has the higher epoch.

import { GatewaySocket } from "./gateway_socket.js";
import { memory, randomId, remember } from "./memory.js";

const NOT_CONNECTED = "There is no link to the show.";
const UNANSWERED = "The link was lost before that was confirmed. Look again, and repeat it if need be.";

// Half of an emoji, as a field's length limit can leave, would make the whole message malformed.
const wellFormed = (text) => new TextDecoder().decode(new TextEncoder().encode(text));

export class ShowConnection {
  view = null;
  sections = [];
  theme = null;
  onCrowdList = null;
  #sockets;
  #current;
  #device;
  #onChange;
  #pending = new Map();
  #wasLive = false;
  #lastHeardAt = 0;

  constructor(device, onChange) {
    this.#device = device;
    this.#onChange = onChange;
    this.#current = this.#openSocket(location.host);
    this.#sockets = [this.#current];
    if (memory.partner) this.#connectToPartner(memory.partner);
    setInterval(() => this.live !== this.#wasLive && this.#changed(), 50);
  }

  get live() {
    return this.#runsTheShow(this.#current);
  }

  get host() {
    return this.#current.host;
  }

  // After a takeover, it is the partner that answers a device which has no seat.
  get rejection() {
    const rejections = [this.#current, ...this.#sockets].map(({ rejection }) => rejection);
    const aboutSeat = (...states) => rejections.find((rejection) => states.includes(rejection?.seat));
    return aboutSeat("waiting") ?? aboutSeat("declined", "replaced") ?? this.#current.rejection;
  }

  // It stands still while there is no link, since the show may have stopped.
  get showTime() {
    return this.live ? this.#current.showTime : this.#lastHeardAt;
  }

  // Asks for the seat as a new device, since the show goes on refusing one that was declined or replaced.
  askAgain(device) {
    this.#device = device;
    for (const socket of this.#sockets) socket.reopenAs(device);
    this.#changed();
  }

  // Resolves to the reply. Nothing is kept to be sent after an outage.
  submit(words, token) {
    if (!this.live) return Promise.resolve({ refusal: NOT_CONNECTED, lost: true });
    const id = randomId();
    this.#send({ type: "order", id, words: words.map(wellFormed), token });
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  // `stamp` is an event's own `timeStamp`, which a busy page does not delay.
  press(stamp) {
    if (this.live) this.#send({ type: "press", device: "phone", buttons: [], stamp: stamp / 1000 });
  }

  askCrowdList(wanted) {
    if (this.live) this.#current.send({ type: "ask-crowd-list", ...wanted, search: wellFormed(wanted.search) });
  }

  #send(message) {
    const { run, time } = this.#current.beat;
    this.#current.send({ ...message, run, beat: time });
  }

  #openSocket(host) {
    return new GatewaySocket(host, this.#device, (socket, message) => this.#receive(socket, message));
  }

  #connectToPartner(host) {
    if (this.#sockets.some((socket) => socket.host === host)) return;
    for (const socket of this.#sockets) if (socket !== this.#current) socket.close();
    this.#sockets = [this.#current, this.#openSocket(host)];
    remember({ partner: host });
  }

  #runsTheShow({ live, beat, view }) {
    if (!(live && beat.active && view?.epoch === beat.epoch)) return false;
    // A controller that has just thawed still gives out the view from before its freeze.
    if (beat.stopped_at !== null && view.time <= beat.stopped_at) return false;
    return beat.show !== memory.show || beat.epoch >= memory.epoch;
  }

  #receive(socket, message) {
    if (message.type === "briefing" && (socket.host === location.host || !this.theme)) this.theme = message.theme;
    if (socket !== this.#current) {
      if (!this.#runsTheShow(socket) || (this.live && socket.beat.epoch <= memory.epoch)) return;
      this.#abandonPending();
      this.#current = socket;
    }
    if (message.type === "heartbeat" && message.partner) this.#connectToPartner(gatewayOf(message.partner, socket));
    if (message.type === "crowd-list") this.onCrowdList?.(message);
    if (message.type === "reply") {
      this.#pending.get(message.id)?.(message);
      this.#pending.delete(message.id);
    }
    this.#changed();
  }

  #changed() {
    const socket = this.#current;
    this.#wasLive = this.live;
    if (this.#wasLive) {
      this.view = socket.view;
      this.sections = socket.sections ?? this.sections;
      this.#lastHeardAt = Math.max(socket.beat.time, socket.view.time);
      const { show, epoch } = socket.beat;
      if (show !== memory.show || epoch !== memory.epoch) remember({ show, epoch });
    } else {
      if (socket.rejection) this.view = null;
      if (this.view?.armed) this.view = withBuzzersClosed(this.view);
      this.#abandonPending();
    }
    this.#onChange();
  }

  #abandonPending() {
    for (const resolve of this.#pending.values()) resolve({ refusal: UNANSWERED, lost: true });
    this.#pending.clear();
  }
}

// The prompt goes too, since it says that they are open.
function withBuzzersClosed(view) {
  const lamps = view.lamps.map((lamp) => (lamp.state === "armed" ? { ...lamp, state: "closed" } : lamp));
  return { ...view, armed: false, lamps, stage: { ...view.stage, prompt: "" } };
}

// A partner on the controller's own loopback is, for this device, wherever that controller is.
function gatewayOf({ host, port }, socket) {
  const beside = host === "localhost" || host.startsWith("127.");
  return `${beside ? new URL(`http://${socket.host}`).hostname : host.toLowerCase()}:${port}`;
}
