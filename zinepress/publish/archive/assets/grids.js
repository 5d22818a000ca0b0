// A table's or a chart's grid grows as it is typed or pasted in, and a chart adds up its years.
// The workbench and the archive's report.html both run it.

const rowsOf = (grid) => [...grid.querySelectorAll("[data-row]")];
const cellsOf = (row) => [...row.querySelectorAll(".cell input")];
const widthOf = (grid) => grid.tFoot.querySelectorAll(".cell").length;
const isChart = (grid) => "firstYear" in grid.dataset;
const yearOf = (grid, column) => Number(grid.dataset.firstYear) + column;

function addColumn(grid) {
  const column = widthOf(grid);
  const name = isChart(grid) ? yearOf(grid, column) : `column ${column + 1}`;
  for (const row of grid.rows) {
    const last = [...row.querySelectorAll(".cell")].at(-1);
    if (!last) {
      row.querySelector("[colspan]").colSpan += 1;
      continue;
    }
    const cell = last.cloneNode(true);
    last.after(cell);
    const control = cell.firstElementChild;
    if (!control) cell.textContent = name;
    else if (control.matches("input")) Object.assign(control, { value: "", ariaLabel: `${row.dataset.label}, ${name}` });
    else Object.assign(control, { value: `remove-column ${column}`, ariaLabel: `Remove ${name}` });
  }
}

function addRow(grid) {
  const rows = rowsOf(grid);
  const model = rows.findLast((row) => cellsOf(row).length);
  const taken = rows.map((row) => Number(row.dataset.row.split(".").at(-1)) || 0);
  const name = `${grid.dataset.grid}.${Math.max(...taken) + 1}`;
  const label = `Row ${rows.length + (isChart(grid) ? 1 : 0)}`;
  const row = model.cloneNode(true);
  for (const control of row.querySelectorAll("input, button")) {
    const namesRow = control.matches("button") || control.name === grid.dataset.grid;
    control.value = namesRow ? control.value.replace(model.dataset.row, name) : "";
    control.name = control.name.replace(model.dataset.row, name);
    control.ariaLabel &&= control.ariaLabel.replace(model.dataset.label, label);
    for (const hint of ["placeholder", "title"]) control.removeAttribute(hint);
  }
  row.querySelector("th")?.replaceChildren(label);
  row.className = "";
  Object.assign(row.dataset, { row: name, label });
  grid.tBodies[0].append(row);
}

// Returns the box at a place, and makes the grid reach that far.
function cellAt(grid, row, column) {
  while (rowsOf(grid).length <= row) addRow(grid);
  while (widthOf(grid) <= column) addColumn(grid);
  return cellsOf(rowsOf(grid)[row])[column];
}

function placeOf(cell) {
  const [grid, row] = [cell.closest("[data-grid]"), cell.closest("tr")];
  return { grid, row: rowsOf(grid).indexOf(row), column: cellsOf(row).indexOf(cell) };
}

function addUp(grid) {
  const board = Number(grid.dataset.centres) || Infinity;
  const rows = rowsOf(grid).map(cellsOf);
  const [tooMany, tooFew] = [[], []];
  let before = 0;
  grid.tFoot.querySelectorAll(".cell").forEach((foot, column) => {
    const typed = rows.map((cells) => cells[column]?.value.trim()).filter(Boolean);
    const total = typed.reduce((sum, count) => sum + (/^\d+$/.test(count) ? Number(count) : NaN), 0);
    foot.textContent = Number.isNaN(total) ? "?" : typed.length ? total : "";
    // A centre that has an owner keeps one, so a year that is all typed has no fewer than the last.
    const isTyped = (cells) => cells[column]?.value.trim() || ["0", ""].includes(cells.slice(0, column).findLast((cell) => cell.value)?.value.trim() ?? "");
    const falls = typed.length > 0 && total < before && rows.every(isTyped);
    foot.classList.toggle("over", falls || !(total <= board));
    if (total > board) tooMany.push(yearOf(grid, column));
    if (falls) tooFew.push(yearOf(grid, column));
    before = total <= board ? total : 0;
  });
  const said = [
    tooMany.length && `The board has only ${board} centres. Check ${tooMany.join(", ")}.`,
    tooFew.length && `There are fewer centres than the year before. Check ${tooFew.join(", ")}.`,
  ].filter(Boolean).join(" ");
  grid.closest("fieldset").querySelector(".too-many").textContent = said;
}

function addUpAll() {
  document.querySelectorAll("[data-first-year]").forEach(addUp);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".name-boxes > :last-child")) {
    const ariaLabel = target.ariaLabel.replace(/\d+$/, (number) => Number(number) + 1);
    target.after(Object.assign(target.cloneNode(), { value: "", ariaLabel }));
  }
  if (!target.matches(".chart .cell input")) return;
  const { grid, row, column } = placeOf(target);
  const next = cellAt(grid, row, column + 1);
  // A telephone's keypad may have no space, or send no key for it.
  if (/^\d+[ .,]$/.test(target.value)) {
    target.value = target.value.slice(0, -1);
    next.focus();
  }
  addUp(grid);
});

document.addEventListener("focusin", ({ target }) => target.matches(".chart .cell input") && target.select());

// Enter goes to the start of the next row, and in a chart a space goes to the next year.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".chart :is(.power, .players) input")) {
    event.preventDefault();
    event.target.closest("td").nextElementSibling.firstElementChild.focus();
  }
  if (!event.target.matches("[data-grid] .cell input")) return;
  const { grid, row, column } = placeOf(event.target);
  const moves = { Enter: [row + 1, 0], ArrowDown: [row + 1, column], ArrowUp: [row - 1, column] };
  if (isChart(grid)) moves[" "] = [row, event.target.value ? column + 1 : column];
  if (!moves[event.key]) return;
  event.preventDefault();
  const [toRow, toColumn] = moves[event.key];
  if (!rowsOf(grid)[toRow] && event.key !== "Enter") return;
  const cell = cellAt(grid, toRow, toColumn);
  const power = rowsOf(grid)[toRow].querySelector(".power input");
  const next = event.key === "Enter" && power?.value === "" ? power : cell;
  next?.focus();
  next?.select();
});

document.addEventListener("paste", (event) => {
  if (!event.target.matches("[data-grid] .cell input")) return;
  const { grid, row, column } = placeOf(event.target);
  const lines = event.clipboardData.getData("text").replace(/[\r\n]+$/, "").split(/\r?\n/);
  const isSpaced = (line) => isChart(grid) && !line.includes("\t");
  const pasted = lines.map((line) => (isSpaced(line) ? line.trim().split(/[\s,]+/) : line.split("\t")));
  if (pasted.flat().length < 2) return;
  event.preventDefault();
  pasted.forEach((texts, down) => {
    texts.forEach((text, across) => {
      const cell = cellAt(grid, row + down, column + across);
      if (cell) cell.value = text.trim();
    });
  });
  event.target.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("form-shown", addUpAll);
addUpAll();
