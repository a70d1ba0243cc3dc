// Draws sheet.json, which typeset.py writes from a sheet.Sheet. Words arrive as strings, never as
// markup, so every character prints as itself.

#let (sheet, fonts, logo, language, runs) = json("sheet.json")
#let shrink-step = 0.03

#set document(title: sheet.title, date: none)
#set page(
  width: sheet.width * 1mm, height: sheet.height * 1mm,
  margin: 0mm, bleed: sheet.bleed * 1mm, fill: none,
)
// The edges make a line as high as sheet.LINE_HEIGHT says, whatever the font.
#set text(
  lang: language, top-edge: 0.92em, bottom-edge: -0.28em,
  fallback: false, hyphenate: false, ligatures: false, overhang: false,
)
#set par(spacing: 0mm, linebreaks: "optimized")
#set block(spacing: 0mm)

#let point(xy) = xy.map(length => length * 1mm)
#let paint(colour) = if colour != none { rgb(colour) }
#let within(area, body) = {
  let (x, y, width, height) = point(area)
  place(top + left, dx: x, dy: y, block(width: width, height: height, body))
}

#let styled(paragraph, scale, body) = {
  let (words, style) = paragraph
  let (lang, ..region) = words.language.split("-")
  set text(
    font: if style.heading { fonts.headings } else { fonts.text },
    weight: if style.heading { "bold" } else { "regular" },
    size: style.size * scale * 1mm, fill: rgb(style.colour),
    lang: lang, region: region.at(0, default: none),
  )
  set par(leading: style.leading * 1em)
  body
}

#let set-paragraph(paragraph, scale, side) = styled(
  paragraph, scale, block(width: 100%, align(side, par(paragraph.words.text))),
)

#let widths(mark, part) = {
  let shares = part.at("shares", default: (1,))
  let room = mark.box.at(2) - part.at("gutter", default: 0) * (shares.len() - 1)
  shares.map(share => room * share / shares.sum() * 1mm)
}

#let set-text(mark, scale) = {
  let side = (start: start, left: left, center: center, right: right).at(mark.align)
  for (index, part) in mark.flow.enumerate() {
    let style = part.at("cells", default: (part,)).first().style
    let space = style.above * style.size * scale * 1mm
    if part.at("rule", default: none) != none {
      if index > 0 { v(space / 2) }
      block(line(length: 100%, stroke: 0.15mm + rgb(part.rule)))
      v(space / 2)
    } else if index > 0 {
      v(space)
    }
    if "cells" in part {
      grid(
        columns: widths(mark, part), column-gutter: part.gutter * 1mm,
        ..part.cells.map(cell => set-paragraph(cell, scale, side)),
      )
    } else {
      set-paragraph(part, scale, side)
    }
  }
}

// The paragraphs with a run of letters that is wider than the box and cannot be broken.
#let too-wide(mark, scale) = for part in mark.flow {
  part.at("cells", default: (part,)).zip(widths(mark, part)).filter(((cell, width)) => {
    runs.at(cell.words.text).any(run => measure(styled(cell, scale, run)).width > width)
  }).map(array.first)
}

#let fits(mark, scale) = {
  let (_, _, width, height) = point(mark.box)
  let needed = measure(block(width: width, set-text(mark, scale))).height
  needed <= height + 0.01mm and too-wide(mark, scale) == ()
}

#let largest-scale(mark) = {
  let scale = 1
  while scale > mark.least_scale and not fits(mark, scale) { scale -= shrink-step }
  calc.max(scale, mark.least_scale)
}

#let outline(area) = {
  let (x, y, width, height) = point(area)
  let corners = ((x + width, y), (x + width, y + height), (x, y + height))
  (curve.move((x, y)), ..corners.map(curve.line), curve.close(mode: "straight"))
}

#let bled = (-sheet.bleed, -sheet.bleed, sheet.width + 2 * sheet.bleed, sheet.height + 2 * sheet.bleed)
#place(top + left, curve(
  fill: rgb(sheet.ground), fill-rule: "even-odd", ..(bled, ..sheet.windows).map(outline).join(),
))

#context {
  let scales = (:)
  for mark in sheet.marks.filter(mark => mark.kind == "text") {
    scales.insert(mark.group, calc.min(scales.at(mark.group, default: 1), largest-scale(mark)))
  }
  for (index, mark) in sheet.marks.enumerate() {
    if mark.kind == "text" {
      let scale = calc.max(scales.at(mark.group), mark.least_scale)
      if not fits(mark, scale) {
        let wide = too-wide(mark, scale).map(paragraph => paragraph.words.entry)
        [#metadata((mark: index, too_wide: wide)) <misfit>]
      }
      let anchor = (top: top, middle: horizon, bottom: bottom).at(mark.anchor)
      let body = block(width: 100%, height: 100%, align(anchor, set-text(mark, scale)))
      within(mark.box, if mark.upside_down { rotate(180deg, body) } else { body })
    } else if mark.kind == "area" {
      within(mark.box, rect(
        width: 100%, height: 100%, radius: mark.radius * 1mm, fill: paint(mark.fill),
        stroke: if mark.stroke != none { mark.width * 1mm + rgb(mark.stroke) },
      ))
    } else if mark.kind == "line" {
      let (first, ..rest) = mark.points.map(point)
      let pen = (paint: rgb(mark.colour), thickness: mark.width * 1mm, cap: "round", join: "round")
      place(top + left, curve(stroke: pen, curve.move(first), ..rest.map(curve.line)))
    } else if logo != none {
      within(mark.box, image(logo, width: 100%, height: 100%, fit: "contain"))
    }
  }
}
