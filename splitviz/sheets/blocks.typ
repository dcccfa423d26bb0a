// Sentences, figures and working.

#import "arithmetic.typ": calculation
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

// A piece of content for each paragraph, line of arithmetic and table.
#let blocks(parts, room) = parts.map(part => {
  if type(part) == str { return par(prose(part)) }
  if "stages" in part { calculation(part, room) } else { block(breakable: false, ruled(part, room)) }
})
