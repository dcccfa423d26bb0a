"use strict";
const byId = (id) => document.getElementById(id);
const player = byId("player"), video = player.querySelector("video"), seek = byId("seek");
const stepwise = byId("stepwise").firstElementChild, transcript = byId("transcript");
const fps = Number(player.dataset.fps);
const steps = [...transcript.querySelectorAll("button")].map((line) => ({
  line,
  mark: byId("marks").appendChild(document.createElement("i")),
  first: Number(line.dataset.first),
  last: Number(line.dataset.last),
  still: Number(line.dataset.first) + Math.floor(line.dataset.moving * fps),
}));
const lastFrame = steps.at(-1).last;
let stopAt = null; // the frame that playing will rest on; null while at rest
let shown = null, idleTimer = 0, ticker = 0;

const frame = () => Math.min(Math.floor(video.currentTime * fps + 1e-3), stopAt ?? lastFrame);
const stepAt = (at) => steps.find((step) => at <= step.last);
const neighbour = (step, by) => steps[steps.indexOf(step) + by];
const clock = (at) => `${Math.floor(at / fps / 60)}:${String(Math.floor(at / fps) % 60).padStart(2, "0")}`;

function goTo(at) {
  // The middle of a frame, so that no rounding can land on its neighbour.
  video.currentTime = (Math.max(0, Math.min(at, lastFrame)) + 0.5) / fps;
}

function restOn(at) {
  stopAt = null;
  video.pause();
  goTo(at);
  show();
}

function playFrom(at) {
  goTo(at);
  stopAt = stepwise.checked ? stepAt(at).last : lastFrame;
  video.play().catch(() => {}); // a pause straight afterwards rejects it
  watch();
}

function toggle() {
  const at = frame();
  if (stopAt !== null) restOn(at);
  else if (at === lastFrame) playFrom(0);
  else playFrom(at === stepAt(at).last ? at + 1 : at);
}

// As in a slide show: finish what is moving, or else start what comes next.
function next() {
  const at = frame(), step = stepAt(at);
  if (at < Math.min(step.still, step.last)) stopAt === null ? playFrom(at) : restOn(step.last);
  else if (step.last < lastFrame) playFrom(step.last + 1);
  else restOn(lastFrame);
}

function previous() {
  restOn(neighbour(stepAt(frame()), -1)?.last ?? 0);
}

function watch() {
  cancelAnimationFrame(ticker);
  if (frame() === stopAt) restOn(stopAt);
  if (stopAt !== null) ticker = requestAnimationFrame(watch);
  show();
}

function show() {
  const at = frame(), step = stepAt(at);
  player.classList.toggle("playing", stopAt !== null);
  byId("play").setAttribute("aria-label", stopAt === null ? player.dataset.play : player.dataset.pause);
  byId("previous").setAttribute("aria-disabled", at === 0);
  byId("next").setAttribute("aria-disabled", at === lastFrame);
  byId("clock").textContent = `${clock(at + 1)} / ${clock(lastFrame + 1)}`;
  seek.value = at;
  for (const { mark, first, last } of steps) {
    mark.style.setProperty("--played", `${100 * Math.max(0, Math.min((at - first) / (last - first), 1))}%`);
  }
  if (step !== shown) announce(step);
}

function announce(step) {
  shown?.line.removeAttribute("aria-current");
  shown = step;
  step.line.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would also scroll a page that this one is embedded in.
  transcript.scrollTop = step.line.offsetTop - transcript.offsetTop - transcript.clientHeight / 3;
  const number = steps.indexOf(step) + 1;
  byId("count").textContent = `${number} / ${steps.length}`;
  byId("announcement").textContent = step.line.textContent;
  seek.setAttribute("aria-valuetext", player.dataset.step.replaceAll("{number}", number).replaceAll("{count}", steps.length));
}

function showTranscript(open = transcript.hidden) {
  transcript.hidden = !open;
  byId("show-transcript").setAttribute("aria-expanded", open);
  announce(stepAt(frame()));
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) player.requestFullscreen();
}

function wake() {
  player.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => player.classList.add("idle"), 2500);
}

const keys = {
  ArrowRight: next, ArrowDown: next, PageDown: next,
  ArrowLeft: previous, ArrowUp: previous, PageUp: previous,
  Home: () => restOn(0), End: () => restOn(lastFrame),
  " ": toggle, k: toggle, f: fullScreen, t: () => showTranscript(),
};
const shiftedKeys = { ArrowRight: () => restOn(frame() + 1), ArrowLeft: () => restOn(frame() - 1) };

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = (event.shiftKey && shiftedKeys[key]) || keys[key];
  const pressesControl = key === " " && event.target.matches("button, [type=checkbox]");
  if (!action || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
for (const kind of ["pointermove", "pointerdown", "focusin"]) player.addEventListener(kind, wake);
// A hidden tab gets no animation frames, but still has to stop at the step's end.
video.addEventListener("timeupdate", watch);
// Media keys and the browser itself can also start and stop the video.
for (const kind of ["play", "pause"]) {
  video.addEventListener(kind, () => { if (video.paused !== (stopAt === null)) toggle(); });
}
seek.addEventListener("input", () => restOn(Number(seek.value)));
stepwise.addEventListener("change", () => { if (stopAt !== null) playFrom(frame()); });
byId("screen").addEventListener("click", toggle);
byId("play").addEventListener("click", toggle);
byId("next").addEventListener("click", next);
byId("previous").addEventListener("click", previous);
byId("show-transcript").addEventListener("click", () => showTranscript());
byId("full-screen").addEventListener("click", fullScreen);
byId("full-screen").hidden = !document.fullscreenEnabled;

for (const { line, mark, first, last } of steps) {
  line.addEventListener("click", () => playFrom(first));
  mark.className = line.parentElement.className;
  mark.style.left = `${(100 * first) / (lastFrame + 1)}%`;
  mark.style.width = `calc(${(100 * (last + 1 - first)) / (lastFrame + 1)}% - ${steps.length > 30 ? 1 : 4}px)`;
}
seek.max = lastFrame;

// A blob seeks more dependably than a long data address does.
const encoded = atob(video.getAttribute("src").split(",")[1]), bytes = new Uint8Array(encoded.length);
for (let index = 0; index < bytes.length; index++) bytes[index] = encoded.charCodeAt(index);
video.controls = false;
video.preload = "auto";
video.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
showTranscript(matchMedia("(max-aspect-ratio: 4/5)").matches);
show();
wake();
