// One video element, and which of its step's frames the browser has really drawn. That can lag behind
// `seeked`, and after a slow seek it can be the wrong one.
class Layer {
  step = null;
  presented = null;
  height = 0;

  constructor(video, changed) {
    this.video = video;
    const present = (frame) => {
      this.presented = frame;
      changed();
    };
    const watch = () => video.requestVideoFrameCallback((_, { mediaTime }) => {
      watch();
      if (this.step) present(this.step.first + Math.round(mediaTime * fps));
    });
    if (video.requestVideoFrameCallback) watch();
    else for (const kind of ["loadeddata", "seeked"]) video.addEventListener(kind, () => this.step && present(this.frame));
    for (const kind of ["loadedmetadata", "loadeddata", "canplay", "seeked"]) video.addEventListener(kind, changed);
  }

  // By its clock.
  get frame() {
    return Math.min(this.step.first + Math.floor(this.video.currentTime * fps + 1e-3), this.step.last);
  }

  get canSeek() {
    return this.video.readyState >= this.video.HAVE_METADATA && !this.video.seeking;
  }

  get hasFound() {
    return this.video.readyState >= this.video.HAVE_CURRENT_DATA && !this.video.seeking;
  }

  load(step) {
    this.step = step;
    this.presented = null;
    this.video.src = step.source;
    this.video.load(); // iOS ignores `preload`
  }

  // Well inside the frame, so that no rounding can land on its neighbour.
  seek(frame, share = 0.5) {
    this.presented = null;
    this.video.currentTime = (frame - this.step.first + share) / fps;
  }

  lieAt(height) {
    this.height = this.video.style.zIndex = height;
  }
}
