// Deal a lesson's parts onto pages. No exercise is parted from its room, which grows into what a page has left.

#import "exercises.typ": pitch
#import "ink.typ": text-width

#let _gap = 6.5mm
#let _shares = (1, 0.8, 0.65) // of an exercise's room: less, if that saves a page or a gap
#let _most-share = 1.75
#let _full = 0.8 // of a page

// `make` gives a part's content for a number of ruled lines, of which it would like `lines`.
#let part(make, lines: 0) = (make: make, lines: lines)

#let _height(part) = measure((part.make)(part.lines), width: text-width).height

#let _used(parts) = parts.map(_height).sum() + _gap * (parts.len() - 1)

#let _pages(parts, height) = {
  let pages = ()
  for part in parts {
    if pages != () and _used(pages.last() + (part,)) <= height { pages.last().push(part) } else { pages.push((part,)) }
  }
  pages
}

// A line at a time, to whichever part has the smallest share of its wish.
#let _filled(parts, height) = {
  while true {
    let growing = parts.enumerate().filter(((_, part)) => part.lines + 1 <= _most-share * part.wish)
    if growing == () or _used(parts) + pitch > height { return parts }
    let (index, _) = growing.sorted(key: ((_, part)) => part.lines / part.wish).first()
    parts.at(index).lines += 1
  }
}

#let packed(parts, height) = {
  let ways = _shares.map(share => {
    let asked = parts.map(part => part + (wish: part.lines, lines: calc.ceil(share * part.lines)))
    _pages(asked, height).map(page => _filled(page, height))
  })
  let gaps(pages) = pages.slice(0, -1).filter(page => _used(page) < _full * height).len()
  for part in ways.sorted(key: pages => (pages.len(), gaps(pages))).first().flatten() {
    block(width: 100%, above: _gap, below: 0pt, breakable: _height(part) > height, (part.make)(part.lines))
  }
}
