// Ask before a step, and mark the answer. Nothing is kept, so a reload asks afresh.
const quiz = (() => {
  const LETTERS = "abcdefghijklmnopqrstuvwxyz";
  const panel = byId("questions");
  const questions = [...panel.children].map((card) => ({
    card,
    before: steps[card.dataset.before],
    until: Number(card.dataset.until), // the last step of its clip: any of them may repeat the answer
    field: card.querySelector("input"),
    options: [...card.querySelectorAll(".option")],
    outcome: null, // "right", "wrong" or "shown"
    isPending: true,
  }));
  const seen = new Set();
  let open = null;

  const questionBefore = (step) => questions.find(({ before }) => before === step);
  const focus = (element) => element.focus({ preventScroll: true });

  function veil() {
    for (const { index, line } of steps) {
      const tells = questions.some(({ isPending, before, until }) => isPending && before.index <= index && index <= until);
      line.closest(".entry").classList.toggle("veiled", tells && !seen.has(index));
    }
  }

  // The card takes the focus, and not its field: a clicker's arrows still work, and a phone shows no keyboard yet.
  function show(question) {
    if (panel.contains(document.activeElement)) focus(root);
    open = question;
    for (const { card } of questions) card.hidden = card !== question?.card;
    panel.hidden = !question;
    root.classList.toggle("asking", Boolean(question));
    panel.scrollTop = 0;
    if (question) focus(question.card);
  }

  function ask(question) {
    player.restOn(question.before.first - 1);
    show(question);
  }

  function settle(outcome) {
    const { card, before, field, options } = open;
    Object.assign(open, { outcome, isPending: false });
    card.dataset.outcome = outcome;
    before.line.closest(".entry").previousElementSibling.dataset.outcome = outcome;
    for (const control of field ? [field] : options) control.disabled = true;
    card.querySelector(".not-a-number")?.setAttribute("hidden", "");
    const verdict = card.querySelector(".verdict");
    focus(verdict);
    const hidden = verdict.getBoundingClientRect().top - panel.getBoundingClientRect().top - panel.clientHeight / 2;
    if (hidden > 0) panel.scrollTop += hidden + panel.clientHeight / 4;
    veil();
  }

  function check() {
    const { card, field } = open, { point, value, seen, within } = field.dataset;
    const typed = numbers.read(field.value, point);
    card.querySelector(".not-a-number").hidden = typed !== null;
    field.setAttribute("aria-invalid", typed === null);
    if (!typed) focus(field);
    else settle(numbers.isRight(typed, { value: Number(value), seen: Number(seen), within: Number(within) }) ? "right" : "wrong");
  }

  function choose(option) {
    option.classList.add("chosen");
    settle(option.matches("[data-right]") ? "right" : "wrong");
  }

  function goOn() {
    const { before } = open;
    open.isPending = false;
    show(null);
    veil();
    player.start(before);
  }

  // Stepping on shows the answer first. A tap on the picture, or Space, does not give it away.
  player.holdsBack = (step, isStepping) => {
    const question = questionBefore(step);
    if (!question || (question === open ? question.outcome : !question.isPending)) return false;
    if (question !== open) ask(question);
    else if (!isStepping) focus(question.card);
    else if (question.field && numbers.read(question.field.value, question.field.dataset.point)) check();
    else settle("shown");
    return true;
  };

  // True if the key is the question's, and so not the player's.
  function takes(event) {
    const { key, target } = event, { field, options, outcome } = open;
    if (key === "Escape" && !event.isComposing) {
      goOn();
      return true;
    }
    if (outcome || key.startsWith("Page")) return false;
    if (field && key === "Enter" && !target.matches("button")) {
      if (!event.isComposing && !event.repeat) check();
      return true;
    }
    if (options.includes(target) && key.startsWith("Arrow")) {
      event.preventDefault();
      options[options.indexOf(target) + (["ArrowUp", "ArrowLeft"].includes(key) ? -1 : 1)]?.focus();
      return true;
    }
    if (field && (/^\S$/.test(key) || key === "Process") && !/^[ft]$/i.test(key)) field.focus();
    const option = key.length === 1 ? options[LETTERS.indexOf(key.toLowerCase())] : undefined;
    if (option) choose(option);
    return option !== undefined || document.activeElement === field;
  }

  addEventListener("keydown", (event) => {
    if (open && !event.ctrlKey && !event.metaKey && !event.altKey && takes(event)) event.stopPropagation();
  }, true);
  const actions = { check, option: choose, tell: () => settle("shown"), skip: goOn, "go-on": goOn };
  panel.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    // The buttons change under the second half of a double click.
    if (button && event.detail < 2) actions[button.classList[0]](button);
  });
  // The step before may be played again, or dragged, with the question beside it.
  on("change", () => {
    const { index } = player.step();
    if (open && (index !== open.before.index - 1 || player.frame() === 0)) show(null);
    if (seen.has(index)) return;
    seen.add(index);
    veil();
  });

  return { askAgain: (step) => ask(questionBefore(step)) };
})();
