// The buttons that put marks in prose.

const PLACEHOLDER = "words";
const BLANK_LINE_BETWEEN = /(\n[ \t]*\n\s*)/;

// Replaces a stretch of a text area so that the browser's own undo can take it back.
export function replace(area, start, end, text) {
  area.focus();
  area.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

// A mark opens only at the start of a word, so spaces stay outside it.
function chosenWords({ value, selectionStart, selectionEnd }) {
  const chosen = value.slice(selectionStart, selectionEnd);
  const start = selectionEnd - chosen.trimStart().length;
  return [start, start + chosen.trim().length];
}

// The star of "A Bul*" would be taken for the end of the marked words.
function withStarsKept(words) {
  const escapedOrPaired = /\\.|(?<![\w*])(\*{1,3})[^\s*](?:[^*]*[^\s*])?\1|(\*)/g;
  return words.replace(escapedOrPaired, (found, _, star) => (star ? "\\*" : found));
}

function putRound(area, mark) {
  const [start, end] = chosenWords(area);
  const words = area.value.slice(start, end) || PLACEHOLDER;
  const before = area.value.slice(0, start).match(/[*_`]*$/)[0];
  const isMarked = before === mark && area.value.startsWith(mark, end);
  if (isMarked) {
    replace(area, start - mark.length, end + mark.length, words);
    area.setSelectionRange(start - mark.length, end - mark.length);
    return;
  }
  // No mark reaches from one paragraph into the next.
  const pieces = (mark[0] === "*" ? withStarsKept(words) : words).split(BLANK_LINE_BETWEEN).map((piece) => (piece.trim() ? mark + piece + mark : piece));
  const marked = pieces.join("");
  replace(area, start, end, marked);
  area.setSelectionRange(start + mark.length, start + marked.length - mark.length);
}

function putLink(area, scheme) {
  const [start, end] = chosenWords(area);
  const link = `[${area.value.slice(start, end) || PLACEHOLDER}](${scheme})`;
  replace(area, start, end, link);
  area.setSelectionRange(start + link.length - 1 - scheme.length, start + link.length - 1);
}

// Puts text in place of a stretch, as a paragraph of its own. Returns where the text starts.
export function putApart(area, start, end, text) {
  const [above, below] = [area.value.slice(0, start), area.value.slice(end)];
  const gapAbove = above ? "\n\n".slice(above.match(/\n*$/)[0].length) : "";
  const gapBelow = below ? "\n\n".slice(below.match(/^\n*/)[0].length) : "";
  replace(area, start, end, gapAbove + text + gapBelow);
  return start + gapAbove.length;
}

function putBefore(area, mark) {
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const last = Math.max(selectionStart, selectionEnd - 1);
  const end = `${value}\n`.indexOf("\n", last);
  const lines = value.slice(start, end).split("\n");
  const isNumbers = mark === "1. ";
  const marking = new RegExp(`^${isNumbers ? "\\d+\\. " : mark}`);
  const written = lines.filter((line) => line.trim());
  if (written.length && written.every((line) => marking.test(line))) {
    replace(area, start, end, lines.map((line) => line.replace(marking, "")).join("\n"));
    return;
  }
  let number = 0;
  const marked = (line) => (isNumbers ? `${++number}. ` : mark) + line;
  const text = lines.map((line) => (line.trim() || !written.length ? marked(line) : line)).join("\n");
  const caret = putApart(area, start, end, text) + text.length;
  area.setSelectionRange(caret, caret);
}

export function putBlock(area, text) {
  const place = area.selectionEnd;
  return putApart(area, place, place, place === area.value.length ? `${text}\n\n` : text);
}

const ACTIONS = { round: putRound, before: putBefore, link: putLink, block: putBlock };

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".marks button")) return;
  const [[action, mark]] = Object.entries(target.dataset);
  ACTIONS[action](target.closest(".field").querySelector("textarea"), mark);
});

// The row of buttons is one stop for Tab, and the arrow keys move along it.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.matches(".marks button")) {
    ({ ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling })[key]?.focus();
  } else if (target.matches(".prose-field textarea") && (event.ctrlKey || event.metaKey) && !event.altKey) {
    const mark = { b: "**", i: "*", u: "__" }[key];
    if (!mark) return;
    event.preventDefault();
    putRound(target, mark);
  }
});
