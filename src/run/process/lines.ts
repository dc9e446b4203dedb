/** Cuts a stream of bytes into lines. A line costs time in step with its length, however many chunks it spans. */
export class LineSplitter {
  private pieces: Buffer[] = [];

  push(chunk: Buffer): string[] {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      this.pieces.push(chunk.subarray(start, end));
      lines.push(this.rest());
      start = end + 1;
    }
    if (start < chunk.length) this.pieces.push(chunk.subarray(start));
    return lines;
  }

  /** Takes what has come since the last line feed. */
  rest(): string {
    return Buffer.concat(this.pieces.splice(0)).toString();
  }
}
