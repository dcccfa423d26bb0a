// The pages of a worksheet or of its solutions. The record is that of document.py.

#import "arithmetic.typ": calculation
#import "tables.typ": faint, form, ink, quiet, ruled, table-width, wash

#let sheet = json(bytes(sys.inputs.document))
#let text-width = 170mm
#let indent = 9mm
#let gutter = 7mm
#let pitch = 8mm // of ruled lines
#let tallest-kept-whole = 215mm
#let most-shrunk = 0.85 // a figure, to stand beside the table

#let title = if sheet.title != "" { sheet.title } else if sheet.copies.first().sections.len() == 1 {
  sheet.copies.first().sections.first().title
} else { "" }
#let is-one-lesson = sheet.title == "" and sheet.copies.first().sections.len() == 1
#let is-handed-out = sheet.blanks != ()
#let language(tag) = tag.split("-").first()
#let dotted(..parts) = parts.pos().filter(part => part != "").join(" · ")

#set document(title: dotted(title, sheet.kind), date: none)
#set text(font: sheet.fonts, size: 9.5pt, fill: ink, lang: language(sheet.language), ligatures: false)
#set par(leading: 0.72em, spacing: 1.05em)
#set block(spacing: 1.05em)
#set page(
  paper: if sheet.paper == "letter" { "us-letter" } else { "a4" },
  margin: (x: (if sheet.paper == "letter" { 215.9mm } else { 210mm } - text-width) / 2, top: 17mm, bottom: 21mm),
)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 13pt)
#show heading: set block(above: 0pt, below: 0.8em)

#let picture(drawing, width: auto) = image(
  bytes(drawing.svg),
  format: "svg",
  alt: drawing.description,
  width: if width == auto { drawing.size.first() * text-width } else { width },
)

#let pictures(drawings, room) = for drawing in drawings {
  block(width: 100%, align(center, picture(drawing, width: calc.min(room, drawing.size.first() * text-width))))
}

#let blocks(each, room) = for part in each {
  if type(part) == str { par(part) } else if "stages" in part { block(calculation(part)) } else {
    block(breakable: false, context ruled(part, room))
  }
}

#let masthead(copy) = {
  let words = {
    block(below: 1em, text(size: 8.5pt, fill: quiet, tracking: 0.06em, strong(upper(dotted(sheet.kind, copy.variant)))))
    if title != "" { heading(level: 1, title) }
  }
  if sheet.logo == none { block(words) } else {
    grid(columns: (1fr, auto), column-gutter: gutter, words, picture(sheet.logo))
  }
  if is-handed-out {
    let blank = box(width: 100%, height: 0.8em, stroke: (bottom: 0.5pt + quiet), outset: (bottom: 2pt))
    let (name, date) = sheet.blanks.map(words => text(fill: quiet, words))
    block(above: 8mm, below: 7mm, grid(columns: (auto, 3fr, auto, 1fr), column-gutter: (2mm, gutter, 2mm), name, blank, date, blank))
  } else {
    block(above: 4mm, below: 5mm, line(length: 100%, stroke: 0.5pt + quiet))
  }
}

// The first figure stands beside the table if both fit.
#let exhibit(section) = context {
  let (least, drawings) = (table-width(section.table, is-folded: true), section.drawings)
  let wanted = if drawings != () { drawings.first().size.first() * text-width }
  let is-beside = wanted != none and least + gutter + most-shrunk * wanted <= text-width
  block(breakable: false, width: 100%, above: 1.5em, if is-beside {
    let data = ruled(section.table, calc.max(least, text-width - gutter - wanted), is-data: true)
    let room = text-width - gutter - measure(data).width
    grid(columns: (auto, 1fr), column-gutter: gutter, align: horizon, data, pictures((drawings.remove(0),), room))
  } else {
    align(center, ruled(section.table, text-width, is-data: true))
  })
  pictures(drawings, text-width)
}

#let room-to-work(task, label) = block(width: 100%, height: task.room * pitch, above: 0.4em, {
  for row in range(task.room) {
    place(top, dy: (row + 1) * pitch, line(length: 100%, stroke: (paint: faint, thickness: 0.4pt)))
  }
  if task.has_box {
    let answer = box(width: 52mm, height: 1.25 * pitch, stroke: 0.8pt + ink, radius: 1mm, fill: white)
    let cells = grid(columns: 2, column-gutter: 2.5mm, align: horizon, strong(label), answer)
    place(bottom + right, dy: 1mm, box(fill: white, inset: (left: 4mm), cells))
  }
})

#let marked(answer, label) = block(
  fill: wash,
  stroke: (left: 2pt + ink),
  inset: (x: 3mm, y: 2.4mm),
  breakable: false,
  grid(columns: 2, column-gutter: 3mm, strong(label), answer),
)

#let exercise(number, task, label) = context {
  let room = text-width - indent
  let badge = box(width: 5.6mm, height: 5.6mm, radius: 50%, fill: ink, align(center + horizon, text(fill: white, size: 9pt, strong(str(number)))))
  let body = {
    block(sticky: true, inset: (left: indent), {
      place(top + left, dx: -indent, dy: -1.55mm, badge)
      task.prompt
    })
    if task.form != none { block(inset: (left: indent), breakable: false, form(task.form, room)) }
    if task.working != () { block(inset: (left: indent), sticky: true, blocks(task.working, room)) }
    if task.answer != "" { pad(left: indent, marked(task.answer, label)) }
    pictures(task.drawings, text-width)
    if task.room > 0 { block(inset: (left: indent), above: 0.4em, breakable: false, room-to-work(task, label)) }
  }
  let is-tall = measure(body, width: text-width).height > tallest-kept-whole
  block(width: 100%, above: 8mm, breakable: is-tall, body)
}

#let lesson(section) = {
  set text(lang: language(section.language))
  if not is-one-lesson { heading(level: 2, section.title) }
  blocks(section.briefing, text-width)
  exhibit(section)
  for (index, task) in section.tasks.enumerate() { exercise(index + 1, task, section.answer_label) }
}

// Each copy counts its own pages.
#let footer(copy, index) = context {
  let (first, last) = query(label("copy-" + str(index))).map(mark => mark.location().page())
  set text(size: 8pt, fill: quiet)
  if here().page() <= last {
    grid(
      columns: (1fr, auto),
      column-gutter: gutter,
      dotted(sheet.kind, copy.variant),
      [#(here().page() - first + 1) / #(last - first + 1)],
    )
  }
}

#for (index, copy) in sheet.copies.enumerate() {
  let mark = [#metadata(none)#label("copy-" + str(index))]
  set page(footer: footer(copy, index))
  mark
  masthead(copy)
  copy.sections.map(lesson).join(pagebreak())
  mark
  // Printed on both sides, no sheet has two groups' pages.
  if index + 1 < sheet.copies.len() { pagebreak(to: "odd") }
}
