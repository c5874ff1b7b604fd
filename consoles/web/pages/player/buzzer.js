// The whole screen is the button. It fires on touch-down, and only the controller says what came of it.

import { AWAKE_ADVICE } from "../shared/device.js";
import { h } from "../shared/dom.js";
import { userText } from "../shared/text.js";

const PRESSED_MS = 140;
const LONG_CLUE_CHARACTERS = 120;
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
    const [word, detail] = wording(state, view, lamp);
    const { banner, card } = view.stage;
    return h(
      "button.buzzer",
      {
        "data-state": state,
        class: { pressed: this.#pressed, wordy: card?.text.length > LONG_CLUE_CHARACTERS },
        disabled: state === "lost",
        onpointerdown: (event) => this.#press(event),
      },
      h(
        "span.about",
        userText("small", banner ? banner.subtitle : card?.heading),
        userText("span", banner?.title ?? card?.text),
      ),
      h("span.dome", { "aria-live": "assertive" }, h("b", word)),
      h("span.detail", { dir: "auto" }, detail),
    );
  }

  #press(event) {
    this.#connection.press(event.timeStamp);
    event.preventDefault();
    this.#show(true);
    setTimeout(() => this.#show(false), PRESSED_MS);
  }

  #show(pressed) {
    this.#pressed = pressed;
    this.#redraw();
  }
}

function wording(state, view, lamp) {
  const responder = view.stage.scores.find(({ responding }) => responding)?.name;
  const margin = lamp.margin_ms;
  switch (state) {
    case "armed":
      return ["Buzz!", "Tap anywhere"];
    case "won":
      return ["You’re in", "Give your response"];
    case "tied":
      return ["Tied", "Too close to call"];
    case "beaten":
      return ["Beaten", margin >= 1 ? `by ${Math.round(margin)} ms` : margin > 0 ? "by under 1 ms" : "in a tie"];
    case "barred":
      return ["Sit out", "This one is for the others"];
    case "locked":
      return ["Too early", "Locked out for a moment"];
    case "lost":
      return ["No link", "Presses do not count"];
  }
  if (view.held) return ["Wait", "On hold"];
  if (view.phase === "titles") return ["Ready", AWAKE_ADVICE];
  if (view.stage.card?.revealed) return ["Wait", view.stage.card.response];
  return ["Wait", responder ? `${responder} is responding` : view.stage.prompt];
}
