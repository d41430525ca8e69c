// The signs that come out exactly as large as one that no font has.
#import "common.typ": data
#set text(font: data.font, size: 100pt, top-edge: "bounds", bottom-edge: "bounds")

#context {
  let unknown = measure(text("\u{10fffd}"))
  [#metadata(data.signs.filter(sign => measure(text(sign)) == unknown)) <missing>]
}
