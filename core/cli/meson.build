cli_sources += files(
  'arguments.c',
  'check.c',
  'export.c',
  'forecast-plot.c',
  'forecast.c',
  'format.c',
  'main.c',
  'profile.c',
  'progress-bar.c',
  'samples.c',
  'simulate.c',
  'streams.c',
)
