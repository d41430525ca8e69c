// Every text comes in as a string of data.json, so none is ever read as markup.
#let data = json("data.json")

#let piece(run) = if run.at("icon", default: "") != "" {
  // The hidden word lets a reader of the PDF find and hear the icon.
  box(width: 1.2em, height: 0.7em, {
    place(center + horizon, image(run.icon, width: 1.1em, height: 1.1em, fit: "contain"))
    place(text(size: 0.1em, fill: rgb(0, 0, 0, 0), run.text))
  })
} else {
  let styles = (:)
  if run.at("bold", default: false) { styles.weight = "bold" }
  if run.at("italic", default: false) { styles.style = "italic" }
  text(..styles, run.text)
}

#let pieces(runs) = runs.map(piece).join()

// Lines are 1.2 times the size apart.
#let lines(item, size, runs) = {
  set text(
    font: item.font, size: size * 1pt, top-edge: 0.945em, bottom-edge: -0.255em,
    weight: if item.bold { "bold" } else { "regular" },
    style: if item.italic { "italic" } else { "normal" },
    dir: if item.rtl { rtl } else { ltr }, overhang: false,
  )
  set par(leading: 0pt, linebreaks: "simple")
  pieces(runs)
}

// The first `count` characters and an ellipsis, if there are more. Any word may be broken.
#let shortened(runs, count) = {
  let kept = ()
  for run in runs {
    let signs = if run.icon != "" { (run.text,) } else { run.text.clusters() }
    let some = signs.slice(0, calc.min(count, signs.len()))
    if some.len() > 0 {
      let words = some.join().replace(regex("\\S{12,}"), word => word.text.clusters().join("\u{200b}"))
      kept.push(run + (text: words))
    }
    if signs.len() > count { return kept + ((text: "…"),) }
    count -= signs.len()
  }
  kept
}
