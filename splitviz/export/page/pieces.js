// Each step's video follows this script in the file, and is taken in as soon as the browser has read it.
const pieces = {
  count: 0,
  isCutShort: false,
  isStalled: false,

  receive() {
    const caller = document.currentScript, holder = caller.previousElementSibling;
    const letters = atob(holder.textContent), bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    // The blob is then the only copy.
    holder.remove();
    caller.remove();
    steps[pieces.count++].source = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
    pieces.isStalled = false;
    emit("piece");
  },
};

// Chromium tells a page nothing when its line drops, so we look whether the piece being read still grows.
{
  const PATIENCE = 10_000; // milliseconds
  let before = null;
  const watch = setInterval(() => {
    const read = `${pieces.count} ${document.body.lastElementChild.lastChild?.length}`;
    pieces.isStalled = read === before;
    before = read;
    emit("piece");
  }, PATIENCE);

  document.addEventListener("readystatechange", () => {
    clearInterval(watch);
    pieces.isCutShort = pieces.count < steps.length;
    emit("piece");
  });
}
