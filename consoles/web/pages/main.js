// The page behind every link. The controller says which role the link has.

import { linkName, memory, moveTo, randomId, remember } from "./connection/memory.js";
import { ShowConnection } from "./connection/show_connection.js";
import { CrewPage } from "./crew/page.js";
import { PlayerPage } from "./player/page.js";
import { Controls } from "./shared/controls.js";
import { setUpDevice } from "./shared/device.js";
import { h, patch } from "./shared/dom.js";
import { askForLink, waitToJoin } from "./shared/joining.js";

function join() {
  remember({ device: memory.device ?? randomId() });
  const connection = new ShowConnection(memory.device, redraw);
  const controls = new Controls(connection, redraw);
  let page = null;
  let leaving = false;

  function redraw() {
    const { view, live } = connection;
    if (leaving) return;
    if (!view) return patch(document.body, [waitToJoin(connection.rejection, askAgain)]);
    // After a takeover the page belongs with the standby, or a reload would ask a machine that has gone. It waits for
    // a pause in the writing, since a phone closes its keyboard when a page loads.
    if (view.role === "audience" || (connection.host !== location.host && !page?.inUse)) {
      leaving = true;
      return view.role === "audience" ? location.replace(`/${linkName}/overlay`) : moveTo(connection.host);
    }
    page ??= new (view.crew ? CrewPage : PlayerPage)(connection, controls);
    document.title = view.title;
    controls.review();
    const drawn = page.draw({ ...view, theme: connection.theme });
    patch(document.body, [
      !live && h(".outage", { role: "alert" }, h("b", "No link to the show."), " Reconnecting. Nothing is being sent."),
      h(".app", { class: { [view.style]: true, lost: !live } }, drawn, controls.drawDialog()),
      controls.drawRefusal(),
    ]);
    page.afterDrawing?.();
  }

  function askAgain() {
    remember({ device: randomId() });
    connection.askAgain(memory.device);
  }

  redraw();
}

setUpDevice();
if (linkName) join();
else patch(document.body, [askForLink()]);
