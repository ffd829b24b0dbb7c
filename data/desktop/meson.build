desktop_files = []
foreach file : [
  ['.desktop', 'desktop', 'applications'],
  ['.metainfo.xml', 'xml', 'metainfo'],
  ['.mime.xml', 'xml', 'mime/packages'],
]
  desktop_files += import('i18n').merge_file(
    input: app_id + file[0] + '.in',
    output: app_id + file[0],
    type: file[1],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: get_option('datadir') / file[2],
  )
endforeach

install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: get_option('datadir') / 'icons/hicolor/symbolic/apps')

# The editor carries them too, for when it is not installed.
icon_resources = import('gnome').compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'mayfly_icons')

# A cache whose tool is missing is of a desktop that is missing too.
import('gnome').post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
