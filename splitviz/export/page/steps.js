// The steps, as the transcript lists them. Frames are counted through the whole programme.
const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const root = byId("player");
const fps = Number(root.dataset.fps);
const isEmbedded = window.parent !== window;

const steps = [...byId("transcript").querySelectorAll("[data-first]")].map((line, index) => ({
  line,
  index,
  address: line.getAttribute("href"),
  first: Number(line.dataset.first),
  still: Number(line.dataset.still),
  last: Number(line.dataset.last),
  opensChapter: line.closest("h2") !== null,
  source: null, // its video, once that has arrived
}));
const lastFrame = steps.at(-1).last;
const stepAt = (frame) => steps.find((step) => frame <= step.last);

function clock(frame) {
  const seconds = Math.floor(frame / fps);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// Nothing here imports what comes after it: a later part of the script listens instead.
const emit = (name) => root.dispatchEvent(new Event(`splitviz-${name}`));
const on = (name, listener) => root.addEventListener(`splitviz-${name}`, listener);
