// The alarms, the newest first whichever section it is in, so that older ones never push it out of sight.

import { h } from "../shared/dom.js";

export class AlarmList {
  #order = [];

  draw(standing) {
    const fresh = standing.filter((alarm) => !this.#order.includes(alarm));
    this.#order = [...fresh, ...this.#order.filter((alarm) => standing.includes(alarm))];
    const caption = (index) => (standing.length > 1 ? `Alarm ${index + 1} of ${standing.length}` : "Alarm");
    return this.#order.map((alarm, index) => h("p.alarm", { role: "alert" }, h("b", caption(index)), alarm));
  }
}
