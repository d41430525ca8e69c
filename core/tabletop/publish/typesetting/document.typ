// Running text: a title, and then headings and entries in columns.
#import "common.typ": *
#set document(title: data.title, date: none)
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 36pt, columns: data.columns)
#set columns(gutter: 14pt)
#set text(font: data.font, size: data.size * 1pt, fill: rgb("#22252e"))
#set par(leading: 0.5em)

#place(top, float: true, scope: "parent", clearance: 14pt, text(16pt, weight: "bold", data.title))

#for entry in data.entries {
  set text(dir: if entry.rtl { rtl } else { ltr })
  if entry.heading {
    block(above: 1.5em, below: 0.8em, sticky: true, text(1.2em, weight: "bold", pieces(entry.runs)))
  } else {
    let dot = if entry.color != "" {
      circle(radius: 0.33em, fill: rgb(entry.color), stroke: 0.3pt + gray)
    }
    let body = if dot == none { pieces(entry.runs) } else {
      grid(columns: (1em, 1fr), dot, pieces(entry.runs))
    }
    block(above: 0.9em, below: 0pt, breakable: dot == none, pad(left: entry.depth * 1em, body))
  }
}
