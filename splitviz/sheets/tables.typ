// The lesson's table, the tables of a solution, and forms to fill in.

#let ink = rgb("#1B2330")
#let quiet = rgb("#5B6675")
#let faint = rgb("#BFC6D0")
#let wash = rgb("#EEF0F4")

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

#let _pad = 0.65

// With `is-folded`, a heading wraps where that makes its column narrower.
#let _wanted(source, is-folded) = range(source.header.len()).map(column => {
  let heading = source.header.at(column)
  let parts = if is-folded { heading.split(" ") } else { (heading,) }
  let texts = parts.map(strong) + source.rows.map(row => [#row.at(column)])
  calc.max(..texts.map(each => measure(each).width)) + 2 * _pad * text.size + 0.5pt
})

#let table-width(source, is-folded: false) = _wanted(source, is-folded).sum()

// In the lesson's own table, the first column numbers the rows and the last is the target.
#let ruled(source, room, is-data: false) = {
  let count = source.header.len()
  let has-stars = source.starred != ()
  let room = if has-stars { room - 2 * text.size } else { room }
  let wanted = _wanted(source, false)
  if wanted.sum() > room { wanted = _wanted(source, true).zip(_widths(wanted, room)).map(((least, fair)) => {
    if table-width(source, is-folded: true) > room { fair } else { least }
  }) }
  let is-tight = table-width(source, is-folded: true) > room
  let words = if is-tight { _breakable } else { words => words }
  set text(size: 0.88em, hyphenate: true) if is-tight
  let cells = source.rows.enumerate().map(((index, row)) => {
    let wins = index in source.starred
    let cells = row.map(cell => [#words(cell)])
    if is-data { cells.first() = text(fill: quiet, cells.first()) }
    if has-stars { cells.push(if wins { box(height: 0.75em, _star) } else { [] }) }
    cells
  })
  table(
    columns: wanted + if has-stars { (2em,) } else { () },
    inset: (x, y) => (x: if x == count { 0.4em } else { _pad * 1em }, y: 0.48em),
    align: (x, y) => (
      (if source.is_numeric.at(x, default: false) { right } else { left }) + (if y == 0 { bottom } else { horizon })
    ),
    fill: (x, y) => if y - 1 in source.starred { wash },
    stroke: (x, y) => (
      top: if y == 0 { 0.8pt + ink } else if y == 1 { 0.5pt + ink } else { 0.3pt + faint },
      bottom: if y == source.rows.len() { 0.8pt + ink },
      left: if is-data and x == count - 1 { 0.5pt + quiet },
    ),
    table.header(..source.header.map(name => strong(words(name))), ..if has-stars { ([],) }),
    ..cells.flatten(),
  )
}

// A column with a cell to fill in is wide enough for handwriting.
#let form(source, room) = {
  let wanted = _wanted(source, false).enumerate().map(((column, width)) => {
    if source.rows.any(row => row.at(column) == "") { calc.max(width, 30mm) } else { width }
  })
  table(
    columns: _widths(wanted, room),
    inset: (x, y) => (x: _pad * 1em, y: if y == 0 { 0.55em } else { 2.5mm }),
    align: center + horizon,
    fill: (x, y) => if y == 0 { wash },
    stroke: 0.4pt + quiet,
    table.header(..source.header.map(strong)),
    ..source.rows.flatten().map(cell => if cell == "" { box(height: 0.73em) } else { cell }),
  )
}
