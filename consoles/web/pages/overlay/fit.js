// Shrinks each `.fit` element's text until it is inside its box.

const MIN_FONT_PIXELS = 10;
let fitted = new WeakMap();

export function fitText() {
  for (const box of document.querySelectorAll(".fit")) {
    const words = box.firstElementChild;
    const measure = `${box.clientWidth} ${box.clientHeight} ${words.textContent}`;
    if (fitted.get(box) === measure) continue;
    fitted.set(box, measure);
    let size = Number.parseFloat(getComputedStyle(box).fontSize);
    do {
      words.style.fontSize = `${size}px`;
      size *= 0.94;
    } while (size > MIN_FONT_PIXELS && (words.offsetHeight > box.clientHeight || words.offsetWidth > box.clientWidth));
  }
}

document.fonts.addEventListener("loadingdone", () => {
  fitted = new WeakMap();
  fitText();
});
