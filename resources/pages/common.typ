// What the printed pages share. Every string in `contents` is set as text, never evaluated.
#let contents = json(bytes(sys.inputs.contents))
#let (ink, quiet, accent, good, panel) = ("#1c2233", "#566074", "#2f50c8", "#0b7260", "#f2f4fa").map(rgb)

// Keeps a name or a quotation in another direction from reordering the words around it.
#let isolated(words) = "\u{2068}" + words + "\u{2069}"

#let pages(title, footer, body) = {
  set document(title: title)
  set page(
    paper: sys.inputs.paper,
    margin: (x: 20mm, top: 18mm, bottom: 20mm),
    footer: context align(right, text(8pt, quiet)[
      #isolated(footer) · page #counter(page).display() of #counter(page).final().first()
    ]),
  )
  set text(10pt, ink, font: json(bytes(sys.inputs.fonts)), ligatures: false, hyphenate: false)
  set par(leading: 0.72em, spacing: 1.05em)
  set list(spacing: 0.95em, marker: text(accent)[•])
  show heading: set block(above: 1.7em, below: 0.9em)
  show heading.where(level: 1): set text(19pt)
  show heading.where(level: 2): set text(11.5pt, accent)
  show heading.where(level: 3): set text(10pt)
  // A word wider than the page would otherwise run off it.
  show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}]{26,}"): word => word.text.clusters().map(box).join()
  body
}

// Work on paper, from `printed_pages`. Each page is as large as fits on one of ours, under a heading.
#let scans(pictures) = for svg in pictures {
  layout(room => {
    let size = measure(image(bytes(svg)))
    let width = calc.min(room.width, (room.height - 16mm) * (size.width / size.height))
    align(center, block(stroke: 0.5pt + quiet, outset: 0.5pt, breakable: false, image(bytes(svg), width: width)))
  })
}

#let directed(is-rtl, body) = {
  set text(dir: if is-rtl { rtl } else { ltr })
  block(width: 100%, spacing: 1.5em, body)
}
