// One exercise: as it is asked, with room to work, and as it is solved.

#import "blocks.typ": blocks, pictures, prose
#import "ink.typ": faint, gutter, ink, quiet, text-width, wash
#import "tables.typ": form, form-width

#let pitch = 8mm // of ruled lines
#let _indent = 9mm
#let _room = text-width - _indent
#let _least-beside = 82mm // of lines beside a form
#let _tallest-kept-whole = 80mm // of a solution

#let _prompt(number, words) = block(sticky: true, breakable: false, inset: (left: _indent), {
  let figures = text(fill: white, size: 9pt, strong(str(number)))
  let badge = box(width: 5.6mm, height: 5.6mm, radius: 50%, fill: ink, align(center + horizon, figures))
  place(top + left, dx: -_indent, dy: -1.55mm, badge)
  prose(words)
})

#let _drawings(task) = if task.drawings != () { pad(left: _indent, pictures(task.drawings, _room)) }

#let _lines(count, label) = block(width: 100%, height: count * pitch, {
  for row in range(count) {
    place(top, dy: (row + 1) * pitch, line(length: 100%, stroke: 0.4pt + faint))
  }
  if label != none {
    let blank = box(width: 48mm, height: 1.1 * pitch, stroke: 0.8pt + ink, radius: 1mm)
    let answer = grid(columns: 2, column-gutter: 2.5mm, align: horizon, strong(label), blank)
    place(bottom + right, box(fill: white, inset: (left: 4mm), outset: 1pt, answer))
  }
})

// The room is `lines` lines high, or the height of a form that it can stand beside.
#let question(number, task, label, lines) = {
  let label = if task.has_box { label }
  let is-beside = task.form != none and lines > 0 and form-width(task.form) + gutter + _least-beside <= _room
  _prompt(number, task.prompt)
  if is-beside {
    let cells = form(task.form, form-width(task.form))
    let rows = calc.max(lines, calc.round(measure(cells).height / pitch))
    pad(left: _indent, grid(columns: (auto, 1fr), column-gutter: gutter, cells, _lines(int(rows), label)))
  } else if task.form != none {
    pad(left: _indent, form(task.form, _room))
  }
  _drawings(task)
  if lines > 0 and not is-beside { block(inset: (left: _indent), above: 0.3em, _lines(lines, label)) }
}

#let solution(number, task, label) = {
  let answer = block(
    fill: wash,
    stroke: (left: 2pt + ink),
    inset: (x: 3mm, y: 2.4mm),
    breakable: false,
    grid(columns: 2, column-gutter: 3mm, strong(label), prose(task.answer)),
  )
  let working = blocks(task.working, _room)
  let body = {
    _prompt(number, text(fill: quiet, task.prompt))
    for (index, part) in working.enumerate() {
      // A sentence stays with the arithmetic that it opens, and the answer never starts a page.
      let is-sentence = type(task.working.at(index)) == str
      let opens = is-sentence and index > 0 and type(task.working.at(index - 1)) != str
      let sticky = is-sentence or index + 1 == working.len()
      block(inset: (left: _indent), above: if opens { 1.9em } else { 1.15em }, sticky: sticky, part)
    }
    pad(left: _indent, answer)
    _drawings(task)
  }
  block(width: 100%, above: 7mm, breakable: measure(body, width: text-width).height > _tallest-kept-whole, body)
}
