import { wordSet } from "./words.js";

export const ARTICLES = wordSet("a an the my our your its their this that these those all every each both");

export const PREPOSITIONS = wordSet(`
  about across against as at by for from in inside into of on onto over through to under via with within without
`);

const GRAMMAR = wordSet(`
  above after again ago already also am and any anything are around away back be because been before being below but
  can cannot could d did didn do does doesn done down during else even ever everyone everything further go goes gone
  got had has have he here how however i if is isn it just least let ll longer m many may me more most much must never
  no nor not nothing now off ok okay once one only or other others out own per please re s same she should since so
  some still such sure t than them then there they three too two until up us ve very was we well went were what when
  where whether which while who why will would yes yet you
`);

const QUALITIES = wordSet(`
  according actually additional checked confirming confirms described exactly finally including indeed intended myself
  ones perfectly seems shows available basic broken clean cleanly complete completed completely comprehensive confirm
  confirmed continue correct correctly current custom daily default empty entire excellent existing expected fail failed
  failing failure final finally fine finished first fresh full fully good great green initial intact last latest local
  locally main made make manual master monthly necessary new next nightly obsolete old original pending perfect previous
  previously proper properly public ready really related relevant remaining remote reported required safely second
  simple specific stale static succeed succeeded success successful successfully temp temporary unused updated using
  valid verified verify weekly whole work worked working
`);

const THINGS = wordSet(`
  account alert announcement answer api app application archive article artifact asset binary board branch bucket bug
  bundle cache case cert certificate change channel chart chat check class cli client cluster code collection column
  command comment commit value config configuration connection container content copy crate daemon data database dataset
  db dependency dev directory doc document documentation draft e2e edge email end endpoint entry env environment error
  event executable extension feature feed file folder function functionality gem hook host image implementation index
  instance integration issue item job key library line link list log mail message method module name note notice
  notification object origin output package page patch pipeline plugin port pr problem process prod production program
  project queue record registry regression release repo report repository reproduction request result revision row run
  schema script server service set site smoke snapshot solution source spec src staging status step storage store suite
  summary system table tag tarball target task team test ticket tool topic tree type unit update upstream url user
  version webhook website worker
`);

/** Whether a word is the name of a kind of thing, such as "branch" or "tests". */
export function isThing(word: string): boolean {
  return (
    THINGS.has(word) || THINGS.has(word.replace(/s$/, "")) || THINGS.has(word.replace(/ies$/, "y").replace(/es$/, ""))
  );
}

/** Whether a lower-case word is too common, in claims or in terminals, to tie a claim to a turn. */
export function isOrdinary(word: string): boolean {
  return isThing(word) || [ARTICLES, PREPOSITIONS, GRAMMAR, QUALITIES].some((words) => words.has(word));
}
