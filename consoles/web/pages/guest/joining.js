// The screen on which a guest gives a name and picks a table.

import { memory } from "../connection/memory.js";
import { h } from "../shared/dom.js";
import { userText } from "../shared/text.js";
import { heading, icon, logo, say } from "./branding.js";
import { editForm, join, session } from "./session.js";

const MAX_TEAMS_WITHOUT_SEARCH = 12;
const MAX_CODE_CHARACTERS = 200;
export const PLAIN_TYPING = { autocomplete: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };
let search = "";

export const problemLine = (text) => text && h("p.problem", { key: text, role: "alert" }, icon("warning"), text);

export function joinScreen() {
  const { show, door } = session;
  const welcome = h("header.welcome", logo(), heading(".title", show.title));
  if (door.state !== "open" && !memory.application) {
    const reason = door.state === "full" ? say("This game is full") : say("Joining is closed");
    const advice = h("p", say("Keep this page open, in case that changes"));
    return h("main.join", welcome, h(".middle", { role: "alert" }, h("h2", reason), advice));
  }
  const { form, team } = filledIn();
  const isFromCard = team && form.isFromCard && !door.full_teams.includes(team.name);
  const onsubmit = (event) => {
    event.preventDefault();
    if (!memory.application) apply(filledIn());
  };
  return h(
    "main.join",
    welcome,
    h(
      "form",
      { onsubmit },
      door.generated_names ? h("p.hint", say("You will be given a name")) : nameField(form),
      isFromCard ? cardTeam(team) : show.teams.length > 0 && teamPicker(team),
      team?.needs_code && !(isFromCard && form.hasCode) && codeField(form),
      h(
        ".actions",
        problemLine(session.joinRefusal),
        h(
          "button.primary",
          { class: { waiting: memory.application } },
          memory.application ? say("Joining…") : say("Join"),
        ),
      ),
    ),
  );
}

function filledIn() {
  const form = { name: "", code: "", ...memory.form };
  return { form, team: session.show.teams.find(({ name }) => name === form.team) };
}

function apply({ form, team }) {
  const name = session.door.generated_names ? "" : form.name.trim();
  if (!name && !session.door.generated_names) askFor("#name", say("Type your name"));
  else if (!team && session.show.teams.length > 0) askFor("#search, .team input:enabled", say("Choose a table"));
  else if (team?.needs_code && !form.code.trim()) askFor("#code", say("Type your table’s code"));
  else join({ name, team: team?.name, code: form.code.trim() });
}

function askFor(selector, problem) {
  editForm({});
  session.joinRefusal = problem;
  document.querySelector(selector)?.focus();
}

function field(label, id, value, properties) {
  const oninput = ({ target }) => editForm({ [id]: target.value });
  return h("label.field", { key: id }, label, h("input", { ...PLAIN_TYPING, id, value, oninput, ...properties }));
}

function nameField({ name }) {
  const maxlength = session.show.max_name_characters;
  return field(say("Your name"), "name", name, { maxlength, autocapitalize: "words", enterkeyhint: "go" });
}

function codeField({ code }) {
  const properties = { maxlength: MAX_CODE_CHARACTERS, autocapitalize: "none", enterkeyhint: "go" };
  return field(say("Your table’s code"), "code", code, properties);
}

function cardTeam(team) {
  const change = h("button.quiet", { type: "button", onclick: () => editForm({ isFromCard: false }) }, say("Change"));
  return h(".field", say("Your table"), h(".card-team", icon("tick"), userText("strong", team.name), change));
}

const simplified = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\s]/gu, "")
    .toLowerCase();

function teamPicker(chosen) {
  const { teams } = session.show;
  const hasSearch = teams.length > MAX_TEAMS_WITHOUT_SEARCH;
  const wanted = simplified(search);
  const found = teams.filter(({ name }) => simplified(name).includes(wanted));
  // The chosen one stays in the list, so that nobody joins a table that they cannot see.
  const listed = chosen && !found.includes(chosen) ? [...found, chosen] : found;
  return h(
    "fieldset",
    h("legend", say("Your table"), hasSearch && chosen && [": ", h("bdi", chosen.name)]),
    hasSearch && searchField(),
    found.length === 0 && h("p.hint", { role: "status" }, say("No table matches")),
    h(
      ".teams",
      { class: { many: hasSearch } },
      listed.map((team) => teamOption(team, team === chosen)),
    ),
  );
}

function searchField() {
  const label = say("Search by name or number");
  return h("input", {
    ...PLAIN_TYPING,
    id: "search",
    type: "search",
    placeholder: label,
    "aria-label": label,
    value: search,
    oninput({ target }) {
      search = target.value;
      editForm({});
      // The matches must show above the keyboard.
      document.querySelector(".teams").scrollIntoView({ block: "nearest" });
    },
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (search) document.querySelector(".team input")?.click();
      event.target.blur();
    },
  });
}

function teamOption({ name }, checked) {
  const disabled = session.door.full_teams.includes(name);
  const onchange = () => editForm({ team: name, code: "", hasCode: false });
  return h(
    "label.team",
    { key: name, class: { chosen: checked, full: disabled } },
    h("input", { type: "radio", name: "team", checked, disabled, onchange }),
    h("span", checked && icon("tick"), h("bdi", name), disabled && h("small", say("Full"))),
  );
}
