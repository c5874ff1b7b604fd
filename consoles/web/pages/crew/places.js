// Gives each kind of action one place on the page, so that a late second tap finds the same action or nothing.

// The footer's small buttons, from the left. What has no place of its own takes the first that is free.
const SMALL = ["danger", "peek", "copy", "other", "play", "replay"];

// The places of `view`'s main actions. `rows` are the rulings that name somebody, and `spare` did not fit.
export function placeActions(view, skipped) {
  const places = new Map();
  const [rows, unplaced, spare] = [[], [], []];
  for (const action of view.actions.filter((each) => each.group === "main" && !skipped.includes(each))) {
    const player = ruledPlayer(view, action);
    const place = placeOf(view, action);
    if (player !== undefined) rows.push({ ...action, player });
    else if (place && !places.has(place)) places.set(place, action);
    else unplaced.push(action);
  }
  for (const action of unplaced) {
    const free = ["other", ...SMALL].find((place) => !places.has(place));
    if (free) places.set(free, action);
    else spare.push(action);
  }
  return { places, rows, spare };
}

// A helper's ruling follows the player's at once, so it must not be in the same place.
function ruledPlayer({ stage }, { tone, words, player }) {
  if (tone !== "right" && tone !== "wrong") return undefined;
  return player ?? [...stage.answers, ...stage.scores].find(({ name }) => name === words[1])?.player;
}

function placeOf(view, { words: [verb, word], tone, primary, inputs }) {
  if (verb === "pass") return "end";
  if (tone) return tone;
  switch (verb) {
    case "next":
      // Pens down ends a question, as No answer does, and must not be where the question was just shown.
      return view.actions.some(({ words }) => words[0] === "write") ? "end" : "go";
    case "arm":
      return "go";
    case "media":
      return word === "replay" ? "replay" : "play";
    case "peek":
    case "copy":
    case "resume":
    case "slide":
      return verb;
    case "pick":
      // With no cell to choose, it stakes everything on the last question.
      return inputs.length ? "go" : "other";
    default:
      return primary ? "go" : "";
  }
}
