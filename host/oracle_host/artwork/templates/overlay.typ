// One drawing of overlays.typ at full size, for a print shop.

#import "overlays.typ": *

#let (draw, parts) = drawings.at(data.drawing)
#let (_, y, width, height) = parts.values().last()
#show: sheet.with(width, y + height)
#draw()
