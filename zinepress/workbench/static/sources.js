// Dropping a file in, finding a line of it, and marking the gaps in what was read.

const GAP = "???";

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const form = document.querySelector(".takes-source");
    if (!form || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    form.elements.file.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".contribution [type=file]") && target.files.length) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.toLine) return;
  const lines = [...(target.closest(".with-source") ?? document).querySelectorAll(".source [data-line]")];
  const line = lines.find((one) => one.dataset.line === target.dataset.toLine);
  for (const one of lines) one.classList.toggle("sought", one === line);
  line?.parentElement.scrollTo(0, line.offsetTop - 40);
  line?.parentElement.scrollIntoView({ block: "nearest" });
});

// Reading a long file, or adding to a large desk, keeps the page waiting.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".takes-source, .review") || target.querySelector(".buttons > progress")) return;
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: "At work" });
  setTimeout(() => [...target.querySelectorAll(".buttons")].at(-1).append(bar), 300);
  addEventListener("pagehide", () => bar.remove(), { once: true });
});

// What other choices would do has to be shown before it can be accepted.
document.addEventListener("input", ({ target }) => {
  const accept = target.form?.querySelector("[data-as-shown]");
  accept?.nextElementSibling.classList.remove("quiet");
  accept?.remove();
});

function markGaps() {
  for (const field of document.querySelectorAll(".drawn :is(input, textarea):not([type=hidden])")) {
    const isTickedOrNot = field.matches("[type=radio], [type=checkbox]");
    const shown = isTickedOrNot ? field.checked && field.parentElement.textContent : field.value;
    field.classList.toggle("gap", Boolean(shown) && shown.includes(GAP));
  }
}

document.addEventListener("input", markGaps);
document.addEventListener("form-shown", markGaps);
markGaps();
