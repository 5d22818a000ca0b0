// Searches the index that search.py writes. Its words reach the page only as text.
"use strict";

const PAGEFUL = 20;
const SCORES = { number: 100, wholeName: 50, name: 4, word: 1, wholeWord: 1 };
// Equal matches are shown in this order. A shorter start of a word would fetch far too much.
const SHELVES = [
  { name: "register", shortestStart: 2, order: 1, bonus: 1 },
  { name: "issues", shortestStart: 2, order: -1, bonus: 1 },
  { name: "scans", shortestStart: 4, order: 1, bonus: 0.25 },
].filter(({ name }) => name !== "scans" || "scans" in document.currentScript.dataset);
const FIRST_SHORT_YEAR = 60;
const form = document.querySelector("main form");
const [notice, list, more] = ["status", "results", "more"].map((id) => document.getElementById(id));

const loads = new Map();
const loaded = new Map();
window.shelve = (name, data) => loaded.set(name, data);

function load(name) {
  if (!loads.has(name)) {
    const script = Object.assign(document.createElement("script"), { src: `${name}.js` });
    loads.set(name, new Promise((resolve, reject) => {
      script.onload = () => resolve(loaded.get(name));
      script.onerror = () => {
        loads.delete(name);
        reject(new Error(`${name}.js did not load`));
      };
    }));
    document.head.append(script);
  }
  return loads.get(name);
}

function terms(text) {
  const { spelt } = loaded.get("register/contents");
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^a-z0-9 ]/g, (mark) => spelt[mark] ?? mark).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const fits = (shelf, term, wanted) =>
  term === wanted || (wanted.length >= shelf.shortestStart && term.startsWith(wanted));

// The score of each entry that has a term, or with `byStart` any term that starts with it.
async function lookUp(shelf, wanted, byStart) {
  const { firsts } = loaded.get(`${shelf.name}/contents`);
  const isWanted = (term) => (byStart ? fits(shelf, term, wanted) : term === wanted);
  const needed = [...firsts.keys()].filter(
    (n) => isWanted(firsts[n]) || (firsts[n] < wanted && !(firsts[n + 1] < wanted)),
  );
  const scores = new Map();
  const scripts = await Promise.all(needed.map((n) => load(`${shelf.name}/words-${n}`)));
  for (const [term, steps] of scripts.flat()) {
    let posting = 0;
    for (const step of isWanted(term) ? steps : []) {
      posting += step;
      const score = (posting % 2 ? SCORES.word : SCORES.name) + (term === wanted) * SCORES.wholeWord;
      scores.set(posting >> 1, Math.max(score, scores.get(posting >> 1) ?? 0));
    }
  }
  return scores;
}

// Year and letters alone identify a game, whatever designator is typed after them.
function gameNamed(query) {
  const number =
    query.match(/^'?(\d{4}|\d\d) ?([A-Z]{1,4}) ?(?:[a-z]{1,2}(?:\d\d)?(?:-[a-z])?)?$/) ??
    query.match(/^'?(\d{4}|\d\d) ?([a-z]{1,4}?)(?:[a-z]{2}\d\d)?$/i);
  if (!number) return null;
  const [, year, letters] = number;
  const century = year.length === 4 ? "" : year >= FIRST_SHORT_YEAR ? "19" : "20";
  return `${century}${year}${letters}`.toLowerCase();
}

async function find(shelf, query, words) {
  const [first, ...rest] = await Promise.all(words.map((word) => lookUp(shelf, word, true)));
  const scores = new Map();
  for (const [entry, score] of first) {
    if (rest.every((other) => other.has(entry))) {
      scores.set(entry, rest.reduce((sum, other) => sum + other.get(entry), score));
    }
  }
  for (const [name, bonus] of [[words.join(""), SCORES.wholeName], [gameNamed(query), SCORES.number]]) {
    for (const entry of name ? (await lookUp(shelf, `=${name}`, false)).keys() : []) {
      scores.set(entry, (scores.get(entry) ?? 0) + bonus * shelf.bonus * words.length);
    }
  }
  return [...scores].sort(([a], [b]) => (a - b) * shelf.order).map(([entry, score]) => ({ shelf, entry, score }));
}

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

const termsOfPieces = new Map();

// The stretch of a text in which most of the words stand close together.
function excerpt(shelf, text, words) {
  const pieces = text.split(" ");
  const hits = pieces.map((piece) => {
    if (!termsOfPieces.has(piece)) termsOfPieces.set(piece, terms(piece));
    const own = termsOfPieces.get(piece);
    return words.filter((word) => own.some((term) => fits(shelf, term, word)));
  });
  let [best, most] = [-1, 0];
  hits.forEach((hit, n) => {
    const near = hit.length && new Set(hits.slice(n, n + words.length + 4).flat()).size;
    if (near > most) [best, most] = [n, near];
  });
  if (best < 0) return null;
  const from = Math.max(0, best - 8);
  const shown = pieces.slice(from, best + 20).flatMap(
    (piece, n) => [hits[from + n].length ? element("mark", "", piece) : piece, " "],
  );
  return { line: element("p", "excerpt", from ? "… " : "", ...shown, pieces[best + 20] ? "…" : ""), word: pieces[best] };
}

async function result({ shelf, entry }, words) {
  const { entriesEach } = loaded.get(`${shelf.name}/contents`);
  const entries = await load(`${shelf.name}/entries-${Math.floor(entry / entriesEach)}`);
  const [kind, address, title, summary, text] = entries[entry % entriesEach];
  const link = Object.assign(element("a", "", title), { href: `../${address}` });
  const item = element("li", "", element("span", "kind", kind), link, element("p", "", summary));
  const found = excerpt(shelf, text, words);
  if (found) {
    item.append(found.line);
    const isInTitle = words.every((word) => terms(title).some((term) => fits(shelf, term, word)));
    // A browser that knows text fragments opens the issue at the word.
    const word = encodeURIComponent(found.word).replaceAll("-", "%2D");
    if (!isInTitle && !address.includes("#")) link.href = `../${address}#:~:text=${word}`;
  }
  return item;
}

let latest = 0;

async function search(length = PAGEFUL) {
  const [turn, query] = [++latest, form.q.value.trim().replace(/\s+/g, " ")];
  list.setAttribute("aria-busy", "true");
  let [said, items, found] = ["", [], []];
  try {
    await Promise.all(SHELVES.map(({ name }) => load(`${name}/contents`)));
    const words = terms(query);
    found = (await Promise.all(words.length ? SHELVES.map((one) => find(one, query, words)) : [])).flat();
    found.sort((a, b) => b.score - a.score);
    // A page may have a game's number with its year in full or short.
    const game = gameNamed(query);
    const marked = game ? [...new Set([...words, game, game.slice(2)])] : words;
    items = await Promise.all(found.slice(0, length).map((hit) => result(hit, marked)));
    if (found.length) said = `${found.length} found for “${query}”.`;
    else if (query) said = `Nothing found for “${query}”. Try fewer words, or the start of one.`;
  } catch (fault) {
    said = `The search failed: ${fault.message}. Reload the page to try again.`;
  }
  if (turn !== latest) return;
  notice.textContent = said;
  list.replaceChildren(...items);
  list.setAttribute("aria-busy", "false");
  more.hidden = !items.length || found.length <= length;
}

let pause;

function searchSoon(event) {
  event.preventDefault();
  clearTimeout(pause);
  pause = setTimeout(() => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: form.q.value })}`);
    search();
  }, event.type === "input" ? 120 : 0);
}

form.addEventListener("input", searchSoon);
form.addEventListener("submit", searchSoon);
more.addEventListener("click", async () => {
  const shown = list.children.length;
  await search(shown + PAGEFUL);
  list.children[shown]?.querySelector("a").focus();
});
form.q.value = new URLSearchParams(location.search).get("q") ?? "";
form.q.focus();
search();
