// What every piece is made of. typeset.py writes job.json: the words, the theme, and the piece's
// own data. Lengths are millimetres, and an area is (left, top, width, height).
// Words arrive as strings, never as markup, so every character prints as itself.

#let job = json("job.json")
#let data = job.data
#let colours = job.colours.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let languages = range(job.words.len())
#let alone = languages.len() == 1
#let bleed = 3
#let point = 25.4 / 72

#let mm(numbers) = numbers.map(number => number * 1mm)
#let grown((x, y, width, height), by) = (x - by, y - by, width + 2 * by, height + 2 * by)
#let around((x, y), radius) = grown((x, y, 0, 0), radius)

#let within(area, body) = {
  let (x, y, width, height) = mm(area)
  place(top + left, dx: x, dy: y, block(width: width, height: height, body))
}

#let frame(area, radius: 0, ..paint) = within(
  area, rect(width: 100%, height: 100%, radius: radius * 1mm, ..paint),
)
#let disc(centre, radius, ..paint) = frame(around(centre, radius), radius: radius, ..paint)

#let trace(points, colour, width, dash: none) = {
  let (first, ..rest) = points.map(mm)
  let pen = (paint: colour, thickness: width * 1mm, cap: "round", join: "round", dash: dash)
  place(top + left, curve(stroke: pen, curve.move(first), ..rest.map(curve.line)))
}

#let logo(area, side) = if job.logo != none {
  let (_, _, width, height) = mm(area)
  within(area, align(side + horizon, context {
    let size = measure(image(job.logo))
    image(job.logo, width: calc.min(width, height * (size.width / size.height)))
  }))
}

#let qr-code(area) = within(area, image(bytes(data.qr), width: 100%))

// Presses as dots, left along the area's top and right along its bottom, with the long runs ringed.
#let zigzag((x, y, width, height), presses, colour, look) = {
  let pitch = width / presses.len()
  let spot((number, press)) = (x + (number + 0.5) * pitch, y + height * int(press == "R"))
  let path = presses.clusters().enumerate().map(spot)
  trace(path, look.rule, pitch / 15)
  for run in presses.matches(regex("L{4,}|R{4,}")) {
    let span = (..path.at(run.start), (run.text.len() - 1) * pitch, 0)
    frame(grown(span, 0.52 * pitch), radius: 0.52 * pitch, stroke: pitch / 18 * 1mm + look.ink)
  }
  for centre in path { disc(centre, 0.33 * pitch, fill: colour) }
}

// A paragraph of an entry in one of the languages. `above` and `leading` are in sizes of its type.
#let say(language, entry, size, fill: colours.ink, bold: false, above: 0, leading: 0) = (
  ..job.words.at(language).at(entry), face: if bold { "headings" } else { "text" },
  size: size, fill: fill, bold: bold, above: above, leading: leading,
)

// A paragraph that no language file holds. It is in the standard font, which has its letters.
#let plain(text, size, ..style) = (
  ..say(0, "language.code", size, ..style), text: text, runs: (), language: "en", face: "standard",
)

#let letter(side, size, ..style) = say(
  0, ("buttons.left", "buttons.right").at(side), size, bold: true, ..style,
)

// The leading language's paragraph, over a quieter one in the second.
#let in-each(entry, size, fill: colours.ink, ..style) = languages.map(language => say(
  language, entry, size * (1, 0.8).at(language),
  fill: (fill, colours.soft_ink).at(language), ..style,
))

#let styled(paragraph, scale, body) = {
  let (lang, ..region) = paragraph.language.split("-")
  set text(
    font: job.fonts.at(paragraph.face),
    weight: if paragraph.bold { "bold" } else { "regular" },
    size: paragraph.size * scale * 1mm, fill: paragraph.fill,
    lang: lang, region: region.at(0, default: none),
  )
  set par(leading: paragraph.leading * 1em)
  body
}

// Cells side by side, each a paragraph or a list of them. `rule` is the colour of a line above.
#let row(..cells, shares: none, gutter: 0, rule: none) = (
  cells: cells.pos().map(cell => (cell,).flatten()),
  shares: if shares == none { (1,) * cells.pos().len() } else { shares },
  gutter: gutter, rule: rule,
)

#let cell-widths(row, width) = row.shares.map(
  share => (width - row.gutter * (row.shares.len() - 1)) * share / row.shares.sum() * 1mm,
)

#let set-rows(rows, width, scale, side) = for (index, row) in rows.enumerate() {
  let space(paragraph) = paragraph.above * paragraph.size * scale * 1mm
  let above = space(row.cells.first().first())
  if row.rule != none {
    v(above / 2) + line(length: 100%, stroke: 0.15mm + row.rule) + v(above / 2)
  } else if index > 0 {
    v(above)
  }
  let set-cell(cell) = for (number, paragraph) in cell.enumerate() {
    if number > 0 { v(space(paragraph)) }
    [#metadata(paragraph) <printed>]
    styled(paragraph, scale, block(width: 100%, align(side + top, par(paragraph.text))))
  }
  let columns = cell-widths(row, width)
  grid(columns: columns, column-gutter: row.gutter * 1mm, align: top, ..row.cells.map(set-cell))
}

// The paragraphs with a run of letters that cannot be broken, and is wider than its cell.
#let too-wide(rows, width, scale) = rows.map(row => {
  row.cells.zip(cell-widths(row, width)).map(((cell, room)) => cell.filter(paragraph => {
    paragraph.runs.any(run => measure(styled(paragraph, scale, run)).width > room)
  }))
}).flatten()

// Sets paragraphs and rows in an area. They shrink alike if they must, but the smallest never
// goes under `least` points: what still does not fit is reported, and nothing is written.
#let fit(area, least, ..parts, side: start, anchor: horizon) = context {
  let rows = parts.pos().map(part => if "cells" in part { part } else { row(part) })
  let paragraphs = rows.map(row => row.cells).flatten()
  let (_, _, width, height) = area
  let fits(scale) = too-wide(rows, width, scale) == () and {
    let body = block(width: width * 1mm, set-rows(rows, width, scale, side))
    measure(body).height <= (height + 0.01) * 1mm
  }
  let least-scale = calc.min(1, least * point / calc.min(..paragraphs.map(each => each.size)))
  let scale = 1
  while scale > least-scale and not fits(scale) { scale = calc.max(scale - 0.03, least-scale) }
  if not fits(scale) {
    let wide = too-wide(rows, width, scale)
    let suspects = if wide == () { paragraphs } else { wide }
    [#metadata((suspects: suspects, too_wide: wide != (), least: least)) <misfit>]
  }
  within(area, align(anchor, block(set-rows(rows, width, scale, side))))
}

// For a print shop, a piece has bleed. For an office printer it has none.
#let sheet(width, height, ground: none, bleed: bleed, body) = {
  set document(title: data.title, keywords: job.mark, date: none)
  set page(width: width * 1mm, height: height * 1mm, margin: 0mm, bleed: bleed * 1mm, fill: ground)
  // The edges make a line 1.2 sizes high, whatever the font.
  set text(
    font: job.fonts.text, lang: job.language, top-edge: 0.92em, bottom-edge: -0.28em,
    fallback: false, hyphenate: false, ligatures: false, overhang: false,
  )
  set par(spacing: 0mm, linebreaks: "optimized")
  set block(spacing: 0mm)
  body
}

// A4, with everything inside `office-area` so that it also prints on US Letter.
#let office-sheet = sheet.with(210, 297, ground: white, bleed: 0)
#let office-area = (12, 12, 186, 256)
#let office = (ink: rgb("#1b1e24"), soft_ink: rgb("#55585f"), rule: rgb("#8a8f98"))
