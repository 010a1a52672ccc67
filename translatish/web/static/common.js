// What every page shares: the header, the two languages, and calls to the API.
import phrases from "./phrases.js";

export const $ = (selector, within = document) => within.querySelector(selector);
let hindi = (localStorage.language ?? navigator.language).startsWith("hi");

export const say = (key) => phrases[key][Number(hindi)];

export function make(tag, properties = {}, phrase) {
  const element = Object.assign(document.createElement(tag), properties);
  if (phrase) label(element, phrase);
  return element;
}

export function label(element, phrase) {
  element.dataset.say = phrase;
  if (element.textContent !== say(phrase)) element.textContent = say(phrase);
}

export function relabel(within = document) {
  document.documentElement.lang = hindi ? "hi" : "en";
  for (const element of within.querySelectorAll("[data-say]")) label(element, element.dataset.say);
  for (const element of within.querySelectorAll("[data-label]")) element.ariaLabel = say(element.dataset.label);
}

export function complain(error) {
  if (error?.name !== "AbortError") $("#message").textContent = error?.message ?? "";
}

export async function api(path, method = "GET", body, signal) {
  const response = await fetch(`api/${path}`, { method, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(say("offline"));
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function switchLanguage() {
  hindi = !hindi;
  localStorage.language = hindi ? "hi" : "en";
  relabel();
}

$("header").append(
  make("strong", { textContent: "Translatish" }),
  make("a", { href: "./" }, "home"),
  make("a", { href: "game.html" }, "game"),
  make("a", { href: "about.html" }, "about"),
  make("button", { id: "language", onclick: switchLanguage }, "language"),
);
relabel();
