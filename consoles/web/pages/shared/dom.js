// Describes elements, and patches the page to match, so that a button under a finger or a field in use stays put.
// Text only ever becomes a text node, so nothing that anybody types is read as markup.

const SVG_TAGS = new Set(["svg", "path"]);
const drawn = new WeakMap();

// `h("button.big", { key, class: { on: true }, style: { "--x": 1 }, onclick }, ...children)`
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProperties = rest[0]?.constructor === Object && !rest[0].tag;
  const { class: flags = {}, ...properties } = hasProperties ? rest.shift() : {};
  const names = [...classes, ...Object.keys(flags).filter((name) => flags[name])].filter(Boolean);
  return {
    tag: tag || "div",
    identity: `${selector} ${properties.key ?? ""}`,
    properties: { ...properties, key: undefined, class: names.join(" ") || undefined },
    children: rest,
  };
}

export function patch(parent, children) {
  const wanted = children.flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0);
  const spare = [...parent.childNodes];
  const nodes = wanted.map((child) => {
    const index = spare.findIndex((node) => drawn.get(node)?.identity === child.identity);
    return update(index < 0 ? create(child) : spare.splice(index, 1)[0], child);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function create({ tag }) {
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return node;
  }
  const before = drawn.get(node)?.properties ?? {};
  drawn.set(node, child);
  for (const name of Object.keys({ ...before, ...child.properties }))
    set(node, name, child.properties[name], before[name]);
  patch(node, child.children);
  return node;
}

function set(node, name, value, before) {
  if (name === "style") {
    for (const [part, setting] of Object.entries(value)) node.style.setProperty(part, setting);
  } else if (name.startsWith("on")) {
    node.addEventListener(name.slice(2), dispatch);
  } else if (name === "value") {
    if (node.value !== value) node.value = value;
  } else if (value === undefined || value === false) {
    node.removeAttribute(name);
  } else if (value !== before) {
    node.setAttribute(name, value);
  }
}

// A listener and not an `onkeydown` property, where a handler that happened to give false would swallow the key.
function dispatch(event) {
  drawn.get(event.currentTarget).properties[`on${event.type}`]?.(event);
}
