// Choosing a video, following its tasks, and downloading the results.
import { $, api, complain, label, make, say } from "./common.js";
import { lines, show } from "./transcript.js";

const video = $("video");
const isBusy = (task) => task.state === "queued" || task.state === "working";
let id = new URLSearchParams(location.search).get("project");
let project, mostBytes, upload, timer, unplayable, lost;
let turn = Promise.resolve();

// Requests go one at a time, so that an older answer never overwrites a newer one.
const inTurn = (work) => (turn = turn.then(work).catch(complain));
const file = (kind) => `api/projects/${id}/files/${kind}`;

function send(path, method, change, onSaved) {
  return inTurn(async () => {
    const answer = await api(`projects/${id}/lines/${path}`, method, JSON.stringify(change));
    onSaved?.();
    complain();
    update(answer, 0);
  });
}

function refresh() {
  clearTimeout(timer);
  return inTurn(async () => {
    const first = Math.max(0, lines.length - 1);
    timer = setTimeout(refresh, 2000);
    const wasLost = lost;
    lost = true;
    const answer = await api(`projects/${id}?from=${first}`);
    lost = false;
    if (wasLost) complain();
    const shifted = first && answer.lines[0]?.id !== lines[first].id; // edited in another tab
    update(...(shifted ? [await api(`projects/${id}`), 0] : [answer, first]));
  });
}

function update(answer, first) {
  const changed = answer.revision !== project?.revision;
  project = answer;
  if (changed) show(project.lines, project.cues, first, send);
  $("#name").textContent = project.name;
  const tasks = Object.entries(project.tasks);
  const busy = tasks.find(([, task]) => isBusy(task))?.[1];
  const { state, error } = project.tasks.subtitles;
  label($("#state"), busy?.state ?? (state === "done" && !lines.length ? "noSpeech" : state));
  $("progress").hidden = $("#cancel").hidden = !busy;
  if (busy && project.duration) $("progress").value = busy.seconds / project.duration;
  $("#resume").hidden = Boolean(busy) || state === "done";
  const failed = error ? "subtitles" : tasks.findLast(([, task]) => task.error)?.[0];
  if (failed) complain(new Error(`${say(failed)}: ${project.tasks[failed].error}`));
  $("#downloads").hidden = !lines.length;
  for (const button of $("#videos").children) {
    const kind = button.dataset.say;
    button.disabled = isBusy(project.tasks[kind] ?? {});
    if (button.wanted && !button.disabled && project.ready.includes(kind)) make("a", { href: file(kind), download: "" }).click();
    button.wanted &&= button.disabled;
  }
  if (unplayable) makePlayable();
  clearTimeout(timer);
  if (busy) timer = setTimeout(refresh, lines.length ? 1000 : 200);
}

function makePlayable() {
  if (project.ready.includes("playable")) {
    unplayable = false;
    video.src = file("playable");
  } else if (!project.tasks.playable && !project.tasks.subtitles.error) start("playable");
}

async function start(kind, button = {}) {
  complain();
  await inTurn(async () => {
    await api(`projects/${id}/tasks/${kind}`, "POST");
    button.wanted = true;
  });
  refresh();
}

function noteUnplayable() {
  unplayable = !video.src.endsWith("playable");
  if (unplayable && project) makePlayable();
}

function enter(source) {
  $("#home").hidden = true;
  $("#downloads").hidden = !lines.length;
  $("#studio").hidden = false;
  video.src = source;
}

function watch() {
  for (const kind of ["srt", "vtt", "txt", "handout", "summary", "memory"]) {
    const target = kind === "handout" ? "_blank" : "";
    $("#texts").append(make("a", { href: file(kind), className: "button", target }, kind));
  }
  for (const kind of ["subtitled", "burned", "dubbed"]) {
    $("#videos").append(make("button", { onclick: (event) => start(kind, event.target) }, kind));
  }
  refresh();
}

async function take(chosen) {
  if (!chosen || id || upload) return;
  if (chosen.size > mostBytes) return complain(new Error(`${say("tooLarge")} (${mostBytes / 1e6} MB)`));
  complain();
  enter(URL.createObjectURL(chosen));
  video.play().catch(() => {});
  $("#name").textContent = chosen.name;
  label($("#state"), "uploading");
  upload = new AbortController();
  try {
    ({ id } = await api(`projects?name=${encodeURIComponent(chosen.name)}`, "POST", chosen, upload.signal));
    history.pushState(null, "", `?project=${id}`);
    watch();
  } catch (error) {
    video.pause();
    upload = null;
    await home();
    complain(error);
  }
}

async function home() {
  $("#studio").hidden = true;
  $("#home").hidden = false;
  const answer = await api("projects");
  mostBytes = answer.most_bytes;
  $("#projects").replaceChildren(
    ...answer.projects.map(({ id, name }) => {
      const onclick = () => confirm(say("reallyRemove")) && api(`projects/${id}`, "DELETE").then(home, complain);
      const item = make("li");
      item.append(make("a", { href: `?project=${id}`, textContent: name }), make("button", { onclick }, "remove"));
      return item;
    }),
  );
}

video.onerror = noteUnplayable;
video.onloadeddata = () => {
  // A browser may play half of a file in silence: its sound and no picture, or the reverse.
  const soundOnly = /\.(aac|flac|m4a|m4b|mka|mp3|oga|ogg|opus|wav|weba)$/i.test($("#name").textContent);
  const mute = video.webkitAudioDecodedByteCount === 0 || video.mozHasAudio === false;
  if (mute || (!video.videoWidth && !soundOnly)) noteUnplayable();
};
$("#choose").onclick = () => $("#file").click();
$("#file").onchange = (event) => take(event.target.files[0]);
$("#cancel").onclick = () => (id ? inTurn(() => api(`projects/${id}/cancel`, "POST")).then(refresh) : upload.abort());
$("#resume").onclick = () => start("subtitles");
ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
ondrop = (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]);
};
onpopstate = () => location.reload();
onbeforeunload = () => void document.activeElement.blur();

if (id) {
  id = encodeURIComponent(id);
  watch();
  turn.then(() => (project ? enter(file(project.ready.includes("playable") ? "playable" : "source")) : home()));
} else home().catch(complain);
