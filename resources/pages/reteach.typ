// What to reteach. The fields are those of reports/reteach_pages.py.
#import "common.typ": *
#show: pages.with("What to reteach", contents.title)

= What to reteach
#text(quiet)[#isolated(contents.title) · for the teacher only, as it names students. #contents.caveat]

#let needs(title, lines) = if lines.len() > 0 {
  heading(level: 2, title)
  for line in lines {
    heading(level: 3)[#line.title #text(quiet, weight: "regular")[· #line.share]]
    text(9pt, line.who)
  }
}
#needs("Key points missed", contents.points)
#needs("Gaps", contents.gaps)
#needs("Errors", contents.errors)

// On a leaf of its own, so that no name is on its back.
#pagebreak(to: "odd")
= From our class’s writing
#for skill in contents.skills {
  heading(level: 2, skill.title)
  list(..skill.examples.map(example => text(11pt, example)))
}
#let slips = contents.errors.filter(line => line.examples.len() > 0)
#if slips.len() > 0 {
  heading(level: 2)[Slips to watch for]
  list(..slips.map(line => [#strong(line.title + ":") #line.examples.join("; ")]))
}
