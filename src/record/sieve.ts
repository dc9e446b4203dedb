const FOLD_CASE = 0x20202020;
const TABLE_BITS = 18;
const GRAM_BYTES = 4;
const LONGEST_STRIDE = 8;

interface Pattern {
  word: string;
  bytes: Buffer;
  /** Where, in the word, the gram that led here starts. */
  offset: number;
}

function slotOf(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> (32 - TABLE_BITS);
}

function matchesAt(bytes: Uint8Array, start: number, word: Uint8Array): boolean {
  if (start < 0 || start + word.length > bytes.length) return false;
  for (let i = 0; i < word.length; i++) if ((((bytes[start + i] ?? 0) ^ (word[i] ?? 0)) & ~0x20) !== 0) return false;
  return true;
}

/**
 * Finds thousands of words at once. A word of six bytes covers three grams of four, so only every third place in the
 * text needs a look, where Aho-Corasick reads every byte. Each word is matched apart, so nested ones are all found.
 * It ignores the bit that tells ASCII letter case, and so may report a little too much, never too little.
 */
export class Sieve {
  readonly #stride: number;
  readonly #mask: number;
  readonly #marked = new Uint8Array(2 ** TABLE_BITS);
  readonly #patterns = new Map<number, Pattern[]>();

  /** The words must not be empty. */
  constructor(words: readonly string[]) {
    const shortest = words.reduce((least, word) => Math.min(least, Buffer.byteLength(word)), Infinity);
    const width = Math.min(GRAM_BYTES, shortest);
    this.#stride = Math.min(LONGEST_STRIDE, shortest - width + 1);
    this.#mask = -1 >>> (32 - 8 * width);
    for (const word of words) {
      const bytes = Buffer.from(word);
      for (let offset = 0; offset < this.#stride; offset++) {
        const slot = slotOf((bytes.readUIntLE(offset, width) | FOLD_CASE) & this.#mask);
        const patterns = this.#patterns.get(slot) ?? [];
        patterns.push({ word, bytes, offset });
        this.#patterns.set(slot, patterns);
        this.#marked[slot] = 1;
      }
    }
  }

  scan(bytes: Uint8Array, onMatch: (word: string, at: number) => void): void {
    const [stride, mask, marked] = [this.#stride, this.#mask | 0, this.#marked];
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const lastGram = bytes.length - GRAM_BYTES;
    let at = 0;
    for (; at <= lastGram; at += stride) {
      const slot = slotOf((view.getInt32(at, true) | FOLD_CASE) & mask);
      if (marked[slot] === 1) this.#try(slot, bytes, at, onMatch);
    }
    // Words shorter than a gram can lie in the last three bytes.
    for (; at < bytes.length; at += stride) {
      const gram = (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16);
      this.#try(slotOf((gram | FOLD_CASE) & mask), bytes, at, onMatch);
    }
  }

  #try(slot: number, bytes: Uint8Array, at: number, onMatch: (word: string, at: number) => void): void {
    for (const pattern of this.#patterns.get(slot) ?? []) {
      if (matchesAt(bytes, at - pattern.offset, pattern.bytes)) onMatch(pattern.word, at);
    }
  }
}
