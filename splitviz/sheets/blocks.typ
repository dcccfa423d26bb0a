// Sentences, figures and working.

#import "arithmetic.typ": calculations
#import "ink.typ": text-width
#import "tables.typ": ruled

#let _word = "[^\s\p{Han}，。：；、（）]{1,24}"
#let _operand = "([(−]?[Σ½] )?(p (log₂ )?)?" + _word
#let _formula = regex(_operand + "( [=≈−+×/≤<>] " + _operand + "){1,5}|" + _operand + "/" + _operand)

// A line does not break inside a short formula.
#let prose(words) = {
  show _formula: box
  words
}

#let drawn-width(drawing) = drawing.size.first() * text-width

#let picture(drawing, room) = image(
  bytes(drawing.svg),
  format: "svg",
  alt: drawing.description,
  width: calc.min(room, drawn-width(drawing)),
)

#let pictures(drawings, room) = for drawing in drawings {
  block(width: 100%, align(center, picture(drawing, room)))
}

#let _is-calculation(part) = type(part) != str and "stages" in part

// A piece of content for each paragraph, table and line of arithmetic.
#let blocks(parts, room) = {
  let runs = ()
  for part in parts {
    let goes-on = runs != () and _is-calculation(part) and _is-calculation(runs.last().first())
    if goes-on { runs.last().push(part) } else { runs.push((part,)) }
  }
  runs.map(run => {
    let part = run.first()
    if _is-calculation(part) { return calculations(run, room) }
    if type(part) == str { par(prose(part)) } else { block(breakable: false, ruled(part, room)) }
  }).flatten()
}
