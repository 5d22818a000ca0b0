// Choosing a picture, and bringing one into the desk by a button or a drop.

import { putBlock } from "./prose.js";

const fieldOf = (element) => element.closest?.("fieldset:enabled [data-takes-pictures]");
const takesPdf = (field) => field.querySelector("[type=file]").accept === ".pdf";

function use(field, name) {
  const area = field.querySelector("textarea");
  if (area) {
    const address = name.replace(/[\s()%]/g, (sign) => escape(sign));
    const caption = putBlock(area, `![](${address})`) + "![".length;
    area.setSelectionRange(caption, caption);
    return;
  }
  const choice = field.querySelector("select");
  if (![...choice.options].some((option) => option.value === name)) choice.add(new Option(name, name));
  choice.value = name;
  choice.dispatchEvent(new Event("input", { bubbles: true }));
}

async function sent(field, file) {
  const body = new FormData();
  body.append("_token", field.closest("form").elements._token.value);
  body.append("picture", file);
  // A PDF goes beside the file that the form is for.
  if (takesPdf(field)) body.append("_base", field.closest("form").elements._base.value);
  try {
    return await (await fetch("/pictures/", { method: "POST", body })).json();
  } catch {
    return { refusal: `${file.name} could not be brought in. It may be too large, or the workbench may have stopped.` };
  }
}

async function bringIn(field, files) {
  const status = field.querySelector(".upload [role=status]");
  for (const file of files) {
    status.textContent = `Bringing in ${file.name}…`;
    const { name, refusal } = await sent(field, file);
    status.textContent = refusal ?? `It is ${takesPdf(field) ? "in the zine's folder" : "among the desk's pictures"}, as ${name}.`;
    status.classList.toggle("refused", Boolean(refusal));
    if (refusal) return;
    use(field, name);
  }
}

document.addEventListener("change", ({ target }) => {
  const field = fieldOf(target);
  if (!field || !target.matches("[type=file], [data-picture]")) return;
  if (target.files) bringIn(field, [...target.files]);
  else if (target.value) use(field, target.value);
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const field = fieldOf(event.target);
    if (!field || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    field.classList.toggle("dropping", type === "dragover");
    if (type === "drop") bringIn(field, [...event.dataTransfer.files]);
  });
}
