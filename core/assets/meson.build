core_sources += files(
  'asset.c',
  'model-files.c',
  'model-structure.c',
  'picture.c',
)
