// For each text: the largest size at which it fits its box, and how much of it does (or -1).
#import "common.typ": *

#let fit(item) = {
  let fits(size, runs) = (
    measure(lines(item, size, runs), width: item.width * 1pt).height
      <= calc.max(item.height, size * 1.3) * 1pt + 0.01pt
  )
  let widest = calc.max(1, ..item.longest.map(word => (
    measure(lines(item, 100, ((text: word),))).width.pt()
  )))
  let size = calc.min(item.size, item.width * 100 / widest, item.height / 1.2)
  while size > item.least {
    if fits(size, item.runs) { return (size, -1) }
    size *= 0.95
  }
  let (low, high) = (0, item.length)
  if fits(item.least, shortened(item.runs, high)) { return (item.least, high) }
  while high - low > 1 {
    let middle = calc.quo(low + high, 2)
    if fits(item.least, shortened(item.runs, middle)) { low = middle } else { high = middle }
  }
  (item.least, low)
}

#context [#metadata(data.map(fit)) <fits>]
