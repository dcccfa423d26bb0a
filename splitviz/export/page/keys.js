// The keyboard and the clicker. A list, the knob or a question gets each key first, and may keep it.
{
  const once = {
    ArrowRight: player.next, ArrowDown: player.next, PageDown: player.next, Enter: player.next,
    ArrowLeft: player.previous, ArrowUp: player.previous, PageUp: player.previous,
    Home: () => player.restOn(0), End: () => player.restOn(lastFrame),
    " ": player.toggle, k: player.toggle, f: controls.fullScreen, t: lists.toggle, c: lists.toggleChapters,
  };
  const shifted = {
    ArrowRight: () => player.restOn(player.frame() + 1),
    ArrowLeft: () => player.restOn(player.frame() - 1),
  };
  // A control keeps the focus after a click, but is only meant by Space or Enter if keys have led to it.
  // :focus-visible cannot tell, since it turns true with the very key that is pressed.
  let clicked = null, isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true), true);
  addEventListener("keydown", () => (isPointing = false), true);
  addEventListener("focusin", (event) => (clicked = isPointing ? event.target : null));
  addEventListener("pointerup", () => (clicked = document.activeElement));

  function pressesControl({ key, target }) {
    if (key === "Enter" && target.matches("a")) return true;
    const pressable = { Enter: "button", " ": "button, [type=checkbox]" }[key];
    return pressable !== undefined && target.matches(pressable) && target !== clicked;
  }

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const frameByFrame = event.shiftKey && shifted[key];
    if (!(key in once) || (pressesControl(event) && !event.repeat)) return;
    event.preventDefault();
    if (frameByFrame) frameByFrame();
    else if (!event.repeat) once[key]();
  });
  // Firefox presses a button as Space comes up, whatever became of it going down.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target === clicked) event.preventDefault();
  });
}
