// Shrinks the text of each `.fitted` box until all of it shows. A buzzer cannot scroll, since any touch is a press.

const MIN_FONT_PIXELS = 10;
const fittedFor = new WeakMap();

export function fitBoxes() {
  for (const box of document.querySelectorAll(".fitted")) {
    const measure = [box.offsetWidth, box.offsetHeight, document.fonts.status, box.textContent].join();
    if (fittedFor.get(box) === measure) continue;
    fittedFor.set(box, measure);
    box.style.fontSize = "";
    let size = Number.parseFloat(getComputedStyle(box).fontSize);
    while (size > MIN_FONT_PIXELS && box.scrollHeight > box.clientHeight) {
      size = Math.max(MIN_FONT_PIXELS, size * 0.92);
      box.style.fontSize = `${size}px`;
    }
  }
}
