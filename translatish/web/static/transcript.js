// The English and Hindi panes: a row for each line, which follows the player and can be edited.
import { $, relabel } from "./common.js";

const list = $("#lines");
const video = $("video");
const track = video.addTextTrack("subtitles", "हिंदी", "hi");
track.mode = "showing";
const rows = new Map();
export let lines = [];

const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);

// `fresh` and `cues` replace everything from line `first` on. `send` posts a change to a line.
export function show(fresh, cues, first, send) {
  const from = first ? lines[first].start : 0;
  lines = [...lines.slice(0, first), ...fresh];
  const ids = new Set(lines.map((line) => line.id));
  for (const [id, row] of rows) if (!ids.has(id) && rows.delete(id)) row.remove();
  let above = rows.get(lines[first - 1]?.id);
  for (const line of fresh) {
    if (!rows.has(line.id)) rows.set(line.id, newRow(line.id, send));
    const row = rows.get(line.id);
    const place = above ? above.nextElementSibling : list.firstElementChild;
    if (place !== row) list.insertBefore(row, place);
    fill(row, line);
    above = row;
  }
  for (const cue of [...track.cues]) if (cue.endTime > from + 0.01) track.removeCue(cue);
  for (const cue of cues) track.addCue(new VTTCue(...cue));
  follow();
}

function fill(row, line) {
  for (const field of ["english", "hindi", "start", "end"]) {
    // What someone is typing, or could not save, stays.
    const input = $(`.${field}`, row);
    if (!row.line || input.value === String(row.line[field]) || input.sent === input.value) {
      if (input.value !== String(line[field])) input.value = line[field];
      input.sent = null;
    }
  }
  row.line = line;
  $(".seek", row).textContent = clock(line.start);
  for (const mark of ["doubtful", "fast", "edited"]) $(`.${mark}`, row).hidden = !line[mark];
}

function newRow(id, send) {
  const row = $("#line").content.firstElementChild.cloneNode(true);
  relabel(row);
  let cut = {};
  const save = async (field) => {
    const input = $(`.${field}`, row);
    const value = input.value;
    if (value === String(row.line[field]) || value === input.sending) return;
    input.sending = value;
    await send(`${id}`, "PATCH", { [field]: input.type === "number" ? input.valueAsNumber : value }, () => (input.sent = value));
    input.sending = null;
  };
  for (const field of ["english", "hindi", "start", "end"]) {
    const input = $(`.${field}`, row);
    input.onblur = () => {
      if (input.type !== "number") {
        const before = input.value.slice(0, input.selectionStart).match(/\S+/g)?.length ?? 0;
        cut = before && before < input.value.match(/\S+/g).length ? { [field]: before } : {};
      }
      save(field);
    };
    input.onkeydown = (event) => {
      if (event.key === "Escape") input.value = row.line[field];
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      save(field);
    };
  }
  row.addEventListener("focusin", () => {
    $(".open", list)?.classList.remove("open");
    row.classList.add("open");
  });
  row.onclick = (event) => {
    if (!event.target.closest(".tools")) video.currentTime = row.line.start + 0.001;
  };
  $(".split", row).onclick = () => send(`${id}/split`, "POST", cut);
  $(".merge", row).onclick = () => send(`${id}/merge`, "POST", {});
  return row;
}

function follow() {
  const row = rows.get(lines.findLast((line) => line.start <= video.currentTime)?.id);
  const before = $("[aria-current]", list);
  if (row === before) return;
  before?.removeAttribute("aria-current");
  row?.setAttribute("aria-current", "true");
  if (row && !list.matches(":hover") && !document.activeElement.matches("textarea, input")) {
    list.scrollTo({ top: row.offsetTop - list.clientHeight / 3, behavior: "smooth" });
  }
}

video.addEventListener("timeupdate", follow);
