// The whole screen is the button. It fires on touch-down, and only the controller says what came of it.

import { AWAKE_ADVICE } from "../shared/device.js";
import { h } from "../shared/dom.js";
import * as panels from "../shared/panels.js";
import { sentence, userText } from "../shared/text.js";
import { outcome, ownRuling } from "./outcome.js";
import { inRows } from "./watching.js";

const MAX_EVENT_AGE_MS = 500;
const PRESSED_MS = 140;
const VERDICT_WORDS = { right: "Right", wrong: "Wrong" };
const VIBRATIONS = { won: [120], locked: [40, 40, 40] };

export class Buzzer {
  #connection;
  #redraw;
  #pressed = false;
  #state = "";
  #unlockTimer = null;

  constructor(connection, redraw) {
    this.#connection = connection;
    this.#redraw = redraw;
    // For a keyboard, or a switch that acts as one.
    document.addEventListener("keydown", (event) => {
      if (event.code === "Space" && !event.repeat && document.querySelector(".buzzer")) this.#press(event);
    });
  }

  draw(view, lamp) {
    const lockedFor = (lamp.locked_until ?? 0) - this.#connection.showTime;
    const locked = lamp.locked_until !== null && lockedFor > 0;
    const state = !this.#connection.live ? "lost" : locked ? "locked" : lamp.state;
    clearTimeout(this.#unlockTimer);
    if (locked) this.#unlockTimer = setTimeout(this.#redraw, lockedFor * 1000);
    if (state !== this.#state && VIBRATIONS[state] && navigator.userActivation?.hasBeenActive)
      navigator.vibrate?.(VIBRATIONS[state]);
    this.#state = state;
    const verdict = ownRuling(view)?.verdict;
    const [word, detail] = wording(state, view, lamp, verdict);
    return h(
      "button.buzzer",
      {
        "data-state": state,
        "data-verdict": verdict,
        class: { pressed: this.#pressed },
        disabled: state === "lost",
        onpointerdown: (event) => this.#press(event),
      },
      h(".about.fitted", onScreen(view), outcome(view)),
      h("span.dome", { "aria-live": "assertive" }, h("b", word)),
      h(".status", state === lamp.state && userText("b.note", lamp.note), sentence("span.detail", detail, view)),
    );
  }

  #press(event) {
    this.#connection.press(stampOf(event));
    event.preventDefault();
    this.#show(true);
    setTimeout(() => this.#show(false), PRESSED_MS);
  }

  #show(pressed) {
    this.#pressed = pressed;
    this.#redraw();
  }
}

// After an iPhone has slept, its events' clock may be apart from `performance.now()`, by which the show knows it.
function stampOf({ timeStamp }) {
  const now = performance.now();
  return timeStamp <= now && timeStamp >= now - MAX_EVENT_AGE_MS ? timeStamp : now;
}

function onScreen({ stage }) {
  if (stage.banner) return panels.banner(stage.banner);
  return stage.card ? panels.card(stage.card) : stage.board && panels.board(inRows(stage.board));
}

// The word on the button, and the line under it.
function wording(state, view, lamp, verdict) {
  const { scores, card, prompt } = view.stage;
  const responder = scores.find(({ responding }) => responding)?.name;
  const responding = responder && `Responding: ${responder}`;
  switch (state) {
    case "armed":
      return ["Buzz!", "Tap anywhere"];
    case "won":
      return ["You’re in", "Give your response"];
    case "tied":
      return ["Tied", "Too close to call"];
    case "beaten":
      return ["Beaten", lamp.late ? "The network delayed your press" : responding];
    case "barred":
      return [VERDICT_WORDS[verdict] ?? "Sit out", "This one is for the others"];
    case "locked":
      return ["Too early", "Locked out for a moment"];
    case "lost":
      return ["Offline", "Presses do not count"];
  }
  if (view.held) return ["Wait", "On hold"];
  if (view.phase === "titles") return ["Ready", AWAKE_ADVICE];
  const reading = card && !card.revealed && !verdict && "Buzz when the screen turns blue";
  return [VERDICT_WORDS[verdict] ?? "Wait", responding || prompt || reading];
}
