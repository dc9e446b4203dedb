import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { BenchError } from "./errors.js";

export type Decoder = InstanceType<typeof TextDecoder>;

/** The decoder that the byte order mark at the `start` of a file asks for, or else UTF-8's. It drops the mark. */
export function decoderFor(
  start: Uint8Array,
  { encoding, fatal }: { encoding?: string; fatal?: boolean } = {},
): Decoder {
  return new TextDecoder(encoding ?? getBOMEncoding(start) ?? "utf-8", { fatal });
}

/** Text as editors save it. Bytes that are not text are refused, and the error names their line. */
export function decodeText(bytes: Uint8Array, place: string, { encoding, line = 1 }: DecodeOptions = {}): string {
  try {
    return decoderFor(bytes, { encoding, fatal: true }).decode(bytes);
  } catch (cause) {
    const lenient = decoderFor(bytes, { encoding });
    const [sound = ""] = lenient.decode(bytes).split("\ufffd", 1);
    throw new BenchError("input", `this is not ${lenient.encoding.toUpperCase()} text`, {
      place: `${place}:${line + sound.split("\n").length - 1}`,
      next: "Save the file as UTF-8.",
      cause,
    });
  }
}

export interface DecodeOptions {
  /** Instead of the one that the byte order mark names. */
  encoding?: string;
  /** The line of the file on which the bytes start. */
  line?: number;
}
