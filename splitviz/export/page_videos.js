// Put a frame on the screen. Each step is a video of its own, so playing cannot run into the next one.
// Three elements lie in a pile, and one comes to the top only when it has the frame that is wanted.
const videos = (() => {
  const pile = [...byId("videos").querySelectorAll("video")].map((video) => ({
    video,
    step: null,
    height: 0,
    hasSought: false, // for a wanted frame, and not just to be ready
  }));
  const broken = new Set();
  let top = null, wanted = null, isUnlocked = false;
  let hasDecoder = pile[0].video.canPlayType('video/mp4; codecs="avc1.64001f"') !== "";
  let hasDecoded = false;

  const holding = (step) => pile.find((layer) => layer.step === step);
  const frameOf = ({ video, step }) => Math.min(step.first + Math.floor(video.currentTime * fps + 1e-3), step.last);
  const play = (video) => video.play().catch((error) => error.name === "NotAllowedError" && emit("interrupted"));

  function load(step) {
    const [layer] = pile.filter((each) => each !== top).sort((one, other) => one.height - other.height);
    Object.assign(layer, { step, hasSought: false });
    layer.video.src = step.source;
    layer.video.load(); // iOS ignores `preload`
    return layer;
  }

  function prepare(step) {
    if (!step?.source || broken.has(step)) return;
    const layer = holding(step) ?? load(step);
    if (layer.video.currentTime > 0) {
      layer.hasSought = false;
      layer.video.currentTime = 0;
    }
  }

  function raise(layer) {
    if (layer === top) return;
    layer.height = (top?.height ?? 1) + 1; // the poster lies at 1
    layer.video.style.zIndex = layer.height;
    top = layer;
  }

  // A seek waits for the one before, and goes to the newest frame wanted, so that a drag builds no queue.
  function seek(layer) {
    const { video, step } = layer;
    if (video.readyState < video.HAVE_METADATA || video.seeking) return;
    wanted.isSought = true;
    const isThere = frameOf(layer) === wanted.frame && !video.ended;
    const isShown = video.paused && video.readyState >= video.HAVE_CURRENT_DATA;
    if (isThere && (wanted.isPlaying || isShown)) return;
    layer.hasSought = true;
    // The middle of a frame, so that no rounding can land on its neighbour.
    video.currentTime = (wanted.frame - step.first + 0.5) / fps;
  }

  // Take whatever next action brings the screen nearer to what is wanted.
  function settle() {
    if (!hasDecoder) return;
    if (!wanted) return prepare(steps[0]);
    const { step, isPlaying } = wanted;
    for (const layer of pile) if (layer.step !== step) layer.video.pause();
    if (!step.source || broken.has(step)) return;
    const layer = holding(step) ?? load(step), { video } = layer;
    if (!wanted.isSought) seek(layer);
    if (!isPlaying) video.pause();
    else if (video.paused && !wanted.isStarted) play(video);
    wanted.isStarted = true;
    if (wanted.isSought && !video.seeking && video.readyState >= video.HAVE_CURRENT_DATA) {
      raise(layer);
      prepare(steps[step.index + 1]);
    }
  }

  // iOS plays sound only from an element that a tap has started, and later steps may start without one.
  function unlock() {
    isUnlocked = true;
    for (const { video } of pile) {
      video.play().catch(() => {});
      video.pause();
    }
  }

  function fail(layer) {
    if (!layer.step) return;
    broken.add(layer.step);
    hasDecoder = hasDecoded;
    layer.step = null;
    layer.video.pause();
    emit("trouble");
  }

  for (const layer of pile) {
    const { video } = layer, isWanted = () => wanted !== null && layer.step === wanted.step;
    video.addEventListener("error", () => fail(layer));
    video.addEventListener("loadedmetadata", () => {
      if (!video.videoWidth) fail(layer); // a browser may play the sound alone
      settle();
    });
    video.addEventListener("loadeddata", () => {
      hasDecoded ||= video.videoWidth > 0;
      settle();
    });
    video.addEventListener("canplay", settle);
    video.addEventListener("seeked", () => {
      if (isWanted() && layer.hasSought && !video.seeking) raise(layer);
      settle();
    });
    video.addEventListener("ended", () => {
      if (isWanted() && wanted.isPlaying && wanted.isSought && video.ended) emit("ended");
    });
    // A call, or the browser itself, can stop the video.
    video.addEventListener("pause", () => {
      if (isWanted() && wanted.isPlaying && video.paused && !video.ended) emit("interrupted");
    });
  }
  on("piece", settle);

  return {
    show(frame, isPlaying) {
      if (isPlaying && !isUnlocked) unlock();
      wanted = { step: stepAt(frame), frame, isPlaying, isSought: false, isStarted: false };
      broken.delete(wanted.step); // a phone may only have taken its decoder away for a while
      settle();
    },

    // How far playing has come.
    frame() {
      const layer = holding(wanted.step);
      return layer && wanted.isSought ? frameOf(layer) : wanted.frame;
    },

    // Why a step cannot be shown: the id of a notice, or null.
    trouble(step) {
      if (!hasDecoder || broken.has(step)) return "unplayable";
      if (step.source) return null;
      return pieces.isCutShort ? "missing" : "loading";
    },

    hasDecoder: () => hasDecoder,
  };
})();
