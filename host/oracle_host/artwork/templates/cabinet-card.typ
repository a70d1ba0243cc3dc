// The technician's card, from symptom to cure. Its words are in cabinet-card.toml.

#import "common.typ": *

#let card = toml("cabinet-card.toml")
#let layout = data.blanks.LAYOUT
#let words(text, size: 3.9, above: 0.6, bold: false) = plain(
  text.replace(regex("\{(\w+)\}"), blank => data.blanks.at(blank.captures.first())),
  size, fill: office.ink, above: above, bold: bold,
)

#let cures = card.cures.filter(cure => layout in cure or "both" in cure).map(cure => row(
  words(cure.symptom, bold: true), words(cure.at(if layout in cure { layout } else { "both" })),
  shares: (50, 133), gutter: 3, rule: office.rule,
))
#let fuses = if layout == "table" {
  let (heading, ..fuses) = card.fuses
  let fuse-row = row.with(shares: (50, 40, 30, 57), gutter: 3)
  (fuse-row(..heading.map(words.with(bold: true, above: 1.2)), rule: office.ink),)
  fuses.map(fuse => fuse-row(..fuse.map(words.with(above: 0.1))))
}

#show: office-sheet
#fit(
  office-area, 9, anchor: top,
  words(data.title, size: 7.8, bold: true), words(card.settings, above: 0.2),
  words(card.first.at(layout)), ..cures, ..fuses, words(card.last.at(layout), above: 1.5),
)
