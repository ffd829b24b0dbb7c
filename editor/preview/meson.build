editor_sources += files(
  'frame.c',
  'job.c',
  'outlook.c',
  'preview-actions.c',
  'preview-run.c',
  'preview-story.c',
  'preview-transport.c',
  'preview.c',
  'sound-file.c',
  'speaker.c',
  'worker.c',
)
