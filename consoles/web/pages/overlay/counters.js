// Scores count towards their value, from wherever they have got to.

const COUNT_MS = 800;

export class Counters {
  #counts = new Map();
  #until = 0;
  #drawn = 0;

  get moving() {
    return this.#drawn < this.#until;
  }

  value(player, score) {
    this.#drawn = performance.now();
    const count = this.#counts.get(player) ?? { from: score, to: score, began: 0 };
    const eased = 1 - (1 - Math.min(1, (this.#drawn - count.began) / COUNT_MS)) ** 3;
    const shown = Math.round(count.from + (count.to - count.from) * eased);
    if (count.to !== score) {
      Object.assign(count, { from: shown, to: score, began: this.#drawn });
      this.#until = this.#drawn + COUNT_MS;
    }
    this.#counts.set(player, count);
    return shown;
  }
}
