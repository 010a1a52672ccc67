// The word game, and the form that enrols a voice.
import { $, api, complain, label, make, say } from "./common.js";
import { record } from "./recorder.js";

const query = (more) => new URLSearchParams({ deck: $("#deck").value, ...more });
const saved = new Map();
let shown;

function sound(more) {
  $("audio").src = `api/game/sound?${query({ word: shown.word, ...more })}`;
  $("audio").play().catch(() => {});
}

function show(card) {
  shown = card;
  for (const [field, text] of Object.entries(card)) $(`#${field}`).textContent = text;
  $("#card").hidden = false;
  $("#story").hidden = !card.about_hindi;
  $("#card").scrollIntoView({ block: "nearest" });
  sound();
}

function hint(phrase) {
  delete $("#hint").dataset.say;
  $("#hint").textContent = "";
  if (phrase) label($("#hint"), phrase);
}

// Records a take and sends it. The answer is undefined if that failed.
async function heard(path, button) {
  if (button.ariaBusy) return;
  complain();
  $("audio").pause();
  button.ariaBusy = "true";
  try {
    return await api(path, "POST", await record(() => hint("listening")));
  } catch (error) {
    const known = /clipped/.test(error.message) ? "clipped" : /no word|no sound/.test(error.message) && "silent";
    complain(known ? new Error(say(known)) : error);
  } finally {
    button.ariaBusy = null;
    hint();
  }
}

async function deal() {
  const cards = await api(`game/cards?${query()}`);
  $("#words").replaceChildren(...cards.map((card) => new Option(card.word)));
  $("#cards").replaceChildren(
    ...cards.map((card) => {
      const button = make("button", { onclick: () => show(card) });
      button.append(make("span", { className: "picture", textContent: card.picture, ariaHidden: "true" }), card.word);
      return button;
    }),
  );
}

async function list(speaker = "") {
  const { decks, speakers } = await api("game");
  if (!$("#deck").length) $("#deck").append(...decks.map((name) => new Option(name, name)));
  $("#speaker").replaceChildren(make("option", { value: "" }, "anyone"), ...speakers.map((name) => new Option(name, name)));
  $("#speaker").value = speakers.find((name) => name === speaker.trim().toLowerCase()) ?? "";
}

$("#listen").onclick = async () => {
  const answer = await heard(`game/answer?${query({ speaker: $("#speaker").value })}`, $("#listen"));
  if (answer?.card) show(answer.card);
  else if (answer) hint("sayAgain");
};
$("form").onsubmit = async (event) => {
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(event.target));
  if (!(await heard(`game/takes?${fields}`, $("form button")))) return;
  saved.set(`${fields}`, (saved.get(`${fields}`) ?? 0) + 1);
  $("output").value = `${say("saved")} ${saved.get(`${fields}`)}`;
  list(fields.get("speaker")).catch(complain);
};
$("audio").onerror = () => api($("audio").getAttribute("src").slice(4)).catch(complain); // which says why
$("#again").onclick = () => sound();
$("#story").onclick = () => sound({ about: 1 });
$("#deck").onchange = () => deal().catch(complain);
list().then(deal).catch(complain);
