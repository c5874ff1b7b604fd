// The pages before a device is in the show.

import { AWAKE_ADVICE } from "./device.js";
import { h } from "./dom.js";

const SEAT_HEADINGS = {
  waiting: "Waiting for the crew",
  declined: "Not approved",
  replaced: "This phone was replaced",
};

const joiningPage = (...content) => h("main.joining", h("img", { src: "/pages/icon.svg", alt: "" }), content);

export function askForLink() {
  const onsubmit = (event) => {
    event.preventDefault();
    location.assign(`/${event.target.elements.link.value.replace(/^.*\/(?=.)|[^\da-z]/gi, "")}`);
  };
  const field = {
    name: "link",
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  };
  return joiningPage(
    h("h1", "Join the show"),
    h("p", "Scan your QR code, or type the ten characters at the end of your link."),
    h("form", { onsubmit }, h("input", { ...field, "aria-label": "Your link" }), h("button.primary.big", "Join")),
  );
}

export function waitToJoin(rejection, askAgain) {
  if (rejection)
    return joiningPage(
      h("h1", SEAT_HEADINGS[rejection.seat] ?? "Not in yet"),
      h("p.reason", { role: "alert" }, rejection.reason),
      ["declined", "replaced"].includes(rejection.seat) && h("button.primary.big", { onclick: askAgain }, "Ask again"),
      h("a", { href: "/" }, "Type another link"),
    );
  return joiningPage(
    h("h1", "Joining the show…"),
    h("p", "If this lasts, check that you are on the show’s Wi-Fi."),
    h("p", AWAKE_ADVICE),
  );
}
