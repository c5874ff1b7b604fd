// What a device remembers about its link: who it is, where the standby is, and what it has not yet sent.

export const linkName = location.pathname.split("/")[1];
export const query = new URLSearchParams(location.search);
const key = `showctl:${linkName.toUpperCase().replaceAll("-", "")}`;

function read(source) {
  try {
    return JSON.parse(source());
  } catch {
    return null;
  }
}

// Storage belongs to one address, so a page that moves to the standby carries it in the fragment.
export const memory = {
  ...read(() => localStorage.getItem(key)),
  ...read(() => decodeURIComponent(location.hash.slice(1))),
};
history.replaceState(null, "", location.pathname);

export function remember(changes) {
  Object.assign(memory, changes);
  try {
    localStorage.setItem(key, JSON.stringify(memory));
  } catch {
    // With storage blocked, the place lasts until the next reload.
  }
}

export function moveTo(host) {
  location.replace(`//${host}${location.pathname}#${encodeURIComponent(JSON.stringify(memory))}`);
}

// `crypto.randomUUID` needs a secure context.
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
