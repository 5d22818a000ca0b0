// Mending a report by clicks: offers to confirm, gaps to settle, and words sent from the letter.

const GAP = "???";
const REASONS = ["dropped", "resigned", "left"];
const SENT_TO = { number: "Number", nickname: "Nickname", variant: "Variant", gm: "GM", zine: "Zine", ended: "Ended", vote: "Vote", note: "Note" };

const all = (within, selector) => [...within.querySelectorAll(selector)];
const theForm = () => document.querySelector("form.review");
const textFields = (game) => all(game, ".drawn :is(input:not([type]), [type=text], textarea)");
const fieldOf = (game, key) => game.querySelector(`[name="${game.dataset.game}.${key}"]`);
const labelOf = (field) => field.ariaLabel ?? field.labels[0]?.firstChild.textContent.trim();
const typedIn = (form) => JSON.stringify([...new FormData(form)]);

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (words, onclick) => made("button", { type: "button", className: "quiet small", onclick }, words);

// Has the workbench try the games and draw them afresh, unless he has typed in the meantime.
async function checkAgain() {
  const form = theForm();
  const [typed, body] = [typedIn(form), new FormData(form)];
  body.append("_show", "check");
  const answer = await fetch("", { method: "POST", body }).then((page) => page.text(), () => "");
  const fresh = new DOMParser().parseFromString(answer, "text/html").querySelector("form.review");
  if (!fresh || !form.isConnected || typed !== typedIn(form)) return form.querySelector(".unchecked")?.remove();
  // The letters stay as they are, with their scrolling and any selection.
  const parts = ":scope > :not(.with-source, input, .unseen), :scope > .with-source > div";
  const [focused, openFolds] = [document.activeElement, all(form, "details").map((fold) => fold.open)];
  const place = all(form, "[name]").filter((one) => one.name === focused.name).indexOf(focused);
  const [before, after] = [all(form, parts), all(fresh, parts)];
  if (before.length !== after.length) form.replaceWith(fresh);
  else before.forEach((part, n) => part.replaceWith(after[n]));
  all(theForm(), "details").forEach((fold, n) => (fold.open ||= openFolds[n]));
  const again = all(theForm(), "[name]").filter((one) => one.name === focused.name)[place];
  again?.focus({ preventScroll: true });
  if (again?.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  theForm().dispatchEvent(new Event("form-shown", { bubbles: true }));
}

function put(field, text) {
  field.value = text;
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function confirmResult(game, { kind, powers, ended }) {
  for (const box of all(game, ".result [type=checkbox]")) box.checked = powers.includes(box.value);
  const others = fieldOf(game, "result.others");
  if (others) others.value = powers.join(", ");
  const choice = game.querySelector(`.result [type=radio][value="${kind}"]`);
  choice.checked = true;
  if (ended && !fieldOf(game, "ended").value) put(fieldOf(game, "ended"), ended);
  choice.dispatchEvent(new Event("input", { bubbles: true }));
}

// A name stands at the start of a field or after a semicolon, and ends at a bracket or the next.
function respelt(text, name, other) {
  return text.split(";").map((stint) => (stint.split("(")[0].trim() === name ? stint.replace(name, () => other) : stint)).join(";");
}

// Returns the words of each button that would settle a field's first gap, with what it leaves.
function choicesFor(field) {
  const { value, name } = field;
  if (value.includes(`(${GAP}`)) return REASONS.map((reason) => [reason, value.replace(`(${GAP}`, `(${reason}`)]);
  const [inYear, year] = value.match(/\?{3} (\d{4})(?=\))/) ?? [];
  if (year) return [...["S", "F", "W"].map((season) => [season + year, value.replace(inYear, season + year)]), ["Not known", value.replace(` ${inYear}`, "")]];
  if (!value.startsWith(GAP) || /\.(cell|unread|final|first_year)$/.test(name)) return [];
  const { doubt } = field.closest(".read-game").dataset;
  if (name.endsWith(".note")) return doubt && value.startsWith(doubt) ? [["I have seen to it", value.slice(doubt.length).trim()]] : [];
  const hints = value.slice(GAP.length).trim().split(" or ").filter(Boolean);
  const isPerson = /\.(players|gm)\b/.test(name);
  return [...hints.filter((hint) => !hint.includes("@")).map((hint) => [hint, hint]), isPerson ? ["Not known", "unknown"] : ["Leave it out", ""]];
}

// What a choice leaves is a text, or is made from what each field has.
function gapMend(fields, words, choices) {
  const mend = (text) => () => {
    for (const field of fields) put(field, text.call?.(null, field.value) ?? text);
    checkAgain();
  };
  return made("li", { className: "of-gap" }, words, ...choices.map(([said, text]) => button(said, mend(text))));
}

function survivors(game) {
  const rows = all(game, ".chart [data-row]").map((row) => all(row, "input:not([type=hidden])").map((one) => one.value.trim()));
  const ends = rows.map(([power, , ...counts]) => [power, counts.findLast(Boolean) ?? GAP]).filter(([power]) => power);
  return ends.some(([, end]) => end.includes(GAP)) ? [] : ends.filter(([, end]) => !["0", "eliminated"].includes(end)).map(([power]) => power);
}

function drawOfAll(game, powers) {
  const item = made("li", { className: "of-gap" }, "It has no result.", button(`All ${powers.length} survivors drew`));
  item.dataset.offer = JSON.stringify({ kind: "draw", powers });
  return item;
}

function showMends() {
  for (const list of all(document, ".mends")) {
    const game = list.closest(".read-game");
    const fields = textFields(game);
    const lacksResult = game.querySelector(".result [type=radio]:checked:is([value=stored], [value=''])");
    for (const offer of all(list, "[data-offer]")) offer.hidden = !lacksResult;
    for (const near of all(list, "[data-near]")) near.hidden = fields.every(({ value }) => respelt(value, near.dataset.near, "") === value);
    for (const old of all(list, ".of-gap")) old.remove();
    const living = lacksResult && !list.querySelector("[data-offer]") ? survivors(game) : [];
    if (living.length > 1) list.append(drawOfAll(game, living));
    const alike = (key) => fields.filter(({ name, value }) => value === GAP && name.includes(key));
    const [nameless, uncounted] = [alike(".players"), alike(".final")];
    if (nameless.length > 1) list.append(gapMend(nameless, `${nameless.length} powers have no player.`, [["Not known", "unknown"]]));
    if (uncounted.length > 1) list.append(gapMend(uncounted, `${uncounted.length} powers have no final count.`, [["Leave them out", ""]]));
    const figures = fields.filter(({ name, value }) => name.endsWith(".final") && /^\?{3} \d+$/.test(value));
    const asCentres = ["They are centres", (value) => value.slice(GAP.length).trim()];
    if (figures.length) list.append(gapMend(figures, "The figures may be centres or scores.", [asCentres, ["Leave them out", ""]]));
    const unexplained = fields.filter(({ value }) => value.includes(`(${GAP}`));
    const changes = unexplained.map(({ value }) => value).join().split(`(${GAP}`).length - 1;
    const ofAll = REASONS.map((reason) => [`All ${reason}`, (value) => value.replaceAll(`(${GAP}`, `(${reason}`)]);
    if (changes > 1) list.append(gapMend(unexplained, `${changes} players left with no reason given.`, ofAll));
    for (const field of fields.filter((one) => nameless.length < 2 || !nameless.includes(one))) {
      const choices = choicesFor(field);
      if (choices.length) list.append(gapMend([field], `${labelOf(field)}: ${field.value}`, choices));
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const item = target.matches(".mends button:not(.to-line)") && target.closest("[data-offer], [data-near]");
  if (!item) return;
  if (item.dataset.offer) confirmResult(item.closest(".read-game"), JSON.parse(item.dataset.offer));
  for (const field of item.dataset.near ? textFields(theForm()) : []) {
    const text = respelt(field.value, item.dataset.near, target.value);
    if (text !== field.value) put(field, text);
  }
  checkAgain();
});

function offerFields() {
  document.querySelector(".send-to")?.remove();
  const selection = getSelection();
  const letter = selection.anchorNode?.parentElement?.closest(".review .lines");
  const words = selection.toString().replace(/^Not used: /gm, "").replace(/\s+/g, " ").trim();
  if (!letter || !words) return;
  // Of a letter's games, the words go to the one that fills most of the window.
  const inView = (game) => Math.min(game.getBoundingClientRect().bottom, innerHeight) - Math.max(game.getBoundingClientRect().top, 0);
  const [game] = all(letter.closest(".with-source"), ".read-game:has([name=take]:checked)").sort((a, b) => inView(b) - inView(a));
  if (!game) return;
  const ofPowers = all(game, ".chart [data-row], .pairs.of-lines .row:not(.heads)").map((row) => all(row, "input:not([type=hidden])"));
  const fields = [
    ...Object.entries(SENT_TO).map(([key, label]) => [label, fieldOf(game, key)]),
    ...ofPowers.map(([power, players]) => [power?.value, players]),
  ];
  const send = (field) => () => {
    put(field, words);
    selection.removeAllRanges();
    checkAgain();
  };
  const buttons = fields.filter(([label, field]) => label && field).map(([label, field]) => button(label, send(field)));
  const title = made("b", {}, `Send to a field of “${game.querySelector("h2").textContent}”`);
  const menu = made("div", { className: "send-to", role: "group", ariaLabel: "Send the words to", onmousedown: (event) => event.preventDefault() }, title, ...buttons);
  theForm().after(menu);
  const { left, top, bottom } = selection.getRangeAt(0).getBoundingClientRect();
  menu.style.left = `${Math.max(0, Math.min(left, innerWidth - menu.offsetWidth))}px`;
  menu.style.top = `${bottom + 24 + menu.offsetHeight < innerHeight ? bottom + 24 : Math.max(0, top - 8 - menu.offsetHeight)}px`;
}

// A menu that came while he was still dragging would be in the way.
let isDragging = false;
document.addEventListener("pointerdown", ({ target }) => (isDragging = !target.closest(".send-to")));
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (isDragging) offerFields();
    isDragging = false;
  });
}
document.addEventListener("selectionchange", () => isDragging || offerFields());
document.addEventListener("input", showMends);
document.addEventListener("form-shown", showMends);
showMends();
if (document.querySelector(".unchecked") && !theForm().inert) checkAgain();
