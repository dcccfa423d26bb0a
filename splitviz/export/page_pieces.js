// Each step's video follows this script in the file, and is taken in as soon as the browser has read it.
const pieces = {
  count: 0,
  isCutShort: false,

  receive() {
    const caller = document.currentScript, holder = caller.previousElementSibling;
    const letters = atob(holder.textContent), bytes = new Uint8Array(letters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
    // The blob is then the only copy.
    holder.remove();
    caller.remove();
    steps[pieces.count++].source = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
    emit("piece");
  },
};

// The state changes when the file ends, also if the line has dropped or the download was stopped.
document.addEventListener("readystatechange", () => {
  pieces.isCutShort = pieces.count < steps.length;
  emit("piece");
});
