import { createHash } from "node:crypto";
import { closeSync, fdatasyncSync, openSync, writeFileSync } from "node:fs";

const BUFFER_BYTES = 2 ** 20;

/** A new file, written in large pieces. */
export class Sink {
  readonly #buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  #used = 0;
  #file: number | undefined;

  constructor(path: string) {
    this.#file = openSync(path, "wx");
  }

  write(bytes: Uint8Array): void {
    if (this.#used + bytes.length > BUFFER_BYTES) this.flush();
    if (bytes.length > BUFFER_BYTES) return this.#send(bytes);
    this.#buffer.set(bytes, this.#used);
    this.#used += bytes.length;
  }

  flush(): void {
    this.#send(this.#buffer.subarray(0, this.#used));
    this.#used = 0;
  }

  /** Returns once the disk holds everything, so that a power cut cannot leave a finished folder with empty files. */
  finish(): void {
    this.flush();
    if (this.#file !== undefined) fdatasyncSync(this.#file);
    this.close();
  }

  /** Lets go of the file, and drops whatever was not flushed. */
  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #send(bytes: Uint8Array): void {
    if (this.#file !== undefined) writeFileSync(this.#file, bytes);
  }
}

/** A new text file that knows its own sha256. */
export class HashedSink extends Sink {
  readonly #hash = createHash("sha256");

  writeText(text: string): void {
    const bytes = Buffer.from(text);
    this.#hash.update(bytes);
    this.write(bytes);
  }

  sha256(): string {
    return this.#hash.digest("hex");
  }
}
