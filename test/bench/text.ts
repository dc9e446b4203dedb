import type { Random } from "../../src/io/random.js";

const WORDS = `api app auth batch bin block build cache cart check client cloud config core data db debug default
  deploy docs draft edge entry event export feed field file filter form frame gateway graph group handler health helper
  home image index input item job key label layout lib link list loader log mail main map media menu merge meta model
  module node note order output page parser path plan plugin pool post price profile query queue reader record render
  report request result route rule runner sample schema search server service session shared site source stage state
  store stream style sync table task team theme token tool tree type update upload user util value view worker`.split(
  /\s+/,
);

/** Draws text that looks like a terminal's: a few shapes of line, common words more often than rare ones, and numbers. */
export class TerminalText {
  constructor(private readonly random: Random) {}

  private word = () => WORDS[Math.floor(WORDS.length * this.random.next() ** 2)];
  private number = (bound: number) => Math.floor(bound * this.random.next() ** 2);
  private hex = () => (2 ** 28 + this.random.below(2 ** 28)).toString(16).slice(1);

  command(): string {
    const { word, number } = this;
    return this.random.pick([
      () => `cd /srv/${word()} && npm test -- ${word()} 2>&1 | tail -${number(80) + 5}`,
      () => `git log --oneline -${number(30) + 1} -- src/${word()}`,
      () => `grep -rn "${word()}_${word()}" src/${word()}`,
      () => `ls -la /srv/${word()}/${word()}`,
      () => `python -m pytest tests/test_${word()}.py -v`,
      () => `tail -n ${number(200) + 1} /var/log/${word()}.log`,
    ])();
  }

  /** Lines of one tool about one subject, as they come together in real output. */
  paragraph(): string[] {
    const { word, number, hex } = this;
    const [topic, part] = [word(), word()];
    const line = this.random.pick([
      () =>
        `tests/${topic}/test_${part}.py::Test_${topic}::test_${word()}_${word()}_${word()} PASSED                  [${number(100)}%]`,
      () =>
        `-rw-r--r-- 1 deploy deploy ${number(9000)} Mar ${10 + number(20)} ${10 + number(14)}:${10 + number(50)} ${topic}_${part}_${word()}.json`,
      () =>
        `src/${topic}/${part}.ts:${number(400)}:    const ${word()} = await this.${word()}.get("${word()}", ${word()});`,
      () =>
        `\u001b[32mINFO\u001b[0m [${topic}.${part}] request handled: GET /v1/${topic}/${word()} status=200 id=${hex()} took=${number(90)}ms`,
      () => `${hex()} (${topic}) Update the ${word()} ${part} for the new ${topic} ${word()}`,
      () => `  ✓ ${topic} › ${part} › returns the ${word()} when the ${word()} has no ${word()} (${number(60)} ms)`,
      () =>
        `  File "/srv/${topic}/venv/lib/python3.11/site-packages/${part}/${word()}.py", line ${number(900)}, in ${word()}`,
    ]);
    return Array.from({ length: 4 + this.random.below(24) }, line);
  }
}
