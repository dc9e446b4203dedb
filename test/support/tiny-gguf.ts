import { randomStream } from "../../src/io/random.js";

const WIDTH = 64;
const HIDDEN = 128;
const ALIGNMENT = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const whole = (value: number) => [u32(TYPE.u32), u32(value)];
const words = (text: string) => [u32(TYPE.string), string(text)];
const list = (type: number, items: Buffer[]) => [u32(TYPE.array), u32(type), u64(items.length), ...items];

/** Each token, and its type: 1 normal, 2 unknown, 3 control, 6 byte. */
function vocabulary(): [string, number][] {
  const hex = (byte: number) => byte.toString(16).toUpperCase().padStart(2, "0");
  const bytes = Array.from({ length: 256 }, (_, byte): [string, number] => [`<0x${hex(byte)}>`, 6]);
  return [["<unk>", 2], ["<s>", 3], ["</s>", 3], ...bytes, ["▁", 1]];
}

function metadata(tokens: [string, number][]) {
  return Object.entries({
    "general.architecture": words("llama"),
    "general.file_type": whole(0),
    "llama.context_length": whole(32768),
    "llama.embedding_length": whole(WIDTH),
    "llama.block_count": whole(1),
    "llama.feed_forward_length": whole(HIDDEN),
    "llama.attention.head_count": whole(2),
    "llama.attention.head_count_kv": whole(2),
    "llama.attention.layer_norm_rms_epsilon": [u32(TYPE.f32), f32(1e-5)],
    "tokenizer.ggml.model": words("llama"),
    "tokenizer.ggml.tokens": list(
      TYPE.string,
      tokens.map(([text]) => string(text)),
    ),
    "tokenizer.ggml.scores": list(
      TYPE.f32,
      tokens.map(() => f32(0)),
    ),
    "tokenizer.ggml.token_type": list(
      TYPE.i32,
      tokens.map(([, type]) => u32(type)),
    ),
    "tokenizer.ggml.bos_token_id": whole(1),
    "tokenizer.ggml.eos_token_id": whole(2),
    "tokenizer.chat_template": words(
      "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}{% if add_generation_prompt %}assistant: {% endif %}",
    ),
  });
}

function shapes(tokens: number) {
  return Object.entries({
    token_embd: [WIDTH, tokens],
    output_norm: [WIDTH],
    output: [WIDTH, tokens],
    "blk.0.attn_norm": [WIDTH],
    "blk.0.attn_q": [WIDTH, WIDTH],
    "blk.0.attn_k": [WIDTH, WIDTH],
    "blk.0.attn_v": [WIDTH, WIDTH],
    "blk.0.attn_output": [WIDTH, WIDTH],
    "blk.0.ffn_norm": [WIDTH],
    "blk.0.ffn_gate": [WIDTH, HIDDEN],
    "blk.0.ffn_up": [WIDTH, HIDDEN],
    "blk.0.ffn_down": [HIDDEN, WIDTH],
  });
}

/**
 * Every embedding starts with a 1, so the first weight of each output row acts as that token's bias. It favours
 * printable ASCII, since llama.cpp refuses a reply that is not UTF-8, and the closing quote, to keep replies short.
 */
function lean(name: string, weights: Float32Array) {
  for (let token = 0; token * WIDTH < weights.length; token++) {
    const byte = token - 3;
    if (name === "token_embd") weights[token * WIDTH] = 1;
    if (name === "output") weights[token * WIDTH] = byte === 0x22 ? 0.25 : byte >= 0x20 && byte < 0x7f ? 0 : -3;
  }
}

/** A one-block llama with seeded random weights, in GGUF version 3. Real servers load it, and it knows nothing. */
export function tinyGguf() {
  const random = randomStream("tiny model", "weights");
  const tokens = vocabulary();
  const fields = metadata(tokens);
  const tensors = shapes(tokens.length);
  const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(fields.length)];
  for (const [key, value] of fields) head.push(string(key), ...value);

  let data = Buffer.alloc(0);
  for (const [name, shape] of tensors) {
    head.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(data.length));
    const weight = () => (shape.length === 1 ? 1 : (random.next() - 0.5) * 0.07);
    const weights = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, weight);
    lean(name, weights);
    data = Buffer.concat([data, Buffer.from(weights.buffer)]);
  }
  const header = Buffer.concat(head);
  return Buffer.concat([header, Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT), data]);
}
