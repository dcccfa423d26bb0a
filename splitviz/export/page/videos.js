// Put a frame on the screen. Each step is a video of its own, so playing cannot run into the next one.
// The videos lie in a pile, and one comes to the top only when it has drawn a frame that was asked for.
const videos = (() => {
  const PATIENCE = 250; // milliseconds for a frame to be drawn once it has been found
  const RETRIES = [0.6, 0.4]; // other places within a frame, since a seek to the same time is ignored
  let pile = [...byId("videos").querySelectorAll("video")].map((video) => new Layer(video, settle));
  let top = null, wanted = null, timer = 0, hasDecoded = false;
  let hasDecoder = pile[0].video.canPlayType('video/mp4; codecs="avc1.64001f"') !== "";
  let isLocked = !pile[0].video.muted;
  const asked = new Set(); // frames of the wanted step: in a drag, any of them is worth showing
  const broken = new Set();

  const holding = (step) => pile.find((layer) => layer.step === step);
  const play = (video) => video.play().catch((error) => error.name === "NotAllowedError" && emit("interrupted"));

  function layerFor(step) {
    const [lowest] = pile.filter((layer) => layer !== top).sort((one, other) => one.height - other.height);
    if (!holding(step)) lowest.load(step);
    return holding(step);
  }

  function prepare(step) {
    if (!step?.source || broken.has(step)) return;
    const layer = layerFor(step);
    if (layer.frame !== step.first && layer.canSeek) layer.seek(step.first);
  }

  function raise(layer) {
    if (layer !== top) layer.lieAt((top?.height ?? 1) + 1); // the poster lies at 1
    top = layer;
    prepare(steps[layer.step.index + 1]);
  }

  // A seek waits for the one before, and goes to the newest frame wanted, so that a drag builds no queue.
  function seek(layer) {
    const { frame, isPlaying } = wanted;
    wanted.isSought = true;
    asked.add(frame);
    const isThere = layer.frame === frame && (isPlaying ? !layer.video.ended : layer.presented === frame);
    if (!isThere) layer.seek(frame);
  }

  // A hidden tab draws nothing, so in the end the clock is believed.
  function insist(layer) {
    const share = wanted.isPlaying ? undefined : RETRIES[wanted.retries++];
    if (share) layer.seek(wanted.frame, share);
    else raise(layer);
  }

  // Take whatever next action brings the screen nearer to what is wanted.
  function settle() {
    clearTimeout(timer);
    if (!hasDecoder) return;
    if (!wanted) return prepare(steps[0]);
    const { step, frame, isPlaying } = wanted;
    for (const layer of pile) if (layer.step !== step || !isPlaying) layer.video.pause();
    if (!step.source || broken.has(step)) return;
    const layer = layerFor(step);
    if (!wanted.isSought && layer.canSeek) seek(layer);
    if (isPlaying && !wanted.isStarted) play(layer.video);
    wanted.isStarted = true;
    const { presented } = layer;
    const isShown = wanted.isSought && presented !== null && (isPlaying ? presented >= frame : presented === frame);
    if (isShown || asked.has(presented)) raise(layer);
    if (!isShown && layer.hasFound) timer = setTimeout(insist, PATIENCE, layer);
  }

  // iOS plays sound only from an element that a tap has started, and later steps may start without one.
  // Starting the one on show could rewind it, so unless it is about to play it is not used again.
  function unlock() {
    isLocked = false;
    if (top && top.step !== wanted.step) pile = pile.filter((layer) => layer !== top);
    for (const { video } of pile.filter((layer) => layer !== top)) {
      video.play().catch(() => {});
      video.pause();
    }
  }

  function fail(layer) {
    if (!layer.step) return;
    clearTimeout(timer);
    broken.add(layer.step);
    hasDecoder = hasDecoded;
    layer.step = null;
    layer.video.pause();
    emit("trouble");
  }

  for (const layer of pile) {
    const { video } = layer, isPlayingIt = () => wanted?.isPlaying && layer.step === wanted.step;
    video.addEventListener("error", () => fail(layer));
    video.addEventListener("loadeddata", () => {
      if (video.videoWidth) hasDecoded = true;
      else fail(layer); // a browser may play the sound alone
    });
    video.addEventListener("ended", () => isPlayingIt() && wanted.isSought && video.ended && emit("ended"));
    // A call, or the browser itself, can stop the video.
    video.addEventListener("pause", () => isPlayingIt() && video.paused && !video.ended && emit("interrupted"));
  }
  on("piece", settle);

  return {
    show(frame, isPlaying) {
      const step = stepAt(frame);
      if (step !== wanted?.step || top?.step === step) asked.clear();
      wanted = { step, frame, isPlaying, isSought: false, isStarted: false, retries: 0 };
      broken.delete(step); // a phone may only have taken its decoder away for a while
      if (isPlaying && isLocked) unlock();
      settle();
    },

    // How far playing has come.
    frame: () => (wanted.isSought ? holding(wanted.step)?.frame : null) ?? wanted.frame,

    // Why a step cannot be shown: the id of a notice, or null.
    trouble(step) {
      if (!hasDecoder || broken.has(step)) return "unplayable";
      if (step.source) return null;
      if (pieces.isCutShort) return "missing";
      return pieces.isStalled ? "stalled" : "loading";
    },

    hasDecoder: () => hasDecoder,
  };
})();
