"use strict";
const chains = new WeakMap();
let lit = [];

// An element's chain: its entry in the list, then its mentions in text order.
function chainOf(target) {
  const element = target?.closest?.("[data-chain]");
  if (!element) return [];
  if (!chains.has(element)) {
    const selector = `[data-chain="${element.dataset.chain}"]`;
    const members = [...element.closest("section").querySelectorAll(selector)];
    for (const member of members) chains.set(member, members);
  }
  return chains.get(element);
}

function light(target) {
  const members = chainOf(target).length ? chainOf(target) : chainOf(document.activeElement);
  if (members === lit) return;
  for (const member of lit) member.classList.remove("lit");
  for (const member of members) member.classList.add("lit");
  lit = members;
}

function step(element, direction) {
  const mentions = chainOf(element).filter((member) => member.matches("mark"));
  const next = mentions.at((mentions.indexOf(element) + direction) % mentions.length);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
}

addEventListener("mouseover", (event) => light(event.target));
addEventListener("focusin", (event) => light(event.target));
addEventListener("focusout", (event) => light(event.relatedTarget));
addEventListener("click", (event) => {
  const entry = event.target.closest("button");
  if (entry) step(entry, 1);
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("mark")) {
    step(event.target, event.shiftKey ? -1 : 1);
  }
});
