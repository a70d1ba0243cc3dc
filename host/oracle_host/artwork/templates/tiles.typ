// The drawings of overlays.typ at full size, in tiles that an office printer can print.

#import "overlays.typ": *

#let (paper-width, paper-height) = data.paper
#let (most-width, most-height) = (210, 150) // with flap and marks, inside both A4 and Letter
#let flap = 8
#let (left-edge, top-edge) = (22, 34)
#let note(area, words, ..style) = fit(area, 8, plain(words, 3.6, fill: office.ink, ..style))

// They lie outside the ink, so that none is left on the piece.
#let cut-marks(width, height) = {
  let mark(from, to) = trace((from, to), office.ink, 0.2)
  let (near, far) = (bleed + 1, bleed + 7)
  for x in (0, width) { mark((x, -far), (x, -near)) + mark((x, height + near), (x, height + far)) }
  for y in (0, height) { mark((-far, y), (-near, y)) + mark((width + near, y), (width + far, y)) }
}

// It lies just on the flap, where the next tile hides it.
#let join-mark(from, to) = trace((from, to), office.rule, 0.3, dash: (2mm, 1.5mm))

#let scale-check(y) = {
  trace(((left-edge, y), (left-edge + 100, y)), office.ink, 0.2)
  for step in range(11) {
    let x = left-edge + 10 * step
    trace(((x, y), (x, y - if calc.rem(step, 5) == 0 { 3 } else { 1.5 })), office.ink, 0.2)
  }
  let advice = "This must measure 100 mm. If not, print again at 100% or “actual size”."
  note((left-edge + 104, y - 5, 140, 7), advice)
}

#let map(columns, rows, column, row) = for tile in range(columns * rows) {
  let (x, y) = (calc.rem(tile, columns), calc.quo(tile, columns))
  let fill = if (x, y) == (column, row) { office.ink } else { none }
  frame((left-edge + 5 * x, 10 + 3.6 * y, 5, 3.6), fill: fill, stroke: 0.2mm + office.ink)
}

#let tile(name, drawing, (left, top, whole-width, whole-height), columns, rows, column, row) = {
  let (width, height) = (whole-width / columns, whole-height / rows)
  let (x, y) = (left + column * width, top + row * height)
  let (flap-right, flap-below) = (column + 1 < columns, row + 1 < rows)
  let cut-width = width + if flap-right { flap } else { 0 }
  let cut-height = height + if flap-below { flap } else { 0 }
  let cut = (left-edge, top-edge, cut-width, cut-height)
  within(grown(cut, bleed), block(width: 100%, height: 100%, clip: true, {
    within((bleed - x, bleed - y, left + whole-width, top + whole-height), (drawing.draw)())
  }))
  within(cut, {
    cut-marks(cut-width, cut-height)
    if flap-right { join-mark((width + 0.3, 0), (width + 0.3, cut-height)) }
    if flap-below { join-mark((0, height + 0.3), (cut-width, height + 0.3)) }
  })
  map(columns, rows, column, row)
  let number = str(row * columns + column + 1) + " of " + str(rows * columns)
  let joining = if rows * columns > 1 {
    " Glue the tiles in order, each just covering the dashed lines of those before."
    if drawing.window != none and name != "deck" { " Last, cut out the window." }
  }
  note((left-edge + 14, 9.5, 230, 6), "The " + name + ": tile " + number, bold: true)
  note((left-edge + 14, 15, 230, 6), "Cut between the corner marks." + joining)
  scale-check(200)
}

#show: sheet.with(paper-width, paper-height, ground: white, bleed: 0)
#for drawing in data.drawings.map(name => drawings.at(name)) {
  for (name, area) in drawing.parts {
    let (columns, rows) = (area.at(2) / most-width, area.at(3) / most-height).map(calc.ceil)
    for row in range(rows) {
      for column in range(columns) { page(tile(name, drawing, area, columns, rows, column, row)) }
    }
  }
}
