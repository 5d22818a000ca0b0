// What one power's column holds is put into the other powers' empty choosers, for him to see.

document.addEventListener("change", ({ target }) => {
  const power = target.dataset.power;
  if (!power || !target.value.startsWith(`${power} `)) return;
  const done = new Set([power]);
  for (const other of target.closest("tr").querySelectorAll("[data-power]")) {
    if (other.value || done.has(other.dataset.power)) continue;
    done.add(other.dataset.power);
    other.value = target.value.replace(power, other.dataset.power);
  }
});
