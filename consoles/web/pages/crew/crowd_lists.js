// The scorekeeper's Crowd tab: the answers to judge, the guests, and the link to join by.

import { h } from "../shared/dom.js";
import { grouped, userText } from "../shared/text.js";

const REFRESH_MS = 500;
const UNANSWERED_MS = 2000;
const MAX_SEARCH_CHARACTERS = 100;
const PARTS = { answers: "Answers", guests: "Guests", none: "Joining" };
const SEARCHES = { answers: "Find an answer", guests: "Find a name or table" };

export class CrowdLists {
  // How many groups of answers are doubtful.
  doubtful = 0;
  #connection;
  #controls;
  #part = "answers";
  #wanted = { serial: 0, kind: "none", question: 0, latest: 0, search: "", page: 0, shown: [] };
  #list = null;
  #timer = null;

  constructor(connection, controls) {
    this.#connection = connection;
    this.#controls = controls;
    connection.onCrowdList = (list) => this.#take(list);
    this.#ask();
  }

  setOpen(open) {
    this.#list = null;
    this.#turn({ kind: open ? this.#part : "none", question: 0, search: "", page: 0 });
  }

  draw(view) {
    const choose = (part) => {
      this.#part = part;
      this.setOpen(true);
      this.#controls.settle();
    };
    const tab = ([part, title]) =>
      h("button", { role: "tab", "aria-selected": String(part === this.#part), onclick: () => choose(part) }, title);
    const body = this.#part === "none" ? this.#joining(view) : this.#listing();
    return h(".crowd", h(".tabs", Object.entries(PARTS).map(tab)), body);
  }

  // Only the latest request's list is taken, since an earlier one may have its rows in another order.
  #ask(changes = {}) {
    this.#wanted = { ...this.#wanted, ...changes, serial: this.#wanted.serial + 1 };
    this.#connection.askCrowdList(this.#wanted);
    this.#askAfter(UNANSWERED_MS);
  }

  #askAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), milliseconds);
  }

  // Asks for the rows in their true order.
  #turn(changes = {}) {
    this.#ask({ ...changes, shown: [] });
    document.querySelector(".crowd .rows")?.scrollTo(0, 0);
  }

  #take(list) {
    if (list.serial !== this.#wanted.serial) return;
    const shown = list.rows.map(({ id }) => id);
    const moved = this.#list?.rows.some(({ id }, place) => id !== shown[place]);
    if (this.#wanted.kind !== "none" && (moved || list.question !== this.#list?.question)) this.#controls.pauseTaps();
    Object.assign(this.#wanted, { shown, page: list.page, question: list.question, latest: list.latest });
    this.#list = list;
    this.doubtful = list.doubtful;
    // A form stays open for as long as its action is on offer.
    this.#controls.listed = list.rows.flatMap(({ actions }) => actions);
    this.#askAfter(REFRESH_MS);
  }

  #listing() {
    const list = this.#list;
    if (!list) return null;
    const isAnswers = this.#part === "answers";
    if (isAnswers && list.questions.length === 0) return h("p.help", "The room has not been asked a question yet.");
    const search = h("input", {
      type: "search",
      placeholder: SEARCHES[this.#part],
      "aria-label": SEARCHES[this.#part],
      maxlength: MAX_SEARCH_CHARACTERS,
      value: this.#wanted.search,
      oninput: ({ target }) => this.#turn({ search: target.value, page: 0 }),
      // A letter typed here is no shortcut.
      onkeydown: (event) => event.stopPropagation(),
    });
    const turner = (label, changes, disabled, selector = "button") =>
      h(selector, { disabled, onclick: () => this.#turn(changes) }, label);
    const waiting = list.questions.find(({ id }) => id === list.question)?.doubtful;
    const page = list.pages > 1 ? `Page ${list.page + 1} of ${list.pages} · ` : "";
    return [
      isAnswers && this.#question(list),
      h(".tools", search, turner("Sort again", {}, list.is_sorted, waiting ? "button.primary" : "button")),
      h(
        "ul.rows",
        list.rows.map((row) => this.#row(row, list)),
      ),
      h(
        ".tools.foot",
        h("small", `${page}${isAnswers ? "Different answers" : "Guests"}: ${grouped(list.total)}`),
        turner("Previous", { page: list.page - 1 }, list.page === 0),
        turner("Next", { page: list.page + 1 }, list.page + 1 >= list.pages),
      ),
    ];
  }

  #question({ questions, question, clue, response }) {
    const option = ({ id, title, state, doubtful }) =>
      h(
        "option",
        { key: id, value: String(id), selected: id === question },
        [`${id}. ${title}`, state, doubtful && `${grouped(doubtful)} to check`].filter(Boolean).join(" · "),
      );
    const onchange = ({ target }) => this.#turn({ question: Number(target.value), latest: 0, search: "", page: 0 });
    return [
      h("select", { key: question, "aria-label": "Question", onchange }, questions.map(option)),
      h(".wording", userText("b", response), userText("small", clue)),
    ];
  }

  #row({ id, figure, text, detail, actions, right, doubtful }, { tables }) {
    const button = (action) => {
      const inputs = action.inputs.map((input) => (input.kind === "choice" ? { ...input, choices: tables } : input));
      return this.#controls.button({ ...action, inputs }, action.disabled ? "button.stands" : "button");
    };
    return h(
      "li",
      { key: id, class: { doubtful } },
      h("strong", figure),
      h(".words", userText("b", text), h("small", right !== null && (right ? "✓ " : "✕ "), detail)),
      h(".row-actions", actions.map(button)),
    );
  }

  #joining({ crowd, actions }) {
    const doors = crowd.doors_open ? "open" : "closed: only those who have joined can come back";
    const address = crowd.link && new URL(crowd.link);
    const controls = actions.filter(({ words }) => ["doors", "generated-names"].includes(words[0]));
    return h(
      ".join-link",
      address && h("img", { key: crowd.link, src: `${address.pathname}/qr.svg?${address.host}`, alt: "QR code" }),
      h("p.address", crowd.link),
      h("p", `${grouped(crowd.joined)} joined. The doors are ${doors}.`),
      h(
        ".buttons",
        controls.map((action) => this.#controls.button(action)),
      ),
    );
  }
}
