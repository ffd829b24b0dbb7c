editor_sources += files(
  'frame.c',
  'job.c',
  'outlook.c',
  'preview-actions.c',
  'preview-run.c',
  'preview-story.c',
  'preview-transport.c',
  'preview.c',
  'worker.c',
)
