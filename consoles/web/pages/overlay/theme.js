// A theme's colours and fonts, as the style sheet's variables.

const COLOURS = ["backdrop", "glow", "panel", "text", "accent", "trim", "paper", "ink", "right", "wrong"];
const FONTS = ["title", "text", "hand"];
const families = new Map();

export function lookOf(theme, style) {
  const look = style === "classroom" ? theme.classroom : theme.studio;
  const variables = Object.fromEntries([
    ...COLOURS.map((name) => [`--${name}`, look[name]]),
    // The browsers inside vision mixers are too old to mix colours themselves.
    ...COLOURS.map((name) => [`--faint-${name}`, `${look[name]}55`]),
    ...FONTS.map((name) => [`--${name}-font`, `${JSON.stringify(family(look[`${name}_font`]))}, sans-serif`]),
  ]);
  return { variables, flat: look.flat };
}

// A font is a family's name, or the address of the theme's own file.
function family(font) {
  if (!font.startsWith("/")) return font;
  if (!families.has(font)) {
    families.set(font, `Theme ${families.size}`);
    document.fonts.add(new FontFace(families.get(font), `url(${font})`, { weight: "100 900" }));
  }
  return families.get(font);
}
