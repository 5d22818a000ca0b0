// Brings Home up to date once the pages have been set.

try {
  const checked = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
  for (const part of [".next", "#wrong"]) {
    const [shown, fresh] = [document, checked].map((page) => page.querySelector(part));
    if (shown.innerHTML !== fresh.innerHTML) shown.replaceChildren(...fresh.childNodes);
  }
} catch {
  document.querySelector("#wrong").append("The check was not finished. Load this page again.");
}
