// Each step has an address. Stepping rewrites it, and only a jump from a list adds to the history.
const address = (() => {
  const TOO_SOON = 350; // milliseconds: Safari refuses more than a hundred changes in half a minute
  let written = null, isHeld = false, timer = 0;

  function write(step, method = "replaceState") {
    written = step;
    try {
      history[method](null, "", location.href.split("#")[0] + step.address);
    } catch (error) {
      if (error.name !== "SecurityError") throw error; // some frames have no address of their own
    }
  }

  function follow() {
    if (!player.isFresh() && player.step() !== written) write(player.step());
  }

  // A step that a later version has lost leads to its chapter.
  function named(hash) {
    const encoded = (text) => new URL(text, "file:///").hash;
    const find = (text) => steps.find((step) => encoded(step.address) === encoded(text));
    return find(hash) ?? find(hash.slice(0, hash.lastIndexOf("/")) || "#");
  }

  function open() {
    const step = location.hash ? named(location.hash) : null;
    if (step) player.restOn(step.last);
    else if (!player.isFresh()) player.restOn(steps[0].last);
  }

  on("change", () => isHeld || follow());
  addEventListener("hashchange", open);

  return {
    open,

    // A frame shares its history with the page around it, whose Back button is not ours to take.
    jump(step, move) {
      if (!isEmbedded && step !== player.step()) write(step, "pushState");
      move();
    },

    // While the scrubber runs through many steps.
    hold() {
      isHeld = true;
      clearTimeout(timer);
      timer = setTimeout(() => {
        isHeld = false;
        follow();
      }, TOO_SOON);
    },
  };
})();
