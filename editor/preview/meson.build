editor_sources += files(
  'chart-data.c',
  'frame.c',
  'job.c',
  'preview-actions.c',
  'preview-run.c',
  'preview-story.c',
  'preview-transport.c',
  'preview.c',
  'sound-check.c',
  'sound-file.c',
  'speaker.c',
  'worker.c',
)
