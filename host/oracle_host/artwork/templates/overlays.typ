// What is printed on the console and the desk. The LEDs say the rest, so nothing here names a part
// of the display. Each drawing starts at the origin of geometry.py, which `data.at` holds.

#import "common.typ": *

#let at = data.at("at")
#let rim = 2 // left clear around the LEDs, so that the print need not be laid exactly

#let outline(area) = {
  let (x, y, width, height) = mm(area)
  let corners = ((x + width, y), (x + width, y + height), (x, y + height))
  (curve.move((x, y)), ..corners.map(curve.line), curve.close(mode: "straight"))
}

#let ground(area, ..windows) = {
  let holes = windows.pos().map(window => grown(window, rim))
  let edges = (grown(area, bleed), ..holes).map(outline).join()
  place(top + left, curve(fill: colours.ground, fill-rule: "even-odd", ..edges))
  for hole in holes { frame(hole, stroke: 0.5mm + colours.rule) } // to cut along, on any ground
}

// A hole to cut, hidden afterwards by the part that goes through it.
#let hole((x, y), diameter) = {
  disc((x, y), diameter / 2, stroke: 0.25mm + colours.soft_ink)
  trace(((x - 1.5, y), (x + 1.5, y)), colours.soft_ink, 0.25)
  trace(((x, y - 1.5), (x, y + 1.5)), colours.soft_ink, 0.25)
}

#let capital(side, centre, height) = {
  let paragraph = letter(side, height / 0.66) // the standard font's capitals are 0.66 sizes high
  [#metadata(paragraph) <printed>]
  let ink = styled(paragraph, 1, text(top-edge: "bounds", bottom-edge: "bounds", paragraph.text))
  within(around(centre, height), align(center + horizon, ink))
}

#let question(area, size, least) = fit(
  area, least, ..in-each("exhibit.question", size, bold: true), side: center,
)
#let rule(area, size, least) = fit(area, least, ..in-each("exhibit.rule", size), side: center)

// The coin's jar stands to the right of the deck.
#let coin-note(right-edge, y) = {
  let (tip, colour) = (right-edge - 10, colours.accent)
  trace(((tip - 14, y), (tip, y)), colour, 1.2)
  trace(((tip - 4.5, y - 4.5), (tip, y), (tip - 4.5, y + 4.5)), colour, 1.2)
  let words = in-each("overlay.coin", 10, fill: colour, bold: true)
  fit((tip - 268, y - 14, 248, 28), 16, ..words, side: right)
}

#let console() = {
  let ((_, _, width, _), (_, deck, _, depth)) = (at.FACE, at.DECK)
  ground((0, 0, width, deck + depth), at.WINDOW)
  question((26, 7, width - 52, at.WINDOW.at(1) - 15), 31, 36)
  for screw in at.FACE_SCREWS { hole(screw, 5) }
  rule((26, deck - 26, width - 52, 23), 12, 18) // above the buttons, where no hand hides it
  for (side, button) in at.DECK_BUTTONS.enumerate() {
    disc(button, at.BUTTON_DIAMETER / 2 + 2, stroke: 1.6mm + colours.player)
    hole(button, at.BUTTON_HOLE)
    capital(side, at.DECK_LETTERS.at(side), at.LETTER_HEIGHT - 1) // the raised letter hides it
  }
  coin-note(width, deck + depth - 23)
  logo((16, deck + depth - 34, 80, 22), left)
}

#let peek-strip() = {
  ground(at.PEEK_STRIP)
  let words = in-each("overlay.lamps", 15, fill: colours.accent, bold: true)
  fit(grown(at.PEEK_STRIP, -4), 18, ..words, side: center)
}

#let desk() = {
  let (_, _, width, height) = at.DESK_CARD
  ground(at.DESK_CARD, at.DESK_WINDOW)
  question((20, 6, width - 40, 46), 28, 24)
  rule((20, 147, width - 40, 22), 11, 14)
  for (side, (x, y)) in at.DESK_BUTTONS.enumerate() {
    let diameter = at.DESK_BUTTON_DIAMETER
    disc((x, y), 0.6 * diameter, stroke: 1mm + colours.player)
    capital(side, (x + (2 * side - 1) * 1.2 * diameter, y), diameter / 2)
  }
  logo((width / 2 - 40, height - 32, 80, 20), center)
}

#let desk-case() = {
  let (_, _, width, height) = at.CASE_FACE
  ground(at.CASE_FACE, at.CASE_WINDOW)
  question((20, 3, width - 40, 28), 19, 18)
  rule((20, height - 30, width - 40, 24), 11, 14)
  for screw in at.CASE_SCREWS { hole(screw, 4.5) }
}

// `parts` are the separate pieces of paper in a drawing, by their names.
#let drawings = (
  console: (draw: console, parts: (face: at.FACE, deck: at.DECK), window: at.WINDOW),
  peek-strip: (draw: peek-strip, parts: ("peek strip": at.PEEK_STRIP), window: none),
  desk: (draw: desk, parts: (card: at.DESK_CARD), window: at.DESK_WINDOW),
  desk-case: (draw: desk-case, parts: ("case’s face": at.CASE_FACE), window: at.CASE_WINDOW),
)
