// Where the lesson is, and what each command does from there.
const player = (() => {
  const stepwise = byId("stepwise").firstElementChild;
  // Until the first command the poster shows, and that is the first step's last frame.
  let resting = steps[0].last, isPlaying = false, isFresh = true, ticker = 0;

  const frame = () => (isPlaying ? videos.frame() : resting);
  const step = () => stepAt(frame());
  const isHopeless = (target) => ["missing", "unplayable"].includes(videos.trouble(target));

  function tick() {
    cancelAnimationFrame(ticker);
    if (isPlaying) ticker = requestAnimationFrame(tick);
    emit("change");
  }

  function go(to, playing) {
    if (!videos.hasDecoder()) return;
    resting = clamp(to, 0, lastFrame);
    isPlaying = playing && videos.trouble(stepAt(resting)) !== "missing";
    isFresh = false;
    videos.show(resting, isPlaying);
    tick();
  }

  const restOn = (to) => go(to, false);

  function start(target, isStepping = false) {
    if (videos.hasDecoder() && !player.holdsBack(target, isStepping)) go(target.first, true);
  }

  function toggle() {
    const at = frame(), current = step();
    if (isPlaying) restOn(at);
    else if (isFresh || at === lastFrame) start(steps[0]);
    else if (at === current.last) start(steps[current.index + 1]);
    else go(at, true);
  }

  // As in a slide show: finish what is moving, or else start what comes next.
  function next() {
    const at = frame(), current = step(), following = steps[current.index + 1];
    const isUnfinished = at < Math.min(current.still, current.last) && !isHopeless(current);
    if (isUnfinished && isPlaying) restOn(current.last);
    else if (isUnfinished) go(at, true);
    else if (following) start(following, true);
    else if (isFresh) start(current);
    else restOn(lastFrame);
  }

  function stopIfHopeless() {
    if (isPlaying && isHopeless(step())) isPlaying = false;
    tick();
  }

  on("ended", () => {
    const current = step(), following = steps[current.index + 1];
    if (following && !stepwise.checked) start(following);
    if (isPlaying && step() === current) restOn(current.last);
  });
  on("interrupted", () => isPlaying && restOn(frame()));
  on("trouble", stopIfHopeless);
  on("piece", stopIfHopeless);

  return {
    frame, step, restOn, start, toggle, next,
    previous: () => restOn(step().first - 1),
    isPlaying: () => isPlaying,
    isFresh: () => isFresh,
    holdsBack: () => false, // the questions put their own here
  };
})();

// Media keys would otherwise rewind a video that has ended.
navigator.mediaSession?.setActionHandler("play", () => player.isPlaying() || player.toggle());
