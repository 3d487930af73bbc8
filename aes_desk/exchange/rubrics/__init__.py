"""Reading a rubric as a teacher has it: in a spreadsheet, a document, Canvas's file or the clipboard."""
