// Sends a dropped folder file by file, for a whole box is too large for one request.

const form = document.querySelector(".box");
const [bar, notice] = ["progress", "[role=status]"].map((one) => form.querySelector(one));

async function filesOf(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder gives up its entries a hundred at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const one of some) found.push(...(await filesOf(one)));
  }
  return found;
}

async function send(files) {
  Object.assign(bar, { hidden: false, max: files.length, value: 0 });
  const failed = [];
  for (const [name, file] of files) {
    const body = new FormData(form);
    body.set("file", file, name);
    const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (answer?.type !== "opaqueredirect") failed.push(name);
    bar.value += 1;
  }
  if (!failed.length) return location.assign(location.pathname);
  notice.textContent = `Not taken, perhaps for being over 200 MB: ${failed.join(", ")}. Reload to see the rest.`;
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    send((await Promise.all(entries.map(filesOf))).flat());
  });
}
form.elements.file.addEventListener("change", ({ target }) => send([...target.files].map((file) => [file.name, file])));
