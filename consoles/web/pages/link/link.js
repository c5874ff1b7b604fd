// A page's standing connection. It keeps a second line to the standby, and obeys whichever has the higher epoch.

import { Line } from "./line.js";
import { memory, randomId, remember } from "./memory.js";

const NO_LINK = "There is no link to the show.";
const UNANSWERED = "The link was lost before that was confirmed. Look again, and repeat it if need be.";

// Half of an emoji, as a field's length limit can leave, would make the whole message malformed.
const wellFormed = (text) => new TextDecoder().decode(new TextEncoder().encode(text));

export class Link {
  view = null;
  sections = [];
  theme = null;
  #lines;
  #current;
  #device;
  #onChange;
  #pending = new Map();
  #wasLive = false;

  constructor(device, onChange) {
    this.#device = device;
    this.#onChange = onChange;
    this.#current = this.#line(location.host);
    this.#lines = [this.#current];
    if (memory.partner) this.#meet(memory.partner);
    setInterval(() => this.live !== this.#wasLive && this.#changed(), 50);
  }

  get live() {
    return this.#runsTheShow(this.#current);
  }

  get host() {
    return this.#current.host;
  }

  get rejection() {
    return this.#current.rejection;
  }

  get showTime() {
    return this.#current.showTime;
  }

  // Resolves to the reply. Nothing is kept to be sent after an outage.
  submit(words, token) {
    if (!this.live) return Promise.resolve({ refusal: NO_LINK, lost: true });
    const id = randomId();
    this.#send({ type: "order", id, words: words.map(wellFormed), token });
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  // `stamp` is an event's own `timeStamp`, which a busy page does not delay.
  press(stamp) {
    if (this.live) this.#send({ type: "press", device: "phone", buttons: [], stamp: stamp / 1000 });
  }

  #send(message) {
    const { run, time } = this.#current.beat;
    this.#current.send({ ...message, run, beat: time });
  }

  #line(host) {
    return new Line(host, this.#device, (line, message) => this.#hear(line, message));
  }

  #meet(host) {
    if (this.#lines.some((line) => line.host === host)) return;
    for (const line of this.#lines) if (line !== this.#current) line.close();
    this.#lines = [this.#current, this.#line(host)];
    remember({ partner: host });
  }

  #runsTheShow({ live, beat, view }) {
    if (!(live && beat.active && view?.epoch === beat.epoch)) return false;
    return beat.show !== memory.show || beat.epoch >= memory.epoch;
  }

  #hear(line, message) {
    if (message.type === "briefing" && (line.host === location.host || !this.theme)) this.theme = message.theme;
    if (line !== this.#current) {
      if (!this.#runsTheShow(line) || (this.live && line.beat.epoch <= memory.epoch)) return;
      this.#abandonPending();
      this.#current = line;
    }
    if (message.type === "heartbeat" && message.partner) this.#meet(gatewayOf(message.partner, line));
    if (message.type === "status") this.sections = message.sections;
    if (message.type === "reply") {
      this.#pending.get(message.id)?.(message);
      this.#pending.delete(message.id);
    }
    this.#changed();
  }

  #changed() {
    const line = this.#current;
    this.#wasLive = this.live;
    if (this.#wasLive) {
      this.view = line.view;
      const { show, epoch } = line.beat;
      if (show !== memory.show || epoch !== memory.epoch) remember({ show, epoch });
    } else {
      if (line.rejection) this.view = null;
      this.#abandonPending();
    }
    this.#onChange();
  }

  #abandonPending() {
    for (const resolve of this.#pending.values()) resolve({ refusal: UNANSWERED, lost: true });
    this.#pending.clear();
  }
}

// A partner on the controller's own loopback is, for this device, wherever that controller is.
function gatewayOf({ host, port }, line) {
  const beside = host === "localhost" || host.startsWith("127.");
  return `${beside ? new URL(`http://${line.host}`).hostname : host.toLowerCase()}:${port}`;
}
