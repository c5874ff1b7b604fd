// Shrinks the card's text until the clue, the response and the host's note are all in sight.

const SCALES = [1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.52];

let fitted = "";

export function fitCard() {
  const card = document.querySelector(".crew .card");
  const shape = card ? `${card.clientWidth} ${card.clientHeight} ${document.fonts.status} ${card.textContent}` : "";
  if (card && shape !== fitted) {
    const parts = [card, ...card.querySelectorAll(".asked, .response, .notes")];
    for (const scale of SCALES) {
      card.style.setProperty("--fit", scale);
      if (parts.every((part) => part.scrollHeight <= part.clientHeight + 1)) break;
    }
  }
  fitted = shape;
}
