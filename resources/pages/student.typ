// A student's year. The fields are those of library/outputs/student_pages.py.
#import "common.typ": *
#show: pages.with("Writing over the year", contents.name)

= #isolated(contents.name)
#text(quiet)[Writing over the year#if contents.section != "" [ · #isolated(contents.section)]]

== Scores
#if contents.tables.len() == 0 [No essay yet.]
#for each in contents.tables {
  let across = each.criteria.len()
  set text(if across > 5 { 8pt } else { 9.5pt })
  table(
    columns: (auto, 1.6fr, ..(1fr,) * across),
    stroke: (x, y) => (bottom: 0.5pt + quiet.lighten(65%)),
    inset: (x: 4pt, y: 5pt),
    table.header(..("", "Assignment", ..each.criteria).map(title => text(quiet, weight: "bold", title))),
    ..each
      .rows
      .map(row => (
        text(quiet, str(row.number)),
        [#isolated(row.title)#if row.note != "" { text(quiet)[ · #row.note] }],
        if row.cells.len() > 0 { row.cells } else { table.cell(colspan: across, text(quiet, row.instead)) },
      ))
      .flatten(),
  )
}
#if contents.has_machine_scores {
  text(8.5pt, quiet)[\* Scored by software that learned from the teacher’s grades. The other scores are the teacher’s own.]
}

#let chart(points, low, high, width: 100mm, height: 42mm) = {
  let last = calc.max(3, ..points.map(point => point.number))
  let (x, y) = (number => width * (number - 0.5) / last, value => height * (high - value) / (high - low))
  pad(top: 2mm, bottom: 6mm, box(width: width, height: height, {
    for value in range(low, high + 1) {
      place(dy: y(value), line(length: width, stroke: 0.5pt + quiet.lighten(75%)))
    }
    for number in range(1, last + 1) {
      place(dx: x(number) - 3mm, dy: height + 2mm, box(width: 6mm, align(center, text(8pt, quiet, str(number)))))
    }
    for point in points {
      let (top, bottom) = (y(point.value + point.error), y(point.value - point.error))
      place(dx: x(point.number) - 0.8mm, dy: top, rect(width: 1.6mm, height: bottom - top, fill: accent.lighten(75%)))
      let dot = circle(radius: 1.2mm, stroke: 0.9pt + accent, fill: if point.graded_by_teacher { accent } else { white })
      place(dx: x(point.number) - 1.2mm, dy: y(point.value) - 1.2mm, dot)
    }
  }))
}
#if contents.points.len() > 1 {
  heading(level: 2)[Change over the year]
  block(breakable: false, grid(
    columns: (auto, 1fr),
    gutter: 7mm,
    chart(contents.points, ..contents.range),
    [
      #contents.growth

      #text(8.5pt, quiet)[#contents.meaning]
    ],
  ))
}

#let listed(title, lines) = if lines.len() > 0 {
  heading(level: 2, title)
  list(..lines)
}
#listed("Does well, again and again", contents.strengths)
#listed("To keep working on", contents.needs)
#listed("The latest comments", contents.comments.map(((title, comment)) => [#strong(isolated(title) + ":") #comment]))
