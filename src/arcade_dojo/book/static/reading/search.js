// The search box. Its index is a script, fetched when the box is first used.

/** @typedef {{url: string, page: string, heading: string, terms: string, text: string}} Entry */

const MOST_RESULTS = 12;

/** The book's spelling, and the American one. */
const SPELLINGS = [
  ["colour", "color"], ["neighbour", "neighbor"], ["favour", "favor"], ["centre", "center"],
  ["grey", "gray"], ["tunnelling", "tunneling"], ["anticlockwise", "counterclockwise"],
];

/** Words that a reader may use for one idea, when the book uses another of them. */
const SYNONYMS = [
  ["transparent", "see-through", "invisible", "alpha", "opacity"],
  ["collision", "collide", "hit box", "hit circle", "overlap"],
  ["modulo", "modulus", "remainder"],
  ["fps", "frame rate"],
  ["velocity", "speed"],
  ["rotate", "rotation", "angle", "heading"],
  ["image", "picture"],
  ["audio", "music", "sound"],
  ["boundary", "border", "edge", "clamp"],
  ["blink", "flicker"],
  ["bullet", "projectile", "shot"],
  ["dict", "dictionary"],
  ["bug", "debug"],
  ["publish", "share"],
];

/** The words of a question that say nothing of its subject. */
const FILLERS = /^(a|an|the|i|my|how|what|why|do|does|can|is|to|of|make|mean|means)$/;

/** Scripts that put no spaces between words. */
const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])`;
const SIGN = "[-+*/%=<>!&|^~@:]";
const TOKEN = new RegExp(`(?:(?=[\\p{L}\\p{M}])[${UNSPACED}])+|${LETTER}+|${SIGN}+`, "gu");

/** @param {string} token */
const isOperator = (token) => new RegExp(SIGN).test(token);
/** @param {string} token */
const isUnspaced = (token) => new RegExp(`[${UNSPACED}]`, "u").test(token);
/** @param {string} word */
const stemOf = (word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|(?<!s)s)$|(?<=\p{L}{6}n)(t|ce|cy)$/u, "");

/**
 * A pattern's text for one word or operator. "hitbox" finds "hit box", and "color" finds "colour".
 * @param {string} token
 */
function sourceFor(token) {
  // "50%" holds no operator, and nor does "hit-box".
  if (isOperator(token)) return `(?<!${SIGN}${/^[-%:]$/.test(token) ? `|${LETTER}` : ""})${token.replace(/[+*|^]/g, "\\$&")}(?!${SIGN})`;
  if (isUnspaced(token)) return token;
  const spellings = SPELLINGS.flatMap(([ours, theirs]) => [token.replace(ours, theirs), token.replace(theirs, ours)]);
  const stems = [...new Set(spellings.map(stemOf))];
  return `(?:${stems.map((stem) => (stem.length > 5 ? [...stem].join("[ _-]?") : stem)).join("|")})`;
}

/**
 * A pattern for these tokens in a row. A word matches from its start, with any ending.
 * @param {string[]} tokens
 */
function patternFor(tokens) {
  const isWord = (token = "") => !isOperator(token) && !isUnspaced(token);
  const [start, end] = [isWord(tokens[0]) ? `(?<!${LETTER})` : "", isWord(tokens.at(-1)) ? `${LETTER}*` : ""];
  return new RegExp(start + tokens.map(sourceFor).join(`${LETTER}{0,3}[ _.-]?`) + end, "giu");
}

/** @param {string} text */
const tokensOf = (text) => text.normalize("NFKC").toLowerCase().replace(/(?<=\p{L})-(?=\p{L})/gu, " ").match(TOKEN) ?? [];

/**
 * Patterns for the query as one phrase, for each of its words, and for its synonyms.
 * @param {string} query
 */
function patternsFor(query) {
  const all = tokensOf(query);
  const telling = all.filter((token) => !FILLERS.test(token));
  const tokens = telling.length ? telling : all;
  const segments = (/** @type {string} */ token) =>
    isUnspaced(token) && Intl.Segmenter ? Array.from(new Intl.Segmenter([], { granularity: "word" }).segment(token), (each) => each.segment) : [token];
  const synonyms = (/** @type {string} */ word) => {
    const group = SYNONYMS.find((words) => words.some((each) => stemOf(tokensOf(each).join("")) === stemOf(word)));
    return (group ?? []).map((each) => patternFor(tokensOf(each)));
  };
  return {
    phrase: patternFor(all),
    words: tokens.flatMap(segments).map((word) => [patternFor([word]), ...synonyms(word)]),
    related: [patternFor(tokens), ...synonyms(tokens.join(""))],
  };
}

/**
 * @param {Entry} entry
 * @param {ReturnType<typeof patternsFor>} patterns
 */
function relevance({ heading, terms, text }, { phrase, words, related }) {
  const count = (/** @type {string} */ within, /** @type {RegExp} */ pattern) => within.match(pattern)?.length ?? 0;
  const weight = (/** @type {RegExp} */ pattern) =>
    (count(heading, pattern) && 40) + (count(terms, pattern) && 30) + 2 * Math.min(count(text, pattern), 10);
  const best = words.map((either) => Math.max(...either.map(weight)));
  const scattered = best.every(Boolean) ? best.reduce((sum, each) => sum + each) / best.length / 10 : 0;
  return weight(phrase) + Math.max(...related.map(weight)) / 3 + scattered;
}

/**
 * @param {Entry} entry
 * @param {ReturnType<typeof patternsFor>} patterns
 */
function resultFor(entry, { phrase, words, related }) {
  const make = (/** @type {string} */ tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });
  const [match] = [phrase, ...related, ...words.flat()].flatMap((pattern) => [...entry.text.matchAll(pattern)]);
  const start = match?.index ?? 0;
  const end = start + (match?.[0].length ?? 0);
  const before = start > 50 ? entry.text.slice(start - 50, start).replace(/^(\S{0,20}\s)?/, "… ") : entry.text.slice(0, start);
  const excerpt = make("span");
  excerpt.append(before, make("mark", match?.[0]), entry.text.slice(end, end + 90).replace(/\s\S{0,20}$/, " …"));
  const link = Object.assign(make("a"), { href: entry.url });
  link.append(make("b", entry.heading), make("small", entry.page), excerpt);
  const item = make("li");
  item.append(link);
  return item;
}

/** @returns {Promise<Entry[]>} */
function loadIndex() {
  return new Promise((resolve, onerror) => {
    const onload = () => resolve(Reflect.get(self, "searchIndex"));
    const src = document.documentElement.dataset.index;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

addEventListener("DOMContentLoaded", () => {
  const form = /** @type {HTMLFormElement} */ (document.querySelector(".search"));
  const [box, found] = /** @type {[HTMLInputElement, HTMLElement]} */ ([...form.children]);
  const [status, list] = found.children;
  /** @type {Promise<Entry[]> | undefined} */
  let index;

  const search = async () => {
    const entries = await (index ??= loadIndex()).catch(() => (index = undefined));
    const patterns = patternsFor(box.value);
    const best = (patterns.words.length && entries ? entries : [])
      .map((entry) => ({ entry, score: relevance(entry, patterns) }))
      .filter(({ score }) => score)
      .sort((a, b) => b.score - a.score);
    list.replaceChildren(...best.slice(0, MOST_RESULTS).map(({ entry }) => resultFor(entry, patterns)));
    const tally = best.length > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${best.length}` : `${best.length} found`;
    status.textContent = !entries ? "The index did not load. Check the connection, and reload."
      : best.length ? tally : `Nothing in the book matches “${box.value}”.`;
    found.hidden = !box.value.trim() || !form.contains(document.activeElement);
  };

  box.disabled = false;
  box.addEventListener("focus", search);
  box.addEventListener("input", search);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await search();
    list.querySelector("a")?.focus();
  });
  form.addEventListener("keydown", (event) => {
    // An input method uses these keys itself. Safari shows that only by the key's code.
    if (event.isComposing || event.keyCode === 229) return;
    const stops = [box, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      box.value = "";
      box.focus();
      found.hidden = true;
    }
  });
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => {
      if (!(target instanceof Element)) return;
      if (!form.contains(target) || (kind === "click" && target.closest("a"))) found.hidden = true;
    });
  }
});
