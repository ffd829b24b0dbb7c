editor_sources += files(
  'application.c',
  'dialogs.c',
  'disk-banner.c',
  'file-actions.c',
  'locations.c',
  'node-actions.c',
  'player-command.c',
  'player-game.c',
  'player-playlist.c',
  'player.c',
  'recent-list.c',
  'recovery.c',
  'settings.c',
  'shortcuts.c',
  'window.c',
  'workspace.c',
)
editor_sources += gnome.compile_resources('app-resources', 'app.gresource.xml', c_name: 'mayfly_app')
