// What a GM has typed, as a letter and as a list of its faults. importers/form_letters.py reads the letter.

const LABEL = /(^| )(number|variant|gunboat|nickname|gm|zine|note|result|winners|ended|vote|years|power|players|centres|final):/gi;
const SEASON = /^(s|spring|f|fall|autumn|w|winter)\.? ?['’‘]? ?(\d{1,4})$/i;
const MILLER_NUMBER = /^(\d{4}|\d\d) ?([A-Z]{1,4}) ?([a-z][a-z\d-]*)?$/;

const isCount = (text) => /^\d{1,4}$/.test(text);
const yearsPlayed = (game) => Math.max(0, ...game.seats.map((seat) => seat.centres.length));
const nicknamesOf = (game) => game.nickname.split("\n").filter((line) => line.trim());

// The GM's own words must be taken neither for a label nor, once wrapped, for a mailer's quoting.
function labelled(label, words) {
  const safe = words.trim().replace(/\s+/g, " ").replace(LABEL, "$1$2 :").replace(/ >/g, "\u00a0>");
  return safe && `${label}:`.padEnd(10) + safe;
}

function figures(label, cells) {
  return cells.length ? `${label}:`.padEnd(9) + cells.map((cell) => ` ${cell}`.padStart(5)).join("") : "";
}

function letterOf(game, isReport) {
  const years = Array.from({ length: yearsPlayed(game) || 1 }, (_, n) => Number(game.firstYear) + n);
  const paragraphs = [
    [isReport ? "ZINEPRESS GAME REPORT" : "ZINEPRESS NUMBER REQUEST"],
    [
      labelled("Number", game.number),
      labelled("Variant", game.variant),
      labelled("Gunboat", game.gunboat),
      ...nicknamesOf(game).map((nickname) => labelled("Nickname", nickname)),
      labelled("GM", game.gm),
      labelled("Zine", game.zine),
    ],
    [
      labelled("Result", game.result),
      labelled("Winners", game.winners.join("; ")),
      labelled("Ended", game.ended),
      labelled("Vote", game.vote),
      labelled("Note", game.note),
    ],
    [isReport && figures("Years", isCount(game.firstYear) ? years : ["?"])],
    ...game.seats.filter((seat) => isReport || seat.players).map((seat) => [
      labelled("Power", seat.power) || "Power:",
      labelled("Players", seat.players),
      figures("Centres", seat.centres.map((count) => (isCount(count) ? count : "?"))),
      labelled("Final", seat.final),
    ]),
    ["END OF FORM"],
  ];
  return paragraphs.map((lines) => lines.filter(Boolean).join("\n")).filter(Boolean).join("\n\n") + "\n";
}

// Returns a season as three times its year, and one more for each later phase; or else NaN.
function seasonOf(text, game) {
  const [, phase, typed] = text.trim().match(SEASON) ?? [];
  const first = Number(game.firstYear);
  const year = typed?.length <= 2 ? first + ((((typed - first) % 100) + 100) % 100) : Number(typed);
  return 3 * year + { s: 0, f: 1, a: 1, w: 2 }[phase?.[0].toLowerCase()];
}

function lastSeason(game) {
  if (game.ended) return seasonOf(game.ended, game);
  return yearsPlayed(game) ? 3 * (Number(game.firstYear) + yearsPlayed(game) - 1) + 1 : Infinity;
}

function* playersFaults(who, players, game, isDone) {
  const example = `A (dropped F${Number(game.firstYear) + 1 || 1902}); B`;
  const stints = players.split(/;(?![^(]*\))/).filter((stint) => stint.trim());
  for (const [n, stint] of stints.entries()) {
    const clauses = [...stint.matchAll(/[(,;] ?(dropped|resigned|left|from)\b([^,;()]*)(?=[^(]*\))/gi)];
    const seasons = clauses.map((clause) => seasonOf(clause[2], game));
    const name = stint.replace(/\( ?(dropped|resigned|left|from)\b[^()]*\)/gi, "").trim();
    const hasLeft = clauses.some((clause) => clause[1].toLowerCase() !== "from");
    if (!name || /:|, *(?! |[js]r\b|[IVX]+$)|\b(dropped|resigned)\b|\([^)]*(\d\d|$)|\) \S+ \S|^(cd|civil disorder)$/i.test(name)) {
      yield `${who}: give only names and seasons, with a semicolon between players, as in ${example}`;
    } else if (seasons.some(Number.isNaN) || (stints[n + 1] && !hasLeft && !/\( ?from /i.test(stints[n + 1]))) {
      yield `${who}: give the season in which ${name} was replaced or left, as in ${example}`;
    } else if (seasons.some((season) => season < 3 * game.firstYear || (isDone && season > lastSeason(game)))) {
      yield `${who}: the season after ${name} is outside the years of the game.`;
    }
  }
}

// What is wrong in the chart as it stands. With `isDone`, also what it still lacks.
function* chartFaults(game, isReport, isDone) {
  const powers = game.seats.map((seat) => seat.power);
  for (const [n, { power, players, centres, final }] of game.seats.entries()) {
    const who = power || `Row ${n + 1}`;
    const yearAt = (column) => Number(game.firstYear) + column;
    const unread = centres.findIndex((count) => !isCount(count));
    const out = centres.indexOf("0");
    if (power && powers.indexOf(power) < n) yield `${power} has two rows.`;
    yield* playersFaults(who, players, game, isDone);
    if (unread >= 0) yield `${who} needs a count for ${yearAt(unread)}. Type 0 for none.`;
    if (out >= 0 && centres.slice(out).some(Number)) yield `${who} comes back after having no centres in ${yearAt(out)}.`;
    if (final && !/^(\d{1,4}|survived|eliminated)$/i.test(final)) yield `${who}: Final is a count, survived or eliminated.`;
    if (!isDone && /\(left /i.test(players)) yield `${who}: if you know why he left, write dropped or resigned instead.`;
    if (!isDone) continue;
    if (!power && (isReport || game.seats.some((seat) => seat.power && seat.players))) yield `${who} needs its power.`;
    if (!isReport) continue;
    if (!players) yield `${who} needs its player. Write unknown if nobody knows, or empty the row if nobody played it.`;
    if (out < 0 && !final && centres.length < yearsPlayed(game)) yield `${who}'s row stops short. Finish it, or type 0.`;
    if (game.winners.includes(power) && /^(0|eliminated)$/i.test(final || centres.at(-1))) yield `${who} is out, so cannot win or draw.`;
  }
}

function* gameFaults(game, isReport) {
  if (!game.variant && !game.number) yield "Name the variant.";
  if (!game.gm) yield "Name the GM.";
  if (!isReport) return;
  if (game.number && !MILLER_NUMBER.test(game.number)) yield "A Miller number is written as 1990Frd10.";
  if (!isCount(game.firstYear)) yield "Give the first year in figures.";
  if (!game.result) yield "Say how the game ended.";
  else if (game.result !== "abandoned" && !game.winners.length) yield "Tick who won or drew.";
  else if (game.result === "draw" && game.winners.length === 1) yield "Tick all who drew.";
  const [years, ended] = [yearsPlayed(game), Math.floor(lastSeason(game) / 3) - game.firstYear];
  if (!years && game.result !== "abandoned" && !game.seats.some((seat) => seat.final)) yield "Fill in the chart.";
  if (game.ended && !SEASON.test(game.ended)) yield "Write the last season as Fall 1908 or F08.";
  else if (ended < 0 || (years && (ended < years - 1 || ended > years))) yield "The last season is not in the chart's last year, or the next.";
}

// These are not faults, since a variant may have its own way to win.
function* resultDoubts({ result, winners, seats, board }) {
  if (result === "win" && winners.length > 1) yield "That is a joint win. If they shared a draw, choose A draw.";
  for (const { power, centres, final } of board && winners.length ? seats : []) {
    const count = final || centres.at(-1);
    const has = `${power} has ${count} of ${board} centres`;
    const isSole = result !== "draw" && String(winners) === power;
    if (count > board / 2 && !isSole) yield `${has}. Was it not a win for ${power}?`;
    if (count <= board / 2 && isSole && result === "win") yield `${has}. If the others gave way, choose A concession.`;
  }
}

// A GM may type a standby over the player whom he replaced.
function* playersLeftOut(game, onRecord) {
  const typed = game.seats.map((seat) => seat.players).join(";");
  for (const { power, players } of onRecord?.seats ?? []) {
    for (const name of players.split(/;(?![^(]*\))/).map((stint) => stint.split("(")[0].trim())) {
      if (name !== "unknown" && !typed.includes(name)) yield `${name} is on record for ${power}. If he played, keep him before his standby.`;
    }
  }
}
