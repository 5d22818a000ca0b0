// Runs report.html and ask.html: lays out a game, keeps its typing, and shows its letter.
// These are plain scripts that share their names, since a page on a disk may load no module.

const byId = (id) => document.getElementById(id);
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const tableOf = (id) => [...byId(id).rows].map((row) => [...row.cells].map((cell) => cell.textContent));
const seatOf = (power = "", players = "") => ({ power, players, centres: [], final: "" });
const isBlank = (seat) => !(seat.power || seat.players || seat.centres.length || seat.final);

const form = byId("gm-form");
const chooser = byId("game");
const isReport = Boolean(chooser);
const FIELDS = { number: "", variant: "", nickname: "", gm: "", zine: "", firstYear: "1901", ended: "", vote: "", note: "" };
const BLANK = { ...FIELDS, gunboat: "", result: "", board: "", winners: [], seats: Array.from({ length: 7 }, () => seatOf()) };

const variants = tableOf("variants").map(([designator, name, variant, firstYear, board, ...powers]) => (
  { designator, name, powers, facts: { variant, firstYear, board } }
));
const running = new Map(tableOf("games").map(([number, id, variant, firstYear, board, gunboat, nickname, gm, zine, ...cells]) => {
  const seats = cells.flatMap((power, n) => (n % 2 ? [] : seatOf(power, cells[n + 1])));
  return [id, { ...BLANK, number, variant, firstYear, board, gunboat, nickname, gm, zine, seats: seats.length ? seats : BLANK.seats }];
}));

let gameId = "";
let cleared = null;
const linkedGame = () => (isReport && location.hash !== "#main" ? new URLSearchParams(`game=${location.hash.slice(1)}`).get("game") : "");
const storageKeyOf = (name) => `zinepress ${location.pathname} ${name}`;

function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKeyOf(name)));
  } catch {
    return null;
  }
}

const askFirst = (event) => event.preventDefault();

function keep(game) {
  try {
    localStorage.setItem(storageKeyOf(`game ${gameId}`), JSON.stringify(game));
    localStorage.setItem(storageKeyOf("latest"), JSON.stringify(gameId));
  } catch {
    addEventListener("beforeunload", askFirst); // This browser keeps nothing.
  }
}

function typed() {
  const data = new FormData(form);
  const game = Object.fromEntries([...Object.keys(FIELDS), "gunboat", "result"].map((name) => [name, (data.get(name) ?? "").trim()]));
  const seats = [...form.querySelectorAll("[data-row]")].map((row) => {
    const [power, players, ...centres] = [...row.querySelectorAll("input")].map((input) => input.value.trim());
    const final = centres.pop() ?? "";
    while (centres.at(-1) === "") centres.pop();
    return { power, players, centres, final };
  });
  const winners = data.getAll("winners").map((row) => seats[row]?.power).filter(Boolean);
  return { ...game, board: byId("chart").firstChild.dataset.centres, seats, winners };
}

function layOutChart({ seats, firstYear, board }) {
  const grid = byId("blank-chart").content.firstElementChild.cloneNode(true);
  const model = grid.tBodies[0].rows[0];
  Object.assign(grid.dataset, { firstYear: Number(firstYear) || 1, centres: board });
  grid.tBodies[0].replaceChildren(...seats.map((seat, n) => {
    const row = model.cloneNode(true);
    Object.assign(row.dataset, { row: `chart.${n + 1}`, label: seat.power || `Row ${n + 1}` });
    row.querySelectorAll("input").forEach((input, column) => {
      const key = ["power", "players", grid.dataset.firstYear, "final"][column];
      Object.assign(input, { value: seat[key] ?? "", ariaLabel: `${row.dataset.label}, ${key}` });
    });
    return row;
  }));
  byId("chart").replaceChildren(grid);
  if (!isReport) return;
  grid.tHead.querySelector(".cell").textContent = grid.dataset.firstYear;
  grid.tFoot.querySelector("th").textContent = board ? `Total, of ${board}` : "Total";
  cellAt(grid, 0, Math.max(7, yearsPlayed({ seats })));
  seats.forEach(({ centres }, row) => centres.forEach((count, year) => (cellAt(grid, row, year).value = count)));
  addUp(grid);
}

// A tick belongs to its row, so that it outlasts a mended spelling.
function offerWinners(seats, isTicked) {
  byId("winners")?.replaceChildren(...seats.flatMap(({ power }, row) => {
    const label = made("label");
    label.append(made("input", { type: "checkbox", name: "winners", value: row, checked: isTicked(power, row) }), power);
    return power ? label : [];
  }));
}

function layOut(game) {
  for (const name of Object.keys(FIELDS)) if (byId(name)) byId(name).value = game[name];
  for (const box of form.querySelectorAll("[name=gunboat], [name=result]")) box.checked = box.value === game[box.name];
  layOutChart(game);
  offerWinners(game.seats, (power) => game.winners.includes(power));
  showLetter();
}

function showList(id, faults) {
  const list = byId(id);
  if (list.textContent !== faults.join("")) list.replaceChildren(...faults.map((textContent) => made("li", { textContent })));
}

function showLetter() {
  const game = typed();
  game.seats = game.seats.filter((seat) => !isBlank(seat));
  if (game.result === "abandoned") game.winners = [];
  const sums = form.querySelector(".too-many").textContent;
  const isStrange = game.variant && !game.number && !running.has(gameId) && !variantOf(game);
  const strange = isStrange && "The catalogue has no variant of that name. Choose one, or tell the editor about yours.";
  showList("chart-faults", [...chartFaults(game, isReport, false), ...playersLeftOut(game, running.get(gameId))]);
  if (isReport) showList("doubts", [...resultDoubts(game)]);
  showList("faults", [...gameFaults(game, isReport), strange, sums, ...chartFaults(game, isReport, true)].filter(Boolean));
  const letter = (byId("letter").textContent = letterOf(game, isReport));
  const subject = `${isReport ? "Result of" : "A number for"} ${game.number || nicknamesOf(game)[0] || game.variant || "a game"}`;
  const [to, title, body] = [byId("mail").dataset.to, subject, letter.replaceAll("\n", "\r\n")].map(encodeURIComponent);
  byId("mail").href = `mailto:${to.replace("%40", "@")}?subject=${title}&body=${body}`;
}

function variantOf({ number, variant }) {
  const words = variant.toLowerCase();
  const named = variants.find((one) => [one.designator, one.facts.variant.toLowerCase()].includes(words));
  return named ?? variants.find((one) => one.designator === number.match(MILLER_NUMBER)?.[3]);
}

// Lays out a variant's powers. A row in which more than a power has been typed is never dropped.
function onItsBoard(game) {
  const { facts, powers } = variantOf(game) ?? { facts: { board: "" }, powers: [] };
  const isUsed = (seat) => !isBlank({ ...seat, power: "" });
  const seats = powers.map((power) => game.seats.find((seat) => seat.power === power) ?? seatOf(power));
  seats.push(...game.seats.filter((seat) => !seats.includes(seat) && (isUsed(seat) || !powers.length)));
  return { ...game, ...facts, variant: game.variant || facts.variant || "", seats };
}

// A link names a game by its number, which the site may not have yet.
function asOnRecord() {
  const number = linkedGame();
  const asked = number.startsWith(gameId) && MILLER_NUMBER.test(number) ? number : gameId;
  return running.get(gameId) ?? onItsBoard({ ...BLANK, number: asked });
}

function openGame(name) {
  gameId = running.has(name) ? name : (name.match(MILLER_NUMBER)?.slice(1, 3).join("") ?? "");
  if (chooser && ![...chooser.options].some((option) => option.value === gameId)) chooser.add(new Option(name, gameId));
  if (chooser) chooser.value = gameId;
  offerUndo(null);
  layOut(kept(`game ${gameId}`) ?? asOnRecord());
}

function offerUndo(game) {
  cleared = game;
  byId("clear").textContent = game ? "Put it back" : "Clear the form";
  byId("said").textContent = "";
}

// Heard on the window, so that grids.js has already grown the chart and added it up.
addEventListener("input", ({ target }) => {
  if (target.form !== form || target === chooser) return;
  const game = typed();
  if (target.matches(".power input")) {
    const ticked = new FormData(form).getAll("winners");
    offerWinners(game.seats, (_, row) => ticked.includes(String(row)));
  }
  if (target.name === "firstYear") layOutChart(game);
  // A mended number takes its variant with it.
  if (target.name === "number" && variantOf({ ...game, variant: "" })) game.variant = "";
  const isNamed = ["variant", "number"].includes(target.name) && !running.has(gameId);
  if (isNamed && (variantOf(game) || game.board)) layOut({ ...onItsBoard(game), [target.name]: target.value });
  offerUndo(null);
  keep(typed());
  showLetter();
});

chooser?.addEventListener("change", () => {
  history.replaceState(null, "", `#${encodeURI(chooser.value)}`);
  openGame(chooser.value);
  keep(kept(`game ${gameId}`));
});

byId("add-row").addEventListener("click", () => {
  layOutChart({ ...typed(), seats: [...typed().seats, seatOf()] });
  form.querySelector("[data-row]:last-child input").focus();
});

byId("clear").addEventListener("click", () => {
  const before = cleared ? null : typed();
  layOut(cleared ?? asOnRecord());
  keep(cleared);
  offerUndo(before);
});

byId("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(byId("letter").textContent);
    byId("said").textContent = "Copied.";
  } catch {
    // A page that is not served securely has no clipboard.
    getSelection().selectAllChildren(byId("letter"));
    byId("said").textContent = document.execCommand("copy") ? "Copied." : "It is selected, for you to copy.";
  }
});

byId("variant-names").append(...variants.map(({ name, facts }) => new Option(name, facts.variant)));
for (const [id, game] of running) {
  const label = [game.number, game.nickname, game.variant, game.gm && `GM ${game.gm}`];
  chooser.add(new Option(label.filter(Boolean).join(", "), id));
}
addEventListener("hashchange", () => linkedGame() && openGame(linkedGame()));
openGame(linkedGame() || (kept("latest") ?? ""));
form.hidden = false;
