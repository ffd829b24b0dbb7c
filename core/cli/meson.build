cli_sources += files()
