// Which way a text runs, as in graphics/direction.py.

const [OWN_DIRECTION, END] = ["\u2068", "\u2069"];
const ISOLATED = /\u2068[^\u2069]*/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

function letters(text) {
  const all = text.match(/\p{L}/gu) ?? [];
  const rightToLeft = all.filter((letter) => RIGHT_TO_LEFT.test(letter)).length;
  return { rightToLeft, leftToRight: all.length - rightToLeft };
}

// Goes by most of the letters outside isolates, since a word in one script may open a sentence in another.
export function direction(text) {
  if (!RIGHT_TO_LEFT.test(text)) return "ltr";
  const outside = letters(text.replace(ISOLATED, ""));
  const { rightToLeft, leftToRight } = outside.rightToLeft + outside.leftToRight ? outside : letters(text);
  return rightToLeft > leftToRight ? "rtl" : "ltr";
}

// Keeps a name that runs the other way from turning round the sentence that it is in.
export function withNamesIsolated(stage) {
  const { scores, answers, tokens, banner, result } = stage;
  const names = [...scores, ...answers].map(({ name }) => name).concat(tokens.flatMap(({ holder }) => holder || []));
  const isolate = (sentence) => {
    const { rightToLeft, leftToRight } = letters(sentence);
    if (!(names.length && rightToLeft && leftToRight)) return sentence;
    const anyone = names
      .sort((one, other) => other.length - one.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
      .join("|");
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${anyone})(?![\\p{L}\\p{N}])`, "gu");
    return sentence.replace(pattern, `${OWN_DIRECTION}$&${END}`);
  };
  return {
    ...stage,
    heading: isolate(stage.heading),
    prompt: isolate(stage.prompt),
    banner: banner && { ...banner, title: isolate(banner.title), subtitle: isolate(banner.subtitle) },
    result: result && { ...result, text: isolate(result.text) },
  };
}
