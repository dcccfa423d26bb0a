// A line of working, with stacked fractions and brackets as tall as what they hold.
// It is set in the text's own font. Each part is a shape: its body, and how far that reaches above and below the baseline.

#let _ascent = 0.76
#let _descent = 0.2
#let _axis = 0.31 // the height of a minus sign, and so of a fraction's bar
#let _clearance = 0.16
#let _longest-name = 0.35 // as a share of the line
#let _breaks = (" + ", " − ")

#let _shape(body, up, down) = (body: body, up: up, down: down)

#let _words(words) = _shape(words.replace(" ", "\u{a0}"), _ascent * text.size, _descent * text.size)

// A box whose contents are placed by hand, so that its baseline is just where we put it.
#let _frame(width, up, down, placed) = _shape(
  box(width: width, height: up + down, baseline: down, placed),
  up,
  down,
)

#let _width(shape) = measure(shape.body).width

#let _is-tall(shape) = shape.up > 1.1 * text.size

#let _at(shape, x, baseline) = place(top + left, dx: x, dy: baseline - shape.up, box(width: _width(shape) + 1em, {
  box(width: 0pt, height: shape.up + shape.down, baseline: shape.down)
  shape.body
}))

#let _in-a-row(shapes) = _shape(
  shapes.map(shape => [#shape.body]).join(),
  calc.max(..shapes.map(shape => shape.up)),
  calc.max(..shapes.map(shape => shape.down)),
)

// Shapes one under another, centred. The last gives the baseline.
#let _piled(rows) = {
  if rows.len() == 1 { return rows.first() }
  let width = calc.max(..rows.map(_width))
  let (y, placed) = (0pt, [])
  for row in rows {
    placed += _at(row, (width - _width(row)) / 2, y + row.up)
    y += row.up + row.down + 2 * _clearance * text.size
  }
  let up = y - rows.last().down - 2 * _clearance * text.size
  _frame(width, up, rows.last().down, placed)
}

// As few rows as fit.
#let _rows(shapes, room) = {
  let rows = ()
  for shape in shapes {
    let longer = if rows != () { _in-a-row((rows.last(), shape)) }
    if longer != none and _width(longer) <= room { rows.last() = longer } else { rows.push(shape) }
  }
  rows
}

#let _fraction(over, under) = {
  let em = text.size
  let is-main = _is-tall(over) or _is-tall(under) // its bar must stand out from those of other fractions
  let (overhang, clearance) = if is-main { (1.2, 1.7 * _clearance) } else { (0.3, _clearance) }
  let width = calc.max(_width(over), _width(under)) + overhang * em
  let bar = over.up + over.down + clearance * em
  let height = bar + (clearance + 0.1) * em + under.up + under.down
  _frame(width + 0.2 * em, bar + _axis * em, height - bar - _axis * em, {
    _at(over, 0.1 * em + (width - _width(over)) / 2, over.up)
    place(top + left, dx: 0.1 * em, dy: bar, line(length: width, stroke: 0.055 * em + text.fill))
    _at(under, 0.1 * em + (width - _width(under)) / 2, height - under.down)
  })
}

#let _bracket(sign, up, down) = {
  let glyph = text(top-edge: "bounds", bottom-edge: "bounds", sign)
  let (width, height) = measure(glyph)
  let stretched = scale(y: (up + down) / height * 100%, origin: top, glyph)
  _frame(width, up, down, place(top + left, stretched))
}

// A shape for each summand, with the sign before it. A line may break between them.
#let _summands(pieces, room) = {
  let summands = ((),)
  for piece in pieces {
    if piece in _breaks { summands.push(()) }
    if type(piece) == str {
      let shape = _words(piece)
      let before = summands.last().at(-1, default: none)
      if piece == "²" and before != none and _is-tall(before) {
        shape = _frame(_width(shape), before.up, shape.down, _at(shape, 0pt, shape.up))
      }
      summands.last().push(shape)
    } else if "top" in piece {
      let (over, under) = (piece.top, piece.bottom).map(part => _piled(_rows(_summands(part, room), 0.9 * room)))
      summands.last().push(_fraction(over, under))
    } else {
      let inside = _summands(piece.inside, room)
      let whole = _in-a-row(inside)
      let (opening, closing) = piece.brackets.clusters().map(sign => {
        if _is-tall(whole) { _bracket(sign, whole.up, whole.down) } else { _words(sign) }
      })
      if _width(whole) <= 0.6 * room { inside = (whole,) }
      summands.last() += (opening, inside.first())
      summands += inside.slice(1).map(shape => (shape,))
      summands.last().push(closing)
    }
  }
  summands.map(_in-a-row)
}

// Stages follow each other while they fit. One that does not starts a row, with its sign under the first.
#let _stages(stages, room) = {
  let rows = ()
  for (sign, pieces) in stages {
    let sign = _words(" " + sign + " ")
    let (first, ..others) = _rows(_summands(pieces, room - _width(sign)), room - _width(sign))
    let first = _in-a-row((sign, first))
    let follows = rows != () and others == () and _width(_in-a-row((rows.last(), first))) <= room
    if follows { rows.last() = _in-a-row((rows.last(), first)) } else { rows.push(first) }
    rows += others.map(row => _in-a-row((_shape(box(width: _width(sign)), 0pt, 0pt), row)))
  }
  rows
}

// A long name has a row to itself.
#let calculation(working, width) = {
  let name = _words(working.name)
  let is-long = _width(name) > _longest-name * width
  let indent = if is-long { 1.5 * text.size } else { _width(name) }
  let stages = _stages(working.stages, width - indent)
  let rows = stages.map(row => box(width: indent) + row.body)
  if _width(name) + _width(stages.first()) <= width {
    rows.first() = name.body + stages.first().body
  } else {
    rows.insert(0, [#working.name])
  }
  set text(dir: ltr)
  // Each row has a little to spare, since it must not wrap.
  block(breakable: false, stack(spacing: 0.75em, ..rows.map(row => block(width: width + 1em, row))))
}
