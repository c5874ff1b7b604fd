// One socket to one gateway, opened again whenever it fails.

import { linkName } from "./memory.js";

const SILENCE_SECONDS = 1;
const RECONNECT_SECONDS = 3;
const MAX_CLOCK_OFFSETS = 16;

export const now = () => performance.now() / 1000;
const sleptFor = () => Date.now() / 1000 - now();

export class GatewaySocket {
  beat = null;
  view = null;
  sections = null;
  // The controller's last refusal to let this device in: `{ reason, seat }`.
  rejection = null;
  #socket = null;
  #offsets = [];
  #heard = 0;
  #slept = 0;
  #retry = 0;
  #watch;

  constructor(host, device, onMessage) {
    this.host = host;
    this.device = device;
    this.onMessage = onMessage;
    this.#open();
    this.#watch = setInterval(() => this.#reconnectIfLost(), 100);
  }

  // The heartbeat that was quickest on its way gives the highest offset.
  get showTime() {
    return now() + Math.max(...(this.#offsets.length ? this.#offsets : [0]));
  }

  // Judged by the heartbeat's own age, so that a backlog which arrives after an outage does not count as live.
  get live() {
    const open = this.#socket?.readyState === WebSocket.OPEN && !this.#clockJumped;
    return open && !this.rejection && this.beat !== null && this.showTime - this.beat.time < SILENCE_SECONDS;
  }

  // A sleeping device's monotonic clock may stand still, which voids the offset that the controller measured.
  get #clockJumped() {
    return Math.abs(sleptFor() - this.#slept) > SILENCE_SECONDS / 2;
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  reopenAs(device) {
    this.device = device;
    this.rejection = null;
    this.#drop();
    this.#open();
  }

  close() {
    clearInterval(this.#watch);
    this.#drop();
  }

  #open() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#socket = new WebSocket(`${scheme}://${this.host}/${linkName}/socket?device=${this.device}`);
    this.#heard = now();
    this.#slept = sleptFor();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      this.#retry = now() + (this.rejection ? RECONNECT_SECONDS : 0.25);
      this.#drop();
    };
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    // A new socket's first heartbeat comes before its view, and must not make the old view count as live.
    this.#socket = this.beat = this.view = this.sections = null;
  }

  #reconnectIfLost() {
    // After a change of address the old socket never fails: it only falls silent.
    if (this.#socket && (now() - this.#heard > RECONNECT_SECONDS || this.#clockJumped)) this.#drop();
    if (!this.#socket && now() >= this.#retry) this.#open();
  }

  #receive(message) {
    this.#heard = now();
    if (message.type === "heartbeat") {
      this.send({ type: "echo", beat: message.time, clock: this.#heard });
      if (this.beat?.run !== message.run) this.#offsets = [];
      this.#offsets = [...this.#offsets.slice(1 - MAX_CLOCK_OFFSETS), message.time - this.#heard];
      this.beat = message;
      this.rejection = null;
    } else if (message.type === "view") {
      this.view = message.view;
    } else if (message.type === "status") {
      this.sections = message.sections;
    } else if (message.type === "rejected") {
      this.rejection = message;
      this.view = null;
    }
    this.onMessage(this, message);
  }
}
