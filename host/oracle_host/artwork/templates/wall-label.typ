// The label that hangs beside the console: A3, upright. Two languages stand side by side.

#import "common.typ": *

#let (margin, width, gutter) = (22, 253, 13)
#let columns(paragraphs) = row(..languages.map(paragraphs), gutter: gutter)

#let strip(top, entry, presses, colour) = {
  let caption = columns(language => say(language, entry, 6.8, fill: colour, bold: true))
  fit((margin, top, width, 9), 16, caption)
  for side in (0, 1) {
    let name = letter(side, 6.6, fill: colours.soft_ink)
    fit((margin, top + 11 + 10 * side, 9, 9), 16, name, side: left)
  }
  zigzag((margin + 9, top + 15.5, width - 9, 10), presses, colour, colours)
}

#let size = if alone { 8.8 } else { 7.2 }
#let section(name) = (
  columns(n => say(n, name + "_heading", 1.15 * size, fill: colours.accent, bold: true, above: 1)),
  columns(n => say(n, name, size, above: 0.15, leading: 0.1)),
)

#show: sheet.with(297, 420, ground: colours.ground)
#fit((margin, 16, width, 42), 32, ..in-each("exhibit.question", 22.5, bold: true))
#let challenge = columns(n => say(n, "label.challenge", 1.2 * size, leading: 0.08))
#let sections = ("label.play", "label.verdict", "label.why").map(section).join()
#if alone and data.cards.len() == 2 {
  fit((margin, 64, width, 46), 16, challenge, anchor: top)
  fit((margin, 118, width - 84, 158), 16, ..sections, anchor: top)
  for (number, card) in data.cards.enumerate() {
    let area = (margin + width - 72, 120 + 80 * number, 72, 72)
    within(area, image(bytes(card), width: 100%))
    frame(area, radius: 2, stroke: 0.4mm + colours.rule)
  }
} else {
  fit((margin, 66, width, 212), 16, challenge, ..sections, anchor: top)
}
// In the colours of the two verdicts on the LEDs.
#strip(284, "label.feels_random", data.feels_random, colours.machine)
#strip(322, "label.is_random", data.is_random, colours.player)
#trace(((margin, 362), (margin + width, 362)), colours.rule, 0.3)

#let credits = languages.map(n => say(n, data.machine + ".credit", 5, fill: colours.soft_ink))
#let name = say(0, "exhibit.name", 6, bold: true)
#if data.qr == none {
  fit((margin, 368, width - 76, 34), 12, name, ..credits)
  logo((margin + width - 70, 372, 70, 26), right)
} else {
  fit((margin, 368, 136, if job.logo == none { 38 } else { 25 }), 12, name, ..credits)
  logo((margin, 395, 60, 11), left)
  qr-code((margin + width - 38, 368, 38, 38))
  let address = plain(data.address, 4.6, fill: colours.soft_ink, above: 0.2)
  let invitation = in-each("label.qr", 6.6, bold: true)
  fit((margin + 140, 368, 70, 38), 12, ..invitation, address, side: right)
}
