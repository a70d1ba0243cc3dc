// The optional panel of detail: a sheet of A3 for each language, side by side.

#import "common.typ": *

#let (margin, width) = (22, 253)
#let (chute, grain-pitch) = (193, 5.2)

// The machine's rows after the example's presses, and where its guess falls.
#let diagram(language, top) = {
  let (left, right, rows-top) = (margin + 7, margin + width - 7, top + 36)
  let (grains, decider, guess) = data.example
  frame((margin, top, width, 128), radius: 3, stroke: 0.3mm + colours.rule)
  fit(
    (left, top + 5, right - left, 17), 12,
    say(language, "panel.example", 5.6, fill: colours.soft_ink),
    plain(data.example.presses, 6.6, fill: colours.player, bold: true, above: 0.1),
  )
  let heading = say(language, data.machine + ".rows", 5.6, fill: colours.soft_ink)
  fit((left, rows-top - 9, 86, 8), 12, heading)
  for (side, way) in (-1, 1).enumerate() {
    fit((chute + way * 14 - 5, rows-top - 9.5, 10, 9), 12, letter(side, 6.6), side: center)
  }
  let height = 72 / data.rows.len()
  for (number, entry) in data.rows.enumerate() {
    let (y, decides) = (rows-top + number * height, number == decider)
    let ink = if decides { colours.ink } else { colours.soft_ink }
    fit((left, y, 86, height), 12, say(language, entry, 5.6, fill: ink, bold: decides))
    trace(((left, y), (chute - 9, y)), colours.rule, 0.25)
    trace(((chute + 9, y), (right, y)), colours.rule, 0.25)
    for (side, way) in (-1, 1).enumerate() {
      for grain in range(grains.at(2 * number + side)) {
        disc((chute + way * (14 + grain * grain-pitch), y + height / 2), 2, fill: ink)
      }
    }
  }
  let y = rows-top + (decider + 0.5) * height
  let (start, landing) = ((chute, rows-top - 5), (chute + (-5, 5).at(guess), y))
  trace((start, (chute, y - 5), landing), colours.machine, 0.7)
  disc(start, 3.2, fill: colours.ground, stroke: 0.7mm + colours.machine)
  disc(landing, 3.2, fill: colours.machine)
  let outcome = say(language, data.machine + ".example", 6.4, fill: colours.machine)
  fit((left, top + 110, right - left, 15), 12, outcome)
}

#let panel(language) = {
  let section(name) = (
    say(language, "panel." + name + "_heading", 8, fill: colours.accent, bold: true, above: 0.9),
    say(language, "panel." + name, 7, above: 0.15, leading: 0.1),
  )
  fit((margin, 20, width, 28), 32, say(language, "panel.title", 21, bold: true))
  let how = say(language, data.machine + ".how", 8.2, leading: 0.1)
  fit((margin, 52, width, 54), 16, how, anchor: top)
  diagram(language, 112)
  let columns = (("verdict", data.proof), ("history", "recorded")).map(names => names.map(section))
  fit((margin, 252, width, 136), 14, row(..columns, gutter: 13), anchor: top)
}

#show: sheet.with(297 * languages.len(), 420, ground: colours.ground)
#for language in languages { within((297 * language, 0, 297, 420), panel(language)) }
#logo((297 * languages.len() - margin - 70, 391, 70, 18), right)
