settings_schema = files(app_id + '.gschema.xml')

# For the editor that runs from the build folder.
compiled_settings = import('gnome').compile_schemas(depend_files: settings_schema)

install_data(settings_schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
import('gnome').post_install(glib_compile_schemas: true)
