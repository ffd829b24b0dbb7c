editor_sources += files(
  'color-table.c',
  'command.c',
  'film.c',
  'gif.c',
  'pictures.c',
  'reel.c',
  'webm.c',
)
