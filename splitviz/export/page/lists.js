// The chapters and the transcript.
const lists = (() => {
  const panel = byId("lists"), chapters = byId("chapters"), transcript = byId("transcript");
  const hasChapters = chapters.children.length > 0;
  const upright = matchMedia("(max-aspect-ratio: 4/5)");
  const roomy = matchMedia("(min-width: 760px) and (min-height: 451px) and (not (display-mode: fullscreen))");
  let shown = null, isUnderPointer = false, isChoosing = false, isBrowsing = false;

  const openList = () => (chapters.hidden ? transcript : chapters);
  const linksOf = (list) => [...list.querySelectorAll("a")];
  const stepOf = (link) => steps.find((step) => step.address === link.getAttribute("href"));
  const current = (list) => list.querySelector("[aria-current]") ?? linksOf(list)[0];

  // A list is one stop for the Tab key, however long it is.
  function makeTabStop(list, chosen) {
    for (const link of linksOf(list)) link.tabIndex = link === chosen ? 0 : -1;
  }

  function mark(list, link) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "step");
    if (!list.contains(document.activeElement)) makeTabStop(list, current(list));
  }

  // Not scrollIntoView, which would also scroll a page that this one is embedded in.
  function scrollToCurrent() {
    const list = openList(), box = list.getBoundingClientRect(), line = current(list).getBoundingClientRect();
    if (line.top < box.top || line.bottom > box.bottom - box.height / 5) {
      list.scrollTop += line.top - box.top - box.height / 4;
    }
  }

  function follow() {
    if (player.step() === shown) return;
    shown = player.step();
    mark(transcript, shown.line);
    mark(chapters, linksOf(chapters).findLast((link) => stepOf(link).index <= shown.index));
    if (!isUnderPointer && !isChoosing && !isBrowsing) scrollToCurrent();
  }

  function choose(list) {
    for (const each of [chapters, transcript]) {
      each.hidden = each !== list;
      byId(`show-${each.id}`).setAttribute("aria-pressed", each === list);
    }
    scrollToCurrent();
  }

  function show(isOpen) {
    if (!isOpen && panel.contains(document.activeElement)) root.focus({ preventScroll: true });
    panel.hidden = !isOpen;
    byId("show-lists").setAttribute("aria-expanded", isOpen);
    scrollToCurrent();
  }

  function toggle(list = openList()) {
    const isOpen = panel.hidden || list !== openList();
    choose(list);
    show(isOpen);
    if (isOpen) current(list).focus({ preventScroll: true });
  }

  function suitTheScreen() {
    const wantsChapters = hasChapters && roomy.matches && !isEmbedded && !document.fullscreenElement;
    show(upright.matches || wantsChapters || !videos.hasDecoder());
  }

  function moveFocus(key) {
    const list = openList(), links = linksOf(list);
    const from = links.indexOf(list.contains(document.activeElement) ? document.activeElement : current(list));
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: links.length - 1 }[key];
    const link = links[clamp(to, 0, links.length - 1)];
    isBrowsing = true;
    makeTabStop(list, link);
    link.focus();
  }

  panel.addEventListener("keydown", (event) => {
    isBrowsing = false;
    if (!["ArrowUp", "ArrowDown", "Home", "End"].includes(event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveFocus(event.key);
  });
  panel.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail > 1) return; // the second half of a double click
    const step = stepOf(link);
    isChoosing = true;
    address.jump(step, () => (link.matches(".ask") ? quiz.askAgain(step) : player.start(step)));
    isChoosing = false;
  });
  panel.addEventListener("pointerenter", () => (isUnderPointer = true));
  panel.addEventListener("pointerleave", () => (isUnderPointer = false));
  root.addEventListener("pointerdown", () => (isBrowsing = false));
  for (const list of [chapters, transcript]) byId(`show-${list.id}`).addEventListener("click", () => choose(list));
  byId("show-lists").addEventListener("click", () => toggle());
  for (const query of [upright, roomy]) query.addEventListener("change", suitTheScreen);
  document.addEventListener("fullscreenchange", suitTheScreen);
  on("trouble", () => videos.hasDecoder() || show(true));
  on("change", follow);

  for (const link of linksOf(chapters)) link.dataset.time = clock(stepOf(link).first);
  byId("tabs").hidden = !hasChapters;
  choose(hasChapters ? chapters : transcript);
  suitTheScreen();

  return { toggle: () => toggle(), toggleChapters: () => hasChapters && toggle(chapters) };
})();
