// The greys and the measures that every part of a page shares.

#let ink = rgb("#1B2330")
#let quiet = rgb("#5B6675")
#let faint = rgb("#BFC6D0")
#let wash = rgb("#EEF0F4")

#let text-width = 170mm
#let gutter = 7mm
