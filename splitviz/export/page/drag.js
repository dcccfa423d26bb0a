// A click in the picture plays or pauses. In a step that sweeps something, a drag picks one of its values.
{
  const LEAST_DRAG = { mouse: 4, pen: 6, touch: 8 }; // pixels: a click seldom holds quite still
  const SAME_PLACE = 0.0005; // of the picture
  const handles = JSON.parse(byId("handles").textContent);
  const area = byId("screen"), knob = byId("knob");
  let press = null, wasDragged = false;

  const handleNow = () => handles.find(({ first, last }) => first <= player.frame() && player.frame() <= last);
  const stopNow = (handle) => handle.stops.findLast((stop) => stop.first <= player.frame()) ?? handle.stops[0];
  const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

  function nearest(handle, { clientX, clientY }) {
    const { left, top, width, height } = byId("picture").getBoundingClientRect();
    const place = least(handle.stops, ({ x, y }) => Math.hypot(left + x * width - clientX, top + y * height - clientY));
    const there = handle.stops.filter(({ x, y }) => Math.hypot(x - place.x, y - place.y) < SAME_PLACE);
    return least(there, (stop) => Math.abs(stop.frame - player.frame()));
  }

  // The way that the knob mostly goes as the step plays: 1 or -1 along one axis, and 0 along the other.
  function heading({ stops }) {
    const moves = (axis) => stops.slice(1).reduce((sum, stop, at) => sum + Math.sign(stop[axis] - stops[at][axis]), 0);
    const right = moves("x"), down = moves("y");
    return Math.abs(down) > Math.abs(right) ? { right: 0, down: Math.sign(down) } : { right: Math.sign(right) || 1, down: 0 };
  }

  function pick(stop) {
    if (player.isPlaying() || player.frame() !== stop.frame) player.restOn(stop.frame);
  }

  function show() {
    const handle = videos.trouble(player.step()) ? undefined : handleNow();
    if (!handle && document.activeElement === knob) root.focus({ preventScroll: true });
    knob.hidden = !handle;
    byId("hint").lastElementChild.textContent = handle?.hint ?? "";
    area.classList.toggle("draggable", Boolean(handle));
    if (!handle) return;
    const stop = stopNow(handle), at = player.frame(), isUpright = heading(handle).down !== 0;
    // A knob would lag behind a sweep, or lie on whatever has taken its track's place.
    const isMoving = player.isPlaying() && at < player.step().still;
    knob.classList.toggle("away", isMoving || at < stop.first || at > stop.last);
    area.classList.toggle("upright", isUpright);
    knob.style.left = `${100 * stop.x}%`;
    knob.style.top = `${100 * stop.y}%`;
    knob.setAttribute("aria-label", handle.name);
    knob.setAttribute("aria-orientation", isUpright ? "vertical" : "horizontal");
    knob.setAttribute("aria-valuemax", handle.stops.length);
    knob.setAttribute("aria-valuenow", handle.stops.indexOf(stop) + 1);
    knob.setAttribute("aria-valuetext", stop.value);
  }

  // Page Up and Page Down are left to the clicker.
  knob.addEventListener("keydown", (event) => {
    const handle = handleNow(), { right, down } = heading(handle);
    const rightward = right || 1, upward = -down || 1;
    const moves = { ArrowRight: rightward, ArrowLeft: -rightward, ArrowUp: upward, ArrowDown: -upward, Home: -Infinity, End: Infinity };
    if (event.key.startsWith("Page") || event.key === "Escape") root.focus({ preventScroll: true });
    if (!(event.key in moves) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    pick(handle.stops[clamp(handle.stops.indexOf(stopNow(handle)) + moves[event.key], 0, handle.stops.length - 1)]);
  });

  area.addEventListener("pointerdown", (event) => {
    wasDragged = false;
    press = event.isPrimary && event.button === 0 && !knob.hidden ? { event, handle: handleNow() } : null;
  });
  addEventListener("pointermove", (event) => {
    if (press?.event.pointerId !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (!wasDragged && distance < LEAST_DRAG[event.pointerType]) return;
    if (!wasDragged) area.setPointerCapture(event.pointerId);
    wasDragged = true;
    area.classList.add("dragging");
    pick(nearest(press.handle, event));
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, () => {
      press = null;
      area.classList.remove("dragging");
    });
  }
  area.addEventListener("click", (event) => {
    if (!wasDragged && event.target !== knob) player.toggle();
  });
  on("change", show);
}
