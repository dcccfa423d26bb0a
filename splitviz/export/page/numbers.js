// Read a number as a student types it, and mark it.
const numbers = (() => {
  const NOISE = 1e-12; // what floats lose, as a share
  const grouped = (mark) => new RegExp(`^[1-9]\\d{0,2}(${mark}\\d{3})+$`);

  function tidied(typed) {
    return typed
      .replace(/[⁰¹²³⁴-⁹]/g, "^") // or 2² would become 22
      .replace(/[¼-¾⅐-⅞]/g, " $&") // and 1½ would become 11/2
      .normalize("NFKC")
      .replace(/[−–—‐]/g, "-")
      .replace(/[⁄∕÷]/g, "/")
      .replace(/[。٫]/g, ".")
      .replace(/^\s*[=≈]/, "")
      .trim();
  }

  // The whole part and the decimals. The language's decimal mark is always one. The other mark is one
  // too, as on a calculator, wherever it cannot be grouping thousands.
  function parted(figures, point) {
    const other = point === "." ? "," : ".";
    const isWhole = (part) => /^\d*$/.test(part) || grouped(`[${other} '’]`).test(part);
    if (isWhole(figures)) return [figures.replace(/\D/g, ""), ""];
    const [, whole, mark, decimals] = figures.match(/^(.*)([.,])(\d*)$/) ?? [];
    if (mark === undefined || whole.includes(mark) || !isWhole(whole)) return null;
    return [whole.replace(/\D/g, ""), decimals];
  }

  // Its value, the unit of its last digit, and how many significant figures it has.
  function decimal(text, point) {
    const [, figures, exponent = "0"] = text.trim().match(/^(.*?)(?:e([-+]?\d+))?$/is);
    const [whole, decimals] = parted(figures, point) ?? ["", ""];
    const digits = whole + decimals, power = Number(exponent) - decimals.length;
    if (!digits) return null;
    return { value: Number(`${digits}e${power}`), unit: 10 ** power, figures: digits.replace(/^0+/, "").length };
  }

  function fraction(text, point) {
    const [, whole = "0", ...parts] = text.match(/^(?:(\d+) +(?=\d{1,2} *\/))?([^/]*)\/([^/]*)$/) ?? [];
    const [top, bottom] = parts.map((part) => decimal(part, point));
    return top && bottom ? { value: Number(whole) + top.value / bottom.value, unit: 0, figures: 0 } : null;
  }

  // Null for what is no number.
  function read(typed, point) {
    const [, sign, body, percent] = tidied(typed).match(/^([-+]?)\s*(.*?)\s*(%?)$/s);
    const number = body.includes("/") ? fraction(body, point) : decimal(body, point);
    if (!number || !Number.isFinite(number.value)) return null;
    return { ...number, value: sign === "-" ? -number.value : number.value, isPercent: percent !== "" };
  }

  // `seen` is the answer as it is printed.
  function isRight(typed, { value, seen, within }) {
    const fits = (scale) => {
      const isNear = (target, slack) => Math.abs(scale * typed.value - target) <= slack + (slack + Math.abs(target)) * NOISE;
      return isNear(value, within) || isNear(seen, within) || (typed.figures >= 2 && isNear(value, (scale * typed.unit) / 2));
    };
    // An answer above 1 is no share, so it may have been asked for in percent, and the sign is only its unit.
    return typed.isPercent ? fits(0.01) || (Math.abs(value) > 1 && fits(1)) : fits(1);
  }

  return { read, isRight };
})();
