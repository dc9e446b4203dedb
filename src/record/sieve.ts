const FOLD_CASE = 0x20202020;
const SLOT_BITS = 20;
const GRAM_BYTES = 4;
const LONGEST_PREFIX = 8;

type OnMatch = (word: string, start: number) => void;

function slotOf(gram: number): number {
  return Math.imul(gram | FOLD_CASE, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

function has(bits: Int32Array, slot: number): boolean {
  return ((bits[slot >>> 5] ?? 0) & (1 << slot)) !== 0;
}

function mark(bits: Int32Array, slot: number): void {
  bits[slot >>> 5] = (bits[slot >>> 5] ?? 0) | (1 << slot);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function matchesAt(bytes: Uint8Array, start: number, word: Uint8Array): boolean {
  return (
    start + word.length <= bytes.length && word.every((byte, i) => ((byte ^ (bytes[start + i] ?? 0)) & ~0x20) === 0)
  );
}

/**
 * Finds thousands of words at once. A word of six bytes holds three grams of four, so only every third place in the
 * text needs a look, where Aho-Corasick reads every byte. Each word is matched apart, so nested ones are all found.
 * It ignores the bit that tells ASCII letter case, and so may report a little too much, never too little.
 */
export class Sieve {
  /** How many grams the shortest word holds. That many bytes can be passed over at a time. */
  readonly #stride: number;
  /** Keeps as much of a gram as the shortest word has. */
  readonly #mask: number;
  readonly #grams = new Int32Array(2 ** SLOT_BITS / 32);
  readonly #prefixes = new Int32Array(2 ** SLOT_BITS / 32);
  readonly #byPrefix = new Map<number, { word: string; bytes: Buffer }[]>();

  /** The words must not be empty. */
  constructor(words: readonly string[]) {
    const shortest = words.reduce((least, word) => Math.min(least, Buffer.byteLength(word)), LONGEST_PREFIX);
    this.#stride = Math.max(1, shortest - GRAM_BYTES + 1);
    this.#mask = shortest < GRAM_BYTES ? (1 << (8 * shortest)) - 1 : -1;
    for (const word of words) {
      const view = viewOf(Buffer.from(word + "\0".repeat(GRAM_BYTES)));
      for (let at = 0; at < this.#stride; at++) mark(this.#grams, slotOf(view.getInt32(at, true) & this.#mask));
      const prefix = this.#prefixAt(view, 0);
      mark(this.#prefixes, prefix);
      this.#byPrefix.set(prefix, [...(this.#byPrefix.get(prefix) ?? []), { word, bytes: Buffer.from(word) }]);
    }
  }

  scan(text: Uint8Array, onMatch: OnMatch): void {
    // A word shorter than a gram can lie in the last three bytes.
    const view = viewOf(this.#mask === -1 ? text : Buffer.concat([text], text.length + GRAM_BYTES - 1));
    const stride = this.#stride;
    const lastStart = view.byteLength - GRAM_BYTES - stride + 1;
    for (let at = this.#nextGram(view, 0); at >= 0; at = this.#nextGram(view, at + stride)) {
      for (let start = Math.max(0, at - stride + 1); start <= at && start <= lastStart; start++) {
        const prefix = this.#prefixAt(view, start);
        if (!has(this.#prefixes, prefix)) continue;
        for (const { word, bytes } of this.#byPrefix.get(prefix) ?? []) {
          if (matchesAt(text, start, bytes)) onMatch(word, start);
        }
      }
    }
  }

  #nextGram(view: DataView, from: number): number {
    const stride = this.#stride;
    const mask = this.#mask;
    const grams = this.#grams;
    const last = view.byteLength - GRAM_BYTES;
    for (let at = from; at <= last; at += stride) if (has(grams, slotOf(view.getInt32(at, true) & mask))) return at;
    return -1;
  }

  /** A hash of as many bytes as the shortest word has: of its first gram and its last. */
  #prefixAt(view: DataView, start: number): number {
    const first = (view.getInt32(start, true) & this.#mask) | FOLD_CASE;
    const last = (view.getInt32(start + this.#stride - 1, true) & this.#mask) | FOLD_CASE;
    return Math.imul(Math.imul(first, 0x85ebca6b) + last, 0x9e3779b1) >>> (32 - SLOT_BITS);
  }
}
