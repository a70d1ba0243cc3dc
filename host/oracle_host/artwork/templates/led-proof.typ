// Every card of the LEDs in each language, over the names of the entries that it says.

#import "common.typ": *

#let note(words, size, ..style) = {
  let paragraph = plain(words, size, fill: office.ink, ..style)
  styled(paragraph, 1, par(words))
}

#let proof(card) = block(breakable: false, {
  image(bytes(card.svg), width: 100%)
  v(0.8mm)
  note(card.entries.join(", "), 2.6)
  for line in card.sliding { note("Slides: " + line, 2.6, bold: true) }
})

#show: office-sheet
#set page(margin: (x: 12mm, top: 12mm, bottom: 27mm))
#for language in data.languages {
  pagebreak(weak: true)
  note(data.title + ": " + language.code, 6, bold: true)
  note("The numbers are samples. A line that is too wide for the LEDs slides to and fro.", 3.4)
  v(3mm)
  grid(columns: (1fr,) * 6, column-gutter: 2.5mm, row-gutter: 2.5mm, ..language.cards.map(proof))
}
