// Every page works without this script. It adds the keys, live progress, dropping files and the authority's dialog.
"use strict";

const POLL_MS = 1000;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Findings

const chosenMark = () => one(".text .number:target");
const noteOf = (mark) => mark && document.getElementById(mark.id.replace("m", "f"));

function step(direction) {
  const marks = all(".text .number").filter((mark) => mark.checkVisibility());
  const below = marks.findIndex((mark) => mark.getBoundingClientRect().top > 0);
  const from = chosenMark() ? marks.indexOf(chosenMark()) : (below < 0 ? marks.length : below) - (direction > 0);
  const next = marks[from + direction];
  if (next) location.replace(`#${next.id}`);
}

function focusNote() {
  noteOf(chosenMark())?.focus({ preventScroll: true });
}

function press(selector) {
  const note = noteOf(chosenMark());
  if (note) one(selector, note)?.click();
}

// By the key's place, so that they work while the keyboard is set to Hangul.
const KEYS = {
  KeyJ: () => step(1),
  KeyK: () => step(-1),
  KeyA: () => press("[value=accept]"),
  KeyD: () => press(".decide summary"),
  KeyU: () => press("[value=undo]"),
  KeyO: () => press(".opens-dialog button"),
  Escape: () => press(".close"),
};

function watchFindings() {
  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), textarea, select") || one("dialog").open;
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !(event.code in KEYS)) return;
    event.preventDefault();
    KEYS[event.code]();
  });
  addEventListener("hashchange", focusNote);
  addEventListener("load", () => setTimeout(focusNote));
  for (const details of all(".decide details")) {
    details.addEventListener("toggle", () => details.open && one("input:not([type=hidden])", details).focus());
  }
  for (const filter of all(".filters input")) {
    const key = `${location.pathname}#${filter.id}`;
    filter.checked = sessionStorage.getItem(key) !== "false";
    filter.addEventListener("change", () => sessionStorage.setItem(key, filter.checked));
  }
}

// Progress

const isBusy = () => one("dialog").open || all("form :is(input, textarea)").some(isEdited);
const isEdited = (field) => field.type !== "hidden" && field.value !== field.defaultValue;

async function followProgress(panel) {
  for (;;) {
    await pause(POLL_MS);
    const response = await fetch(panel.dataset.url).catch(() => null);
    if (!response) continue; // The server may be starting again.
    if (!response.ok || response.redirected) return location.reload();
    const now = await response.json();
    if (now.version !== panel.dataset.version && !isBusy()) return location.reload();
    one("[role=status]", panel).textContent = now.stage;
    one(".detail", panel).textContent = now.detail;
    if (now.share === null) one("progress", panel).removeAttribute("value");
    else one("progress", panel).value = now.share;
  }
}

async function refreshTable() {
  while (one("#matters[data-refresh]")) {
    await pause(2 * POLL_MS);
    const fresh = one("#matters", await fetchPage(location.href).catch(() => document));
    if (!fresh) return location.reload();
    if (!one("#matters :focus-visible")) one("#matters").replaceWith(fresh);
  }
}

// Forms

function watchDrops(zone) {
  const input = one("input", zone);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

function limitUploads(form) {
  form.addEventListener("change", () => {
    const inputs = all("[type=file]", form);
    const files = inputs.flatMap((input) => [...input.files]);
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const tooMuch = files.length > form.dataset.mostFiles || bytes > form.dataset.mostBytes;
    inputs[0].setCustomValidity(tooMuch ? form.dataset.tooMuch : "");
  });
}

function offerRows(button) {
  const rows = button.parentElement.previousElementSibling;
  const blank = rows.lastElementChild.cloneNode(true);
  button.hidden = false;
  button.addEventListener("click", () => one("textarea, input", rows.appendChild(blank.cloneNode(true))).focus());
}

async function openInDialog(event) {
  if (!event.target.matches(".opens-dialog")) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  const page = await fetchPage(event.target.action, { method: "POST", body });
  one("dialog .shown").replaceChildren(...one("main", page).childNodes);
  if (!one("dialog").open) one("dialog").showModal();
  one("dialog .shown").scrollTop = 0;
}

if (one("#opinion")) watchFindings();
all(".progress[data-url]").forEach(followProgress);
all(".drop").forEach(watchDrops);
all("[data-most-files]").forEach(limitUploads);
all(".add-row").forEach(offerRows);
addEventListener("submit", openInDialog);
refreshTable();
