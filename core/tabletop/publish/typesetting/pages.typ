// Pages of pictures. Lengths are in points from the top left.
#import "common.typ": *
#set document(title: data.title, date: none)

#let at(area, body) = place(dx: area.at(0) * 1pt, dy: area.at(1) * 1pt, body)
#let sized(area) = (width: area.at(2) * 1pt, height: area.at(3) * 1pt)

#let written(item) = {
  let item = item + data.texts.at(item.text)
  let runs = if item.count < 0 { item.runs } else { shortened(item.runs, item.count) }
  let side = (left: start, center: center, right: end).at(item.align)
  let body = block(..sized(item.box), {
    set text(fill: rgb(item.color), dir: if item.rtl { rtl } else { ltr })
    align(side + if item.top { top } else { horizon }, lines(item, item.size, runs))
  })
  if item.turned { rotate(180deg, body) } else { body }
}

// A photo's stand-in is stretched to the photo's shape, and cropped to its box or kept within it.
#let pictured(item) = if item.at("shape", default: none) == none {
  image(item.file, ..sized(item.box), fit: item.fit)
} else {
  let (across, down) = item.shape
  let pick = if item.fit == "contain" { calc.min } else { calc.max }
  let scale = pick(item.box.at(2) / across, item.box.at(3) / down) * 1pt
  let whole = image(item.file, width: across * scale, height: down * scale, fit: "stretch")
  let (width, height) = sized(item.box)
  block(width: width, height: height, clip: true, place(
    dx: (width - across * scale) / 2, dy: (height - down * scale) / 2,
    block(width: across * scale, height: down * scale, whole),
  ))
}

#let drawn(items) = for item in items {
  at(item.box, if "file" in item { pictured(item) } else { written(item) })
}

#let faces = data.faces.map(face => block(
  ..sized(face.box), clip: true, fill: rgb(face.ground), radius: if face.round { 50% } else { 0pt },
  drawn(face.items),
))

#for sheet in data.pages {
  page(width: sheet.width * 1pt, height: sheet.height * 1pt, margin: 0pt, {
    drawn(sheet.under)
    for card in sheet.cards { at(card, faces.at(card.at(2))) }
    drawn(sheet.over)
  })
}
