// The pages of a worksheet or of its solutions. The record is that of document.py.

#import "blocks.typ": blocks, drawn-width, picture, pictures
#import "exercises.typ": question, solution
#import "ink.typ": gutter, ink, quiet, text-width
#import "packing.typ": packed, part
#import "tables.typ": ruled, table-width

#let sheet = json(bytes(sys.inputs.document))
#let paper = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(sheet.paper)
#let margin = (x: (paper.width - text-width) / 2, top: 16mm, bottom: 20mm)
#let most-shrunk = 0.85 // a figure, to stand beside the table
#let least-briefing = 88mm // beside the table

#let dotted(..parts) = parts.pos().filter(part => part != "").join(" · ")

#let in-language(tag, body) = {
  let code = tag.split("-").first()
  set text(lang: code)
  if code in ("ar", "fa", "he", "ur") { body } else {
    // Or such a name would turn the rule around it, as in "name ≤ 3", back to front.
    show regex("[\p{Arabic}\p{Hebrew}]+([ _-]+[\p{Arabic}\p{Hebrew}]+)*"): box
    body
  }
}

#set document(title: dotted(sheet.title, sheet.kind), date: none)
#set text(font: sheet.fonts, size: 9.5pt, fill: ink, lang: sheet.language.split("-").first(), ligatures: false)
#set par(leading: 0.7em, spacing: 1.25em)
#set block(spacing: 1.15em)
#set page(..paper, margin: margin, footer-descent: 40%)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 13pt)
#show heading: set block(above: 0pt, below: 0.9em)

#let masthead(copy) = {
  let words = {
    let kind = strong(upper(dotted(sheet.kind, copy.variant)))
    block(below: 1em, text(size: 8.5pt, fill: quiet, tracking: 0.06em, kind))
    if sheet.title != "" { heading(level: 1, sheet.title) }
  }
  if sheet.logo == none { block(words) } else {
    grid(columns: (1fr, auto), column-gutter: gutter, words, picture(sheet.logo, text-width))
  }
  if sheet.is_solved { block(above: 4mm, line(length: 100%, stroke: 0.5pt + quiet)) } else {
    let blank = box(width: 100%, height: 0.8em, stroke: (bottom: 0.5pt + quiet), outset: (bottom: 2pt))
    let cells = sheet.blanks.map(words => (text(fill: quiet, words), blank)).flatten()
    block(above: 8mm, grid(columns: (auto, 3fr, auto, 1fr), column-gutter: (2mm, gutter, 2mm), ..cells))
  }
}

// The briefing, the table and its figures. The table stands beside the first figure, or else the briefing, if it fits.
#let opening(section) = {
  let title = if section.title != "" { heading(level: 2, section.title) }
  let briefing(room) = blocks(section.briefing, room).join()
  let data(room) = ruled(section.table, room, is-data: true)
  let (least, drawings) = (table-width(section.table, is-folded: true), section.drawings)
  let narrow(room) = data(if table-width(section.table) <= room { room } else { least })
  let parts = if drawings != () and least + gutter + most-shrunk * drawn-width(drawings.first()) <= text-width {
    let drawing = drawings.remove(0)
    let cells = narrow(text-width - gutter - drawn-width(drawing))
    let plot = pictures((drawing,), text-width - gutter - measure(cells).width)
    (title + briefing(text-width), grid(columns: (auto, 1fr), column-gutter: gutter, align: horizon, cells, plot))
  } else if least + gutter + least-briefing <= text-width {
    let cells = narrow(text-width - gutter - least-briefing)
    let words = briefing(text-width - gutter - measure(cells).width)
    (title + grid(columns: (1fr, auto), column-gutter: gutter, words, cells),)
  } else {
    (title + briefing(text-width), align(center, data(text-width)))
  }
  parts + drawings.map(drawing => pictures((drawing,), text-width))
}

#let lesson(section, top) = in-language(section.language, context {
  let parts = (top + opening(section)).map(body => part(_ => body))
  let (tasks, label) = (section.tasks.enumerate(start: 1), section.answer_label)
  if not sheet.is_solved {
    parts += tasks.map(((number, task)) => part(question.with(number, task, label), lines: task.room))
  }
  packed(parts, paper.height - margin.top - margin.bottom - 1mm)
  if sheet.is_solved {
    for (number, task) in tasks { solution(number, task, label) }
  }
})

// Each copy counts its own pages.
#let footer(copy, ends) = context {
  let (first, last) = query(ends).map(end => end.location().page())
  let count = if here().page() <= last [#(here().page() - first + 1) / #(last - first + 1)]
  let titles = query(selector(heading).before(here())).map(title => title.body)
  set text(size: 8pt, fill: quiet)
  // Only the first line of a long title shows.
  let title = block(width: 100%, height: 1em, clip: true, outset: (top: 0.4em), titles.at(-1, default: []))
  grid(columns: (auto, 1fr, auto), column-gutter: gutter, strong(dotted(sheet.kind, copy.variant)), title, count)
}

#for (index, copy) in sheet.copies.enumerate() {
  let ends = label("copy-" + str(index))
  set page(footer: footer(copy, ends))
  [#metadata(none)#ends]
  for (place, section) in copy.sections.enumerate() {
    if place > 0 { pagebreak() }
    set text(font: section.fonts)
    lesson(section, if place == 0 { (masthead(copy),) } else { () })
  }
  [#metadata(none)#ends]
  // Printed on both sides, no sheet has two groups' pages.
  if index + 1 < sheet.copies.len() { pagebreak(to: "odd") }
}
