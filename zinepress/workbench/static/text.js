// Numbers the lines of a file that is open as text, and goes to the line that is asked for.

const textArea = () => document.getElementById("text");
const lineNumbers = () => document.querySelector(".line-numbers");
const lineIn = (address) => Number(new URL(address).searchParams.get("line"));
const caretLine = (area) => area.value.slice(0, area.selectionStart).split("\n").length;

function numberLines() {
  const area = textArea();
  const line = caretLine(area);
  const numbers = area.value.split("\n").map((_, n) => `${n + 1}\n`);
  const current = Object.assign(document.createElement("mark"), { textContent: numbers[line - 1] });
  lineNumbers().replaceChildren(numbers.slice(0, line - 1).join(""), current, numbers.slice(line).join(""));
  lineNumbers().scrollTop = area.scrollTop;
  area.form.elements.line.value = line;
}

function goTo(line) {
  const area = textArea();
  const text = area.value;
  const above = text.split("\n").slice(0, line - 1).map((one) => `${one}\n`).join("");
  // Lines of prose wrap, so the only way to find how far down one is, is to measure those above.
  area.value = above;
  const top = area.scrollHeight > area.clientHeight ? area.scrollHeight - area.clientHeight / 2 : 0;
  area.value = text;
  area.setSelectionRange(above.length, above.length);
  area.focus({ preventScroll: true });
  area.scrollTop = top;
  area.scrollIntoView({ block: "nearest" });
  const list = document.querySelector(".of-the-file");
  const own = [...document.querySelectorAll(".of-the-file a.place")].find(
    (link) => link.pathname === location.pathname && lineIn(link.href) === line,
  );
  if (!own) return;
  list.scrollTop += own.getBoundingClientRect().top - list.getBoundingClientRect().top - 8;
  list.scrollIntoView({ block: "nearest" });
}

function show() {
  const line = lineIn(location.href);
  if (line > 0) goTo(line);
  else textArea().setSelectionRange(0, 0);
  numberLines();
}

document.addEventListener("click", (event) => {
  if (!event.target.matches(".of-the-file a.place") || event.target.pathname !== location.pathname) return;
  event.preventDefault();
  goTo(lineIn(event.target.href));
  numberLines();
});
document.addEventListener("scroll", () => (lineNumbers().scrollTop = textArea().scrollTop), true);
for (const kind of ["input", "selectionchange"]) document.addEventListener(kind, numberLines);
document.addEventListener("form-shown", show);
show();
