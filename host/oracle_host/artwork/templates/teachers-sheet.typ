// The "spot the fake" lesson, on one page for each language.

#import "common.typ": *

#let (left, _, width, _) = office-area

#let lesson(language) = {
  let words(entry, size: 4.3, fill: office.ink, above: 0.45, ..style) = say(
    language, entry, size, fill: fill, above: above, leading: 0.08, ..style,
  )
  let heading(name) = words("teacher." + name + "_heading", size: 5.6, bold: true, above: 1.1)
  let numbered(number, ..paragraphs) = row(
    plain(str(number), 4.3, fill: office.ink, bold: true, above: 0.5), paragraphs.pos(),
    shares: (7, width - 7),
  )
  let aside(entry) = words(entry, fill: office.soft_ink, above: 0.1)
  let steps = ("invent", "toss", "swap", "ask", "count").enumerate().map(((number, name)) => {
    let record = if name == "ask" { (aside("lesson.record"),) }
    numbered(number + 1, words("teacher." + name), ..record)
  })
  let questions = ("1", "2", "3").map(number => numbered(
    number, words("teacher.question_" + number), aside("teacher.answer_" + number),
  ))
  fit(
    (left, 12, width - 52, 48), 10, anchor: top,
    words("lesson.title", size: 13, bold: true),
    words("teacher.lead", size: 4.6, above: 0.2), words("teacher.needs"),
  )
  if data.qr != none {
    qr-code((left + width - 38, 12, 38, 38))
    fit((left, 51, width - 3, 5), 8, plain(data.address, 3.6, fill: office.soft_ink), side: right)
  }
  trace(((left, 61), (left + width, 61)), office.rule, 0.3)
  fit((left, 65, width, 72), 10, heading("steps"), ..steps, anchor: top)
  for (number, name) in ("class", "machine", "pairs").enumerate() {
    let area = (left + number * (width + 6) / 3, 139, (width - 12) / 3, 16)
    frame(area, radius: 2, stroke: 0.3mm + office.rule)
    fit(grown(area, -2), 10, words("teacher.tally_" + name, size: 3.9), anchor: top)
  }
  fit((left, 161, width, 24), 10, heading("reveal"), words("teacher.reveal"), anchor: top)
  for (number, name) in ("feels_random", "is_random").enumerate() {
    let y = 185 + 17 * number
    fit((left, y, 38, 12), 10, words("label." + name, bold: true))
    zigzag((left + 40, y + 3, width - 40, 6), data.at(name), office.ink, office)
  }
  fit((left, 220, width, 48), 10, heading("discuss"), ..questions, anchor: top)
}

#show: office-sheet
#for language in languages { page(lesson(language)) }
