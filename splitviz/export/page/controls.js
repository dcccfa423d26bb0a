// The bar under the picture, the caption as text, and the notices.
const controls = (() => {
  const IDLE_AFTER = 2500; // milliseconds
  const seek = byId("seek"), bar = byId("controls");
  const marks = steps.map(({ first, last, opensChapter }) => {
    const mark = byId("marks").appendChild(document.createElement("i"));
    mark.classList.toggle("chapter", opensChapter);
    mark.style.left = `${(100 * first) / (lastFrame + 1)}%`;
    mark.style.width = `calc(${(100 * (last + 1 - first)) / (lastFrame + 1)}% - ${steps.length > 30 ? 1 : 4}px)`;
    return mark;
  });
  let shown = null, idleTimer = 0;

  function show() {
    const step = player.step(), at = player.isFresh() ? 0 : player.frame();
    root.classList.toggle("playing", player.isPlaying());
    byId("play").setAttribute("aria-label", player.isPlaying() ? root.dataset.pause : root.dataset.play);
    byId("previous").setAttribute("aria-disabled", player.frame() === 0);
    byId("next").setAttribute("aria-disabled", at === lastFrame);
    byId("clock").textContent = `${clock(at + 1)} / ${clock(lastFrame + 1)}`;
    seek.value = at;
    for (const { index, first, last, source } of steps) {
      marks[index].style.setProperty("--played", `${100 * clamp((at - first) / (last - first), 0, 1)}%`);
      marks[index].classList.toggle("arrived", source !== null);
    }
    showNotice(step);
    if (step !== shown) announce(step);
  }

  function showNotice(step) {
    const trouble = videos.trouble(step), posterWillDo = player.isFresh() && trouble === "loading";
    for (const id of ["loading", "stalled", "missing", "unplayable"]) byId(id).hidden = id !== trouble || posterWillDo;
    byId("loading").lastElementChild.value = pieces.count / (step.index + 1);
    byId("cut-short").hidden = !pieces.isCutShort;
  }

  function announce(step) {
    shown = step;
    const number = step.index + 1;
    byId("count").textContent = `${number} / ${steps.length}`;
    byId("caption").textContent = step.line.querySelector(".words").textContent;
    seek.setAttribute("aria-valuetext", root.dataset.step.replaceAll("{number}", number).replaceAll("{count}", steps.length));
  }

  function fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) root.requestFullscreen();
  }

  function wake() {
    root.classList.remove("idle");
    clearTimeout(idleTimer);
    // The picture grows when the bar goes, so that has to wait for a finger or a drag to end.
    idleTimer = setTimeout(() => (root.matches(".pressed") ? wake() : root.classList.add("idle")), IDLE_AFTER);
  }

  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && wake());
  root.addEventListener("click", wake);
  bar.addEventListener("focusin", wake);
  root.addEventListener("pointerdown", () => root.classList.add("pressed"));
  for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => root.classList.remove("pressed"));

  new ResizeObserver(() => root.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);

  seek.max = lastFrame;
  seek.addEventListener("input", () => {
    address.hold();
    player.restOn(Number(seek.value));
  });
  byId("play").addEventListener("click", player.toggle);
  byId("next").addEventListener("click", player.next);
  byId("previous").addEventListener("click", player.previous);
  byId("full-screen").addEventListener("click", fullScreen);
  byId("full-screen").hidden = !document.fullscreenEnabled;
  on("change", show);
  wake();

  return { fullScreen };
})();
