// The lesson's table, the tables of a solution, and forms to fill in.

#import "ink.typ": faint, ink, quiet, wash

#let _star = polygon(fill: ink, ..range(10).map(corner => {
  let (reach, angle) = (if calc.even(corner) { 0.5em } else { 0.2em }, corner * 36deg)
  (0.5em + reach * calc.sin(angle), 0.42em - reach * calc.cos(angle))
}))

// A name with no spaces may still break after these.
#let _breakable(words) = words.replace(regex("[_/]|\p{L}\.|\p{L}{18}"), found => found.text + "\u{200b}")

// Columns are as wide as their text if they can be. If not, the widest give way and wrap.
#let _widths(wanted, room) = {
  let (left, cap) = (room, room)
  for (done, width) in wanted.sorted().enumerate() {
    let share = left / (wanted.len() - done)
    if width > share {
      cap = share
      break
    }
    left -= width
  }
  wanted.map(width => calc.min(width, cap))
}

#let _pad = 0.65 // either side of a cell's text, in ems
#let _least-blank = 12mm // a cell to fill in
#let _usual-blank = 24mm
#let _widest-blank = 60mm

// The shortest lines that a heading may have. Three words take only two.
#let _folded(heading) = {
  let words = heading.split(" ")
  if words.len() != 3 { return words }
  let (one, two, three) = words
  if one.len() <= three.len() { (one + " " + two, three) } else { (one, two + " " + three) }
}

// Of each column. With `is-folded`, a heading wraps where that makes its column narrower.
#let _wanted(source, is-folded: false) = range(source.header.len()).map(column => {
  let heading = source.header.at(column)
  let parts = if is-folded { _folded(heading) } else { (heading,) }
  let texts = parts.map(strong) + source.rows.map(row => [#row.at(column)])
  calc.max(..texts.map(each => measure(each).width)) + 2 * _pad * text.size + 0.5pt
})

#let table-width(source, is-folded: false) = _wanted(source, is-folded: is-folded).sum()

// Each column gets its `least`, and they share what is left toward what they want.
#let _shared(least, wanted, room) = {
  if least.sum() > room { return _widths(least, room) }
  let extras = _widths(wanted.zip(least).map(((most, least)) => most - least), room - least.sum())
  least.zip(extras).map(array.sum)
}

// A table that is too wide even when folded has smaller type, and its names break.
#let _fitted(source, room, make) = {
  if table-width(source, is-folded: true) <= room { return make(words => words) }
  set text(size: 0.85em)
  show regex("\p{L}{11,}"): set text(hyphenate: true)
  context make(_breakable)
}

// In the lesson's own table, the first column numbers the rows and the last is the target.
#let ruled(source, room, is-data: false) = {
  let stars = if source.starred != () { (2 * text.size,) } else { () }
  let (count, room) = (source.header.len(), room - stars.sum(default: 0pt))
  _fitted(source, room, words => table(
    columns: _shared(_wanted(source, is-folded: true), _wanted(source), room) + stars,
    inset: (x, y) => (x: if x == count { 0.4em } else { _pad * 1em }, y: 0.48em),
    align: (x, y) => {
      let across = if source.is_numeric.at(x, default: false) { right } else { left }
      across + if y == 0 { bottom } else { horizon }
    },
    fill: (x, y) => if y - 1 in source.starred { wash },
    stroke: (x, y) => (
      top: if y == 0 { 0.8pt + ink } else if y == 1 { 0.5pt + ink } else { 0.3pt + faint },
      bottom: if y == source.rows.len() { 0.8pt + ink },
      left: if is-data and x == count - 1 { 0.5pt + quiet },
    ),
    table.header(..source.header.map(name => strong(words(name))), ..stars.map(_ => [])),
    ..for (index, row) in source.rows.enumerate() {
      let cells = row.map(words)
      if is-data { cells.first() = text(fill: quiet, cells.first()) }
      cells + stars.map(_ => if index in source.starred { box(height: 0.75em, _star) })
    },
  ))
}

#let _with-blanks(source, widths, blank) = widths.enumerate().map(((column, width)) => {
  if source.rows.any(row => row.at(column) == "") { calc.max(width, blank) } else { width }
})

#let form-width(source) = _with-blanks(source, _wanted(source), _usual-blank).sum()

// Each wish is met in turn, as far as the room goes.
#let form(source, room) = _fitted(source, room, words => {
  let (folded, unfolded) = (_wanted(source, is-folded: true), _wanted(source))
  let wishes = ((folded, _least-blank), (folded, _usual-blank), (unfolded, _usual-blank), (unfolded, _widest-blank))
  table(
    columns: wishes.map(wish => _with-blanks(source, ..wish)).reduce((has, wants) => _shared(has, wants, room)),
    inset: (x, y) => (x: _pad * 1em, y: if y == 0 { 0.55em } else { 2.6mm }),
    align: center + horizon,
    fill: (x, y) => if y == 0 { wash },
    stroke: 0.4pt + quiet,
    table.header(..source.header.map(name => strong(words(name)))),
    ..source.rows.flatten().map(cell => if cell == "" { box(height: 0.73em) } else { words(cell) }),
  )
})
