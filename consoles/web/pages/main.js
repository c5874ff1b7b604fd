// The page behind every link. The controller says which role the link has.

import { CrewPage } from "./crew/page.js";
import { Link } from "./link/link.js";
import { linkName, memory, moveTo, randomId, remember } from "./link/memory.js";
import { PlayerPage } from "./player/page.js";
import { Controls } from "./shared/controls.js";
import { tameDevice } from "./shared/device.js";
import { h, patch } from "./shared/dom.js";
import { askForLink, waitOutside } from "./shared/door.js";

function join() {
  remember({ device: memory.device ?? randomId() });
  const link = new Link(memory.device, redraw);
  const controls = new Controls(link, redraw);
  let page = null;
  let leaving = false;

  function redraw() {
    const { view, live } = link;
    if (leaving) return;
    if (!view) return patch(document.body, [waitOutside(link.rejection)]);
    if (view.role === "audience" || link.host !== location.host) {
      // After a takeover the page belongs with the standby, or a reload would ask a machine that has gone.
      leaving = true;
      return view.role === "audience" ? location.replace(`/${linkName}/overlay`) : moveTo(link.host);
    }
    page ??= new (view.crew ? CrewPage : PlayerPage)(link, controls);
    document.title = view.title;
    controls.review();
    patch(document.body, [
      !live && h(".outage", { role: "alert" }, h("b", "No link to the show."), " Reconnecting. Nothing is being sent."),
      h(".app", { class: { [view.style]: true, lost: !live } }, page.draw(view), controls.drawSheet()),
      controls.drawRefusal(),
    ]);
  }

  redraw();
}

tameDevice();
if (linkName) join();
else patch(document.body, [askForLink()]);
